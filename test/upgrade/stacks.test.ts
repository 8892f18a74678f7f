// Deploying the current build over a release replaces nothing that holds data or an address.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { packageRoot } from '../../lib/artifacts.js';
import { Account } from '../e2e/assembly/cloudformation.js';
import { synthesise } from '../e2e/assembly/synthesise.js';
import { COMPANY, DOMAIN, EVERYTHING, MIXES, REPLICAS, resources } from '../lib/cdk/templates.js';
import { mutateBuild } from '../support/builds.js';
import { useScratch } from '../support/scratch.js';
import { acceptListedBreaks } from './breaks.js';
import { firstRelease, latestRelease, releases } from './releases.js';

const newPath = useScratch();

/** The resources that must be kept, by type, with the properties whose change would replace one or its value. */
const KEPT = {
  'DynamoDB::GlobalTable': ['TableName', 'KeySchema', 'LocalSecondaryIndexes'],
  'Kinesis::Stream': ['Name'],
  'SecretsManager::Secret': ['Name', 'GenerateSecretString'],
  'S3::Bucket': ['BucketName'],
  'SQS::Queue': ['QueueName', 'FifoQueue'],
  'SNS::Topic': ['TopicName'],
  'Logs::LogGroup': ['LogGroupName'],
  'CloudFront::Distribution': [],
  'Route53::RecordSet': ['HostedZoneId', 'Name'],
  'ApiGatewayV2::Api': ['ProtocolType'],
  // A new mapping would read the stream or the queue anew, beside the old one.
  'Lambda::EventSourceMapping': ['EventSourceArn', 'StartingPosition'],
};

/** One line for each stack, each of its outputs and each resource that must be kept. */
const listKept = (stacks) =>
  Object.values(stacks).flatMap((stack) => [
    `${stack.name} is ${stack.displayName}`,
    ...Object.entries(stack.template.Outputs).map(([id, { Export }]) => `${stack.name} ${id} ${Export?.Name ?? ''}`),
    ...Object.entries(KEPT).flatMap(([type, properties]) =>
      resources(stack, type).map(
        ({ id, Properties = {} }) =>
          `${stack.name} ${id} ${type} ${JSON.stringify(properties.map((name) => Properties[name]))}`,
      ),
    ),
  ]);

const FURTHER = {
  domains: [{ name: 'b.example', certificateArn: DOMAIN.certificateArn, hostedZoneId: 'Z0123456789DEF' }],
};

/** All that d798b07 can turn on at once. */
const LARGEST = { ...EVERYTHING, ...REPLICAS, ...FURTHER };

/** Pairs of the release's settings and the current build's. The stacks that the first release made are in every later one. */
function listMixes(release) {
  if (release !== firstRelease) return [{}, LARGEST, COMPANY].map((settings) => [settings, settings]);
  // Turning on what the release did not have must lose nothing either.
  const { clickExport, oidc, ...known } = EVERYTHING;
  return [...MIXES.map(([, settings]) => [settings, settings]), [known, EVERYTHING], [{}, COMPANY]];
}

async function findLost(release, [released, current], root) {
  const [before, after] = await Promise.all([synthesise(released, release.root), synthesise(current, root)]);
  const [kept, found] = [listKept(before), listKept(after)];
  expect(kept.filter((line) => /GlobalTable|CloudFront::Distribution/.test(line)).length).toBeGreaterThanOrEqual(4);
  return kept.filter((line) => !found.includes(line));
}

/** CloudFormation's error, if `cdk deploy --all` of each in turn ends in one. */
function findRefusal(name, ...assemblies) {
  try {
    Account.with(...assemblies);
    return [];
  } catch (error) {
    return [`${name} is refused: ${error.message}`];
  }
}

describe.each(releases)('the stacks of $commit', (release) => {
  test('keep their names and logical ids', async () => {
    const lost = [];
    for (const mix of listMixes(release)) lost.push(...(await findLost(release, mix, packageRoot)));
    acceptListedBreaks('stacks', release, lost);
  }, 300_000);

  test("can be upgraded under CloudFormation's rules for exports, and then changed as before", async () => {
    const refusals = [];
    for (const [released, current] of listMixes(release)) {
      refusals.push(...findRefusal('The upgrade', await synthesise(released, release.root), await synthesise(current)));
    }
    const [before, after] = await Promise.all([synthesise(DOMAIN, release.root), synthesise(DOMAIN)]);
    expect(findRefusal('The release', before, await synthesise({}, release.root))).toEqual([]);
    refusals.push(...findRefusal('A deployment without the domain', before, after, await synthesise({})));
    acceptListedBreaks('deployment', release, refusals);
  }, 300_000);
});

test("the runbook's steps lead back to the latest release", async () => {
  const [released, current] = await Promise.all([synthesise(LARGEST, latestRelease.root), synthesise(LARGEST)]);
  const account = Account.with(released, current);
  const runbook = readFileSync(new URL('../../docs/runbook.md', import.meta.url), 'utf8');
  let stacks = current;
  for (const line of /^## Going back\n[^]*?```sh\n([^]*?)```/m.exec(runbook)[1].trim().split('\n')) {
    const [, action, only] = /^npx cdk (deploy|destroy) (?:--all|--exclusively Shortlink\/(\w+))/.exec(line) ?? [];
    if (line.startsWith(`git checkout ${latestRelease.commit} `)) stacks = released;
    else if (only) account[action](stacks[only]);
    else account[`${action}All`](stacks);
  }
  expect(account.templates).toEqual(Account.with(released).templates);
});

test.each([
  ["a table's changed construct id", '"links", "Links"', '"links", "LinkItems"', /Data Links5AE26E87/],
  ["the distribution's changed construct id", 'scope, "Edge"', 'scope, "Cdn"', /Service EdgeDistribution0060737B/],
  ["a table's changed key", 'sortKey: "period"', 'sortKey: "day"', /Data Clicks81B5095A/],
])('the test goes red for %s', async (_, from, to, lost) => {
  expect(await findLost(firstRelease, [{}, {}], await mutateBuild(newPath(), from, to))).toContainEqual(
    expect.stringMatching(lost),
  );
});
