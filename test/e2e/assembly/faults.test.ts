import { expect, test } from '@jest/globals';
import { only } from '../../lib/cdk/templates.js';
import { eventually } from '../../support/client.js';
import { startAssemblyService } from './service.js';

/** The main job, from the templates as `change` leaves them. */
async function journey(change) {
  const service = await startAssemblyService({ change });
  try {
    const { code } = await service.create();
    expect((await service.visit(`/${code}`)).status).toBe(302);
    expect((await service.visit('/unknown', { headers: { accept: 'text/html' } })).text).toContain('<html');
    const counted = async () => expect((await service.api('GET', '/v1/links')).body.links?.[0].clicks).toBe(1);
    await eventually(() => service.violations.size > 0 || counted());
  } finally {
    await service.stop();
  }
}

const findProperties = (stack, type, prefix) => only(stack, type, prefix).Properties;
const remove = (type, prefix) => (stacks) =>
  delete stacks.Service.template.Resources[only(stacks.Service, type, prefix).id];

const withoutGrant = (stack, role, text) => (stacks) => {
  const { PolicyDocument: policy } = findProperties(stacks[stack], 'IAM::Policy', `${role}Role`);
  policy.Statement = policy.Statement.filter((statement) => !JSON.stringify(statement).includes(text));
};

function withOtherPartition(stacks) {
  const { Statement } = findProperties(stacks.Analytics, 'IAM::Policy', 'AggregateRole').PolicyDocument;
  const limit = Statement.map(({ Condition }) => Condition?.['ForAllValues:StringLike']).find(Boolean);
  limit['dynamodb:LeadingKeys'] = ['webhook'];
}

const withoutSetting = (name, variable) => (stacks) =>
  delete findProperties(stacks.Service, 'Lambda::Function', name).Environment.Variables[variable];

const withoutHeader = (header) => (stacks) => {
  const { HeadersConfig: config } = findProperties(
    stacks.Service,
    'CloudFront::OriginRequestPolicy',
  ).OriginRequestPolicyConfig;
  config.Headers = config.Headers.filter((name) => name !== header);
};

test('the assembly as it is does the main job', () => expect(journey()).resolves.toBeUndefined(), 180_000);

test.each([
  ["the redirect's grant", withoutGrant('Service', 'Redirect', 'dynamodb:GetItem'), /may not dynamodb:GetItem/],
  ["the index's grant", withoutGrant('Service', 'Api', '/index/'), /may not dynamodb:Query on .*index\/by_owner/],
  ["the aggregator's grant", withoutGrant('Analytics', 'Aggregate', 'dynamodb:PutItem'), /Aggregate.* may not/],
  ["the aggregator's partition", withOtherPartition, /Aggregate.* may not dynamodb:Query/],
  ["DAX's grant", withoutGrant('Service', 'Redirect', 'dax:GetItem'), /may not dax:GetItem/],
  ['a setting', withoutSetting('Redirect', 'SHORTLINK_ORIGIN_SECRET'), /Received.*500/],
  ["the API's route", remove('ApiGatewayV2::Route', 'OriginToapi'), 'GET /v1/openapi.json answered 404 link_not_found'],
  ['the route to DynamoDB', remove('EC2::VPCEndpoint'), /has no route to dynamodb/],
  ["DAX's open port", remove('EC2::SecurityGroupIngress'), /9111 is closed/],
  ["the viewer's address", withoutHeader('CloudFront-Viewer-Address'), /Received.*500/],
  ['the Accept header', withoutHeader('Accept'), /link_not_found/],
])('the check goes red without %s', (_, change, failure) => expect(journey(change)).rejects.toThrow(failure));
