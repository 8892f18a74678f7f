import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import { afterAll, expect, test } from '@jest/globals';
import { App, Stack } from 'aws-cdk-lib';
import { Template } from 'aws-cdk-lib/assertions';
import { Certificate } from 'aws-cdk-lib/aws-certificatemanager';
import { Queue } from 'aws-cdk-lib/aws-sqs';
import { AwsSolutionsChecks } from 'cdk-nag';
import { parseContext } from '../../../lib/cdk/settings/check.js';
import { Shortlink } from '../../../lib/index.js';
import { removeFolder, scratchFolder } from '../../support/folders.js';
import { COMPANY, DOMAIN, EVERYTHING, MIXES, REPLICAS } from './templates.js';

// The CDK's validator is a large WebAssembly module. Optimising it takes longer than these tests run it for.
setFlagsFromString('--liftoff-only');

const flags = createRequire(import.meta.url)('aws-cdk-lib/recommended-feature-flags.json');
const outdir = await scratchFolder();
afterAll(() => removeFolder(outdir));

/** Synthesises, which throws on a cycle or a validation error, and gives cdk-nag's findings. */
function findings(props, context = {}, extend = () => undefined) {
  const app = new App({ outdir, context: { '@aws-cdk/core:validateAgainstDefaultRules': true, ...context } });
  const shortlink = new Shortlink(app, 'Shortlink', typeof props === 'function' ? props(app) : props);
  extend(shortlink);
  const { data, service, analytics } = shortlink;
  for (const stack of [data, service, analytics]) Template.fromStack(stack);
  const { violations } = new AwsSolutionsChecks(app).validateScope(app);
  return violations.flatMap(({ ruleName, violatingResources }) =>
    violatingResources.map(({ constructPath }) => `${ruleName} ${constructPath}`),
  );
}

test.each(MIXES)('clean under cdk-nag: %s', (_, settings) => expect(findings(settings)).toEqual([]));

test("everything at once is clean in an app with an account and the CDK's recommended flags", () => {
  const context = {
    ...flags,
    'availability-zones:account=123456789012:region=eu-west-1': EVERYTHING.daxZones.split(','),
  };
  expect(
    findings({ ...parseContext(EVERYTHING), env: { account: '123456789012', region: 'eu-west-1' } }, context),
  ).toEqual([]);
});

test("a company's own resources, an API key and a replica are clean", () => {
  const replica = { region: 'us-west-2', encryptionKeyArn: COMPANY.encryptionKeyArn.replace('eu-west-1', 'us-west-2') };
  const props = { ...COMPANY, env: { region: 'eu-west-1' }, clickExport: true, replicaRegions: [replica] };
  expect(findings(props, {}, (shortlink) => shortlink.addApiKey('mailer', { owner: 'orders' }))).toEqual([]);
});

test('the export is clean in a throw-away deployment too', () => {
  expect(findings({ clickExport: true, throwaway: true, dax: false })).toEqual([]);
});

test('replicas are clean', () => {
  expect(findings({ ...parseContext(REPLICAS), ...DOMAIN, dax: false, alarmEmail: 'ops@example.com' })).toEqual([]);
});

test("a certificate can come from the app's own stack", () => {
  const props = (app) => {
    const certificate = new Certificate(new Stack(app, 'Tls'), 'Certificate', { domainName: DOMAIN.domainName });
    return { ...DOMAIN, certificateArn: certificate.certificateArn };
  };
  expect(findings(props)).toEqual([]);
});

test('cdk-nag does find a fault', () => {
  const props = (app) => {
    new Queue(new Stack(app, 'Other'), 'Queue');
    return { dax: false };
  };
  expect(findings(props)).toContainEqual(expect.stringContaining('AwsSolutions-SQS4 Other/Queue'));
});
