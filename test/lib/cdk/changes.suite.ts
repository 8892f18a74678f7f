// The changes that one deployment cannot make, and the steps that the docs give for them.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { Shortlink } from '../../../lib/index.js';
import { createApp, synthesise } from './app.js';
import { DOMAIN, everyResource, only, resources } from './templates.js';

const ZONES = ['eu-west-1b', 'eu-west-1c'];
const stacks = synthesise();
const before = synthesise({ ...DOMAIN, firewall: true, daxZones: ZONES });
const after = synthesise({ ...DOMAIN, firewall: false, daxZones: ZONES, dax: false });

const read = (page) => readFileSync(new URL(`../../../docs/${page}`, import.meta.url), 'utf8');

/** The text under the heading that `anchor` links to, on one line. */
function section(page, anchor) {
  const toAnchor = (text) => text.split('\n')[0].toLowerCase().replaceAll(' ', '-');
  const found = read(page)
    .split(/^#{2,} /m)
    .find((text) => toAnchor(text) === anchor);
  if (!found) throw new Error(`${page} has no #${anchor}.`);
  return found.replace(/\s+/g, ' ');
}

/** What `cdk deploy` prints for `props` before it starts. */
function notices(props) {
  const { node } = new Shortlink(createApp(), 'Shortlink', props);
  const entries = node.findAll().flatMap((construct) => construct.node.metadata);
  return entries.filter(({ type }) => type === 'aws:cdk:info').map(({ data }) => data);
}

describe('a setting that takes more than a deployment', () => {
  test.each([
    ['streamShards', { streamShards: 1 }, 'changing-the-shards'],
    ['daxZones', { daxZones: ZONES }, 'moving-dax-to-other-zones'],
    ['firewall', { firewall: false }, 'turning-the-firewall-off'],
  ])('%s leads to its steps from the command and from the list of settings', (name, props, anchor) => {
    expect(notices(props)).toEqual([expect.stringContaining(`docs/settings.md#${anchor}`)]);
    expect(read('settings.md')).toMatch(new RegExp(`^\\| \`${name}\` .*\\(#${anchor}\\)`, 'm'));
    expect(section('settings.md', anchor)).toContain(name);
  });

  test.each([[{}], [{ firewall: true }], [{ dax: false, daxZones: ZONES }]])('%j prints nothing', (props) => {
    expect(notices(props)).toEqual([]);
  });
});

test.each([
  ['deploy.md', 'idle-cost'],
  ['runbook.md', 'streamthrottling'],
  ['runbook.md', 'streamlag'],
  ['capacity.md', 'choosing-settings'],
])('%s#%s, which advises on shards, links to the steps', (page, anchor) => {
  expect(section(page, anchor)).toContain('#changing-the-shards)');
});

test("the steps from a new on-demand stream's four shards to one never more than halve it", () => {
  const steps = Array.from(section('settings.md', 'changing-the-shards').matchAll(/-c streamShards=(\d+)/g));
  const counts = [4, ...steps.map(([, count]) => Number(count))];
  expect(counts.at(-1)).toBe(1);
  expect(counts.filter((count, index) => count < counts[index - 1] / 2)).toEqual([]);
});

test("the docs' commands select stacks that exist", () => {
  const selected = Array.from((read('settings.md') + read('runbook.md')).matchAll(/--exclusively ([\w/-]+)/g));
  const paths = Object.values(before).map(({ displayName }) => displayName.split(' ')[0]);
  expect(selected.length).toBeGreaterThan(2);
  expect(selected.map(([, path]) => path).filter((path) => !paths.includes(path))).toEqual([]);
});

test('a failed first deployment can be retried: the steps lift the protection of each stack that has it', () => {
  const lifted = section('deploy.md', 'if-the-first-deployment-fails').matchAll(
    /--no-enable-termination-protection --stack-name ([\w-]+)/g,
  );
  const guarded = Object.values(before).filter(({ properties }) => properties.terminationProtection);
  expect(Array.from(lifted, ([, name]) => name)).toEqual(guarded.map(({ name }) => name));
  // The tables of the failed attempt are retained, and would clash with new ones of the same name.
  const tables = resources(stacks.Data, 'DynamoDB::GlobalTable');
  expect(tables.map(({ Properties }) => Properties.TableName)).toEqual([undefined, undefined, undefined]);
});

test('turning DAX off removes all that is tied to its zones, and leaves the data alone', () => {
  const zonal = (mix) => everyResource(mix).filter(({ Type }) => /^AWS::(EC2|DAX)::/.test(Type));
  expect(zonal(before).length).toBeGreaterThan(0);
  expect(zonal(after)).toEqual([]);
  expect(after.Data.template).toEqual(before.Data.template);
});

test('once the firewall is off nothing refers to its stack, and the steps and the teardown remove it', () => {
  expect(JSON.stringify(before.Service.template)).toContain(before.Firewall.name);
  expect(JSON.stringify(Object.values(after).map(({ template }) => template))).not.toContain(before.Firewall.name);
  // The command finds only the stacks that the app makes, so the setting must be on for it.
  expect(section('settings.md', 'turning-the-firewall-off')).toContain(
    'cdk destroy --exclusively Shortlink/Firewall -c firewall=true',
  );
  expect(section('runbook.md', 'tearing-down')).toContain('#turning-the-firewall-off)');
});

test('the runbook gives the hours for which uncounted clicks are safe', () => {
  const { MaximumRecordAgeInSeconds } = only(stacks.Analytics, 'Lambda::EventSourceMapping').Properties;
  for (const alarm of ['streamlag', 'aggregatorfailing']) {
    expect(section('runbook.md', alarm)).toContain(`${MaximumRecordAgeInSeconds / 3600} hours by default`);
  }
});
