import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { SendMessageBatchCommand, SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startStack } from '../../support/stack.js';
import { blueprintWith } from './fixture.js';

const MIB = 1024 * 1024;
const QueueUrl = 'http://127.0.0.1/000000000000/jobs';
let stack, sqs, s3;

beforeAll(async () => {
  const parts = { queues: [{ name: 'jobs', visibilitySeconds: 30 }], buckets: [{ name: 'rows', expirationDays: 2 }] };
  stack = await startStack(() => blueprintWith(parts), { manualClock: true });
  sqs = new SQSClient({ endpoint: stack.endpoints.sqs, useQueueUrlAsEndpoint: false });
  s3 = new S3Client({ endpoint: stack.endpoints.s3 });
});
afterAll(() => stack.stop());

const sendBatch = (Entries) => sqs.send(new SendMessageBatchCommand({ QueueUrl, Entries }));
const toEntries = (count, MessageBody = 'x') =>
  Array.from({ length: count }, (_, id) => ({ Id: `${id}`, MessageBody }));
const put = (Key, Body = 'x', Bucket = 'rows') => s3.send(new PutObjectCommand({ Bucket, Key, Body }));

test.each([
  [{ MessageBody: '' }, 'InvalidParameterValue'],
  [{ MessageBody: 'a\uffff' }, 'InvalidMessageContents'],
  [{ DelaySeconds: 901 }, 'InvalidParameterValue'],
  [{ MessageGroupId: 'a b' }, 'InvalidParameterValue'],
])('SQS refuses %j, alone and in a batch', async (fault, Code) => {
  const entry = { MessageBody: 'x', ...fault };
  await expect(sqs.send(new SendMessageCommand({ QueueUrl, ...entry }))).rejects.toHaveProperty('name', Code);
  const answer = await sendBatch([...toEntries(1), { Id: 'bad', ...entry }]);
  expect(answer).toMatchObject({ Successful: [{ Id: '0' }], Failed: [{ Id: 'bad', Code }] });
});

test('SQS takes ten messages and a mebibyte in one call, and no more', async () => {
  expect((await sendBatch(toEntries(10))).Successful).toHaveLength(10);
  await expect(sendBatch(toEntries(11))).rejects.toHaveProperty('name', 'TooManyEntriesInBatchRequest');
  expect((await sendBatch(toEntries(2, 'é'.repeat(MIB / 4)))).Successful).toHaveLength(2);
  await expect(sendBatch(toEntries(2, 'é'.repeat(MIB / 4 + 1)))).rejects.toHaveProperty('name', 'BatchRequestTooLong');
  await expect(sqs.send(new SendMessageCommand({ QueueUrl, MessageBody: 'x'.repeat(MIB + 1) }))).rejects.toThrow(
    'bytes',
  );
});

test('S3 refuses an unknown bucket, a long key, and one that would leave its folder', async () => {
  await expect(put('a', 'x', 'state')).rejects.toHaveProperty('name', 'NoSuchBucket');
  await expect(put(`${'é/'.repeat(341)}ab`)).rejects.toHaveProperty('name', 'KeyTooLongError');
  await expect(put('a/../../format')).rejects.toHaveProperty('name', 'InvalidArgument');
});

test('an object is a file, which the next put replaces and the sweep removes in time', async () => {
  const folder = path.join(stack.data, 'rows');
  await put('day=1/old');
  await put('day=2/new', 'first');
  await stack.advance(86_400);
  const large = Buffer.alloc(3 * MIB, 'second');
  await put('day=2/new', large);
  await stack.advance(86_401);
  expect((await readdir(folder, { recursive: true })).sort()).toEqual(['day=2', 'day=2/new']);
  expect((await readFile(path.join(folder, 'day=2/new'))).equals(large)).toBe(true);
});
