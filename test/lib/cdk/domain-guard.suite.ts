// No deployment drops a domain by accident, or moves it between `domainName` and `domains`.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { CfnParameter, Stack } from 'aws-cdk-lib';
import { Shortlink } from '../../../lib/index.js';
import { Account } from '../../e2e/assembly/cloudformation.js';
import { createApp, readApp } from './app.js';
import { DOMAIN, REPLICAS } from './templates.js';

const manual = readFileSync(new URL('../../../docs/domains.md', import.meta.url), 'utf8');
const hostedZoneId = 'Z0123456789ABC';
const { certificateArn } = DOMAIN;

const asDefault = (domainName) => ({ domainName, certificateArn });
const asFurther = (...names) => ({ domains: names.map((name) => ({ name, certificateArn })) });
const A = asDefault('a.example');
const A_AND_B = { ...A, ...asFurther('b.example') };

/** The context that the manual's command gives. */
const removing = (names) => ({ [/npx cdk deploy --all -c (\S+)=\S+\n/.exec(manual)[1]]: names });

const known = new Map();

/** The stacks of a user's own app. With `domainName: 'token'`, a parameter of another stack gives that name. */
function synthesise(props, context = {}) {
  const key = JSON.stringify([props, context]);
  if (known.has(key)) return known.get(key);
  const app = createApp(context);
  const domainName =
    props.domainName === 'token' ? new CfnParameter(new Stack(app, 'Own'), 'Domain').valueAsString : props.domainName;
  new Shortlink(app, 'Shortlink', { dax: false, dashboard: false, ...props, domainName });
  known.set(key, readApp(app));
  return known.get(key);
}

function expectRefused(account, deploy, error = /cannot be deleted as it is in use/) {
  const before = account.templates;
  expect(deploy).toThrow(error);
  expect(account.templates).toEqual(before);
}

describe.each([
  ['forgets domainName', A, {}],
  ['forgets a further domain', A_AND_B, A],
  ['changes domainName', A, asDefault('b.example')],
  ['moves the default domain to domains', A, asFurther('a.example')],
  ['moves a further domain to domainName', asFurther('a.example'), A],
  ['swaps two domains', A_AND_B, { ...asDefault('b.example'), ...asFurther('a.example') }],
  ["forgets the default domain's hostedZoneId", { ...A, hostedZoneId }, A],
  [
    "forgets a further domain's hostedZoneId",
    { domains: [{ name: 'a.example', certificateArn, hostedZoneId }] },
    asFurther('a.example'),
  ],
  ['forgets a domainName that is a token', asDefault('token'), {}],
])('a deployment that %s', (_, before, after) => {
  test('stops before it changes any stack', () => {
    const account = Account.with(synthesise(before));
    expectRefused(account, () => account.deployAll(synthesise(after)));
  });

  test('is also refused for the service alone', () => {
    const account = Account.with(synthesise(before));
    expectRefused(account, () => account.deploy(synthesise(after).Service), /in use by|No export named/);
  });
});

test('it changes no firewall, export or replica either', () => {
  const stacks = { env: REPLICAS.env, replicaRegions: ['eu-west-1'], firewall: true, clickExport: true };
  const account = Account.with(synthesise({ ...stacks, ...A_AND_B }));
  const forgetful = synthesise({ ...stacks, firewallRequests: 500, retentionDays: 30 });
  expectRefused(account, () => account.deployAll(forgetful));
});

test("a domain is guarded from the service's deployment on, even if the guard's own stack was left out", () => {
  const { DomainGuard, ...others } = synthesise(A);
  const account = Account.with(others);
  expectRefused(account, () => account.deployAll(synthesise({})));
});

test('domains and their records can be added at any time, and put in another order', () => {
  const steps = [{}, asFurther('b.example'), A_AND_B, { ...A, hostedZoneId, ...asFurther('c.example', 'b.example') }];
  const account = Account.with(...steps.map((props) => synthesise(props)));
  expectRefused(account, () => account.deployAll(synthesise(A_AND_B)));
});

test('two deployments in one account may name the same domain, as they do while it moves between them', () => {
  const account = Account.with(synthesise(A), synthesise({ ...A, name: 'Other' }));
  expectRefused(account, () => account.deployAll(synthesise({ name: 'Other' })), /in use by Other-Service/);
});

test('names that differ only in dots and dashes, or at the end of 253 characters, are told apart', () => {
  const long = (end) => `${`${'a'.repeat(62)}.`.repeat(3)}${'b'.repeat(56)}.exampl${end}`;
  const names = ['a-b.example', 'a.b.example', 'ab.example', long('e'), long('f')];
  const name = 'A-name-of-24-characters1';
  const account = Account.with(synthesise({ name, ...asFurther(...names) }));
  expectRefused(account, () => account.deployAll(synthesise({ name, ...asFurther(...names.slice(0, -1)) })));
});

describe("the manual's command", () => {
  test.each([
    ['removes a further domain', A_AND_B, A, 'b.example'],
    ['removes every domain', A_AND_B, {}, 'A.example., b.example'],
    ['renames the default domain', A, asDefault('b.example'), 'a.example'],
    ['removes only the DNS records', { ...A, hostedZoneId }, A, 'a.example'],
    ['replaces a token', asDefault('token'), A, 'domainName'],
  ])('%s, and later deployments need no flag', (_, before, after, names) => {
    const account = Account.with(synthesise(before), synthesise(after, removing(names)), synthesise(after));
    const { Data, Service } = synthesise(after);
    expect(Object.values(account.templates)).toEqual(expect.arrayContaining([Data.template, Service.template]));
  });

  test.each([
    ['drop another domain as well', A_AND_B, {}, 'b.example'],
    ['move the domain', A, asFurther('a.example'), 'a.example'],
  ])('does not %s', (_, before, after, names) => {
    const account = Account.with(synthesise(before));
    expectRefused(account, () => account.deployAll(synthesise(after, removing(names))));
  });

  test.each(['https://a.example/', true])('refuses %j for a name', (value) => {
    expect(() => synthesise({}, removing(value))).toThrow(/removeDomain must be a host name/);
  });
});

test('the stacks can still be destroyed, last one first', () => {
  const { DomainGuard, Service, Analytics, Data } = synthesise(A);
  const account = Account.with(synthesise(A));
  for (const stack of [Analytics, DomainGuard, Service, Data]) account.destroy(stack);
  expect(account.templates).toEqual({});
});
