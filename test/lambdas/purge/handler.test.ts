import { CloudFrontClient, CreateInvalidationCommand } from '@aws-sdk/client-cloudfront';
import { DynamoDBDocumentClient } from '@aws-sdk/lib-dynamodb';
import { beforeEach, expect, test } from '@jest/globals';
import { mockClient } from 'aws-sdk-client-mock';

Object.assign(process.env, {
  SHORTLINK_DISTRIBUTION_ID: 'D1',
  SHORTLINK_DOMAIN_DISTRIBUTIONS: 'b.example=D2',
  SHORTLINK_CONTROL_TABLE: 'control',
});
const { handler } = await import('../../../lambdas/purge/handler.js');

const cloudFront = mockClient(CloudFrontClient);
const dynamodb = mockClient(DynamoDBDocumentClient);
beforeEach(() => {
  cloudFront.reset().resolves({});
  dynamodb.reset().resolves({ Attributes: { full_at: 0 } });
});

const edit = (...codes) => JSON.stringify({ codes, takedown: false });
const takedown = (...codes) => JSON.stringify({ codes, takedown: true });
const namedError = (name) => Object.assign(new Error(), { name });

async function deliver(...bodies) {
  const Records = bodies.map((body, messageId) => ({ body, messageId, attributes: { SentTimestamp: Date.now() } }));
  const { batchItemFailures } = await handler({ Records }, { getRemainingTimeInMillis: () => 30_000 });
  const calls = cloudFront.commandCalls(CreateInvalidationCommand);
  return {
    paths: calls.map(({ args }) => args[0].input.InvalidationBatch.Paths.Items.toSorted()),
    failed: batchItemFailures.map(({ itemIdentifier }) => itemIdentifier),
  };
}

test('a batch is one invalidation, with each tag once', async () => {
  expect(await deliver(edit('a'), edit('a'), takedown('B'))).toEqual({ paths: [['#42', '#61']], failed: [] });
});

test('a key that is not understood, such as a wildcard, is not sent and fails its message', async () => {
  expect(await deliver(edit('a'), takedown('B', '*'))).toEqual({ paths: [['#42', '#61']], failed: [1] });
});

test('a message that missed the wildcard goes back to the queue alone', async () => {
  cloudFront.resolves({ Invalidation: { CreateTime: new Date(Date.now() - 1000) } });
  const bulk = takedown(...Array.from({ length: 100 }, (_, index) => `c${index}`));
  expect(await deliver(bulk, edit('a'))).toEqual({ paths: [['#61'], ['/*']], failed: [0] });
});

test.each(['Throttling', 'TooManyInvalidationsInProgress'])('%s is retried at once', async (name) => {
  cloudFront.reset().rejectsOnce(namedError(name)).resolves({});
  expect(await deliver(edit('a'))).toEqual({ paths: [['#61'], ['#61']], failed: [] });
});

test.each([
  ['AccessDenied', 1],
  ['Throttling', 3],
])('when CloudFront keeps answering %s, every message comes again', async (name, attempts) => {
  cloudFront.rejects(namedError(name));
  expect(await deliver(edit('a'), takedown('b'))).toEqual({
    paths: Array(attempts).fill(['#61', '#62']),
    failed: [0, 1],
  });
});

test("a domain's links go to its own distribution, whose failure holds up no other's", async () => {
  cloudFront.on(CreateInvalidationCommand, { DistributionId: 'D2' }).rejects(namedError('AccessDenied'));
  expect(await deliver(edit('a'), edit('b.example:a'), edit('removed.example:a'))).toEqual({
    paths: [['#61'], [`#${Buffer.from('b.example:a').toString('hex')}`]],
    failed: [1],
  });
});

test('a message that cannot be read fails alone', async () => {
  expect(await deliver('{', edit('a'), '{}')).toEqual({ paths: [['#61']], failed: [0, 2] });
});
