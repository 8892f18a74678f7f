import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { UNAVAILABLE_PATH } from '../../../lambdas/contract/routes.js';
import { synthesise } from './app.js';
import { everyResource, only, REPLICAS, resources } from './templates.js';

const REGIONS = REPLICAS.replicaRegions.split(',');
const alone = synthesise({ env: REPLICAS.env });
const stacks = synthesise(REPLICAS);

const withoutReplicas = ({ Properties, ...rest }) => ({ ...rest, ...Properties, Replicas: Properties.Replicas.at(-1) });

test('turning replicas on or off changes nothing in the data stack but the list of the links table', () => {
  const describeAll = ({ Data }) =>
    resources(Data).map((one) => (one.Type === 'AWS::DynamoDB::GlobalTable' ? withoutReplicas(one) : one));
  expect(describeAll(stacks)).toEqual(describeAll(alone));

  const listRegions = (id) =>
    only(stacks.Data, 'DynamoDB::GlobalTable', id).Properties.Replicas.map((one) => one.Region);
  expect(listRegions('Links')).toEqual([...REGIONS, REPLICAS.env.region]);
  expect([...listRegions('Clicks'), ...listRegions('Control')]).toEqual([REPLICAS.env.region, REPLICAS.env.region]);
});

test('the links table always has the stream that replicas need', () => {
  expect(only(alone.Data, 'DynamoDB::GlobalTable', 'Links').Properties.StreamSpecification).toEqual({
    StreamViewType: 'NEW_AND_OLD_IMAGES',
  });
});

test('every resource of the service, and so its distribution, keeps its logical id', () => {
  const listIds = ({ Service }) => resources(Service).map(({ id, Type }) => `${Type} ${id}`);
  expect(listIds(stacks)).toEqual(expect.arrayContaining(listIds(alone)));
});

test('without replicas, no function runs before the cache', () => {
  const listEvents = ({ Service }) =>
    only(
      Service,
      'CloudFront::Distribution',
    ).Properties.DistributionConfig.DefaultCacheBehavior.FunctionAssociations.map(({ EventType }) => EventType);
  expect(listEvents(alone)).not.toContain('viewer-request');
  expect(listEvents(stacks)).toContain('viewer-request');
});

test('the behaviours that fail over cache OPTIONS, as CloudFront asks', () => {
  const { DistributionConfig: config } = only(stacks.Service, 'CloudFront::Distribution').Properties;
  const errorPage = config.CacheBehaviors.find(({ PathPattern }) => PathPattern === UNAVAILABLE_PATH);
  for (const behaviour of [config.DefaultCacheBehavior, errorPage]) {
    expect(behaviour.CachedMethods).toEqual(['GET', 'HEAD', 'OPTIONS']);
    expect(behaviour.AllowedMethods).toContain('OPTIONS');
  }
});

describe.each(REGIONS)('the replica in %s', (region) => {
  const getStack = () => stacks[`Replica-${region}`];

  test('is deployed after its table and before the distribution that uses it', () => {
    expect(getStack().environment).toMatch(new RegExp(`/${region}$`));
    expect(getStack().dependencies).toContain(stacks.Data.id);
    expect(stacks.Service.dependencies).toContain(getStack().id);
  });

  test('has alarms, and they notify a topic in its own region', () => {
    const topic = only(getStack(), 'SNS::Topic');
    const alarms = resources(getStack(), 'CloudWatch::Alarm').map(({ Properties }) => Properties);
    expect(alarms.map(({ AlarmDescription }) => AlarmDescription.split('#')[1])).toEqual(
      expect.arrayContaining(['redirecterrors', 'gatewayerrors', 'tablethrottling', 'homeregionfailing']),
    );
    for (const { AlarmActions } of alarms) expect(AlarmActions).toEqual([{ Ref: topic.id }]);
  });

  test('has its lag watched from home', () => {
    const watched = everyResource(stacks, 'CloudWatch::Alarm')
      .filter(({ Properties }) => Properties.MetricName === 'ReplicationLatency')
      .flatMap(({ Properties }) => Properties.Dimensions);
    expect(watched).toContainEqual({ Name: 'ReceivingRegion', Value: region });
  });

  test('can only read, so that every write is made at home', () => {
    const actions = resources(getStack(), 'IAM::Policy')
      .flatMap(({ Properties }) => Properties.PolicyDocument.Statement.flatMap(({ Action }) => Action))
      .filter((action) => action.startsWith('dynamodb:'));
    expect(actions).toEqual(['dynamodb:GetItem']);
  });
});

test("the docs' commands select stacks that exist", () => {
  const page = readFileSync(new URL('../../../docs/regions.md', import.meta.url), 'utf8');
  const selected = Array.from(page.matchAll(/--exclusively ([\w/-]+)/g), ([, path]) => path);
  const paths = Object.values(stacks).map(({ displayName }) => displayName.split(' ')[0]);
  expect(selected).not.toEqual([]);
  expect(paths).toEqual(expect.arrayContaining(selected));
});
