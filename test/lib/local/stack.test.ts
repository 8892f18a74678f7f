import { readdir, readFile, writeFile } from 'node:fs/promises';
import net from 'node:net';
import path from 'node:path';
import { CloudFrontClient, CreateInvalidationCommand } from '@aws-sdk/client-cloudfront';
import { GetSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { afterEach, describe, expect, test } from '@jest/globals';
import { queueUrl } from '../../../lib/local/blueprint.js';
import { tableDefinition } from '../../../lib/local/table-definition.js';
import { eventually, race, send } from '../../support/client.js';
import { connectDatabase, startStack } from '../../support/stack.js';
import { blueprintWith, useBundles } from './fixture.js';

const { bundle, data } = useBundles();
const PRINT_EVENT = 'export const handler = async (event) => console.log(JSON.stringify(event));';
const table = { definition: tableDefinition('things', { partitionKey: 'id', indexes: {} }), ttlAttribute: 'ttl' };

let stack;
const start = async (parts, options) => (stack = await startStack(() => blueprintWith(parts), options));
const printed = (name) => stack.logs.filter(({ source }) => source === name).map(({ line }) => JSON.parse(line));
const database = (action, input) => connectDatabase(stack)(action, { TableName: 'things', ...input });
afterEach(() => stack?.stop());

describe('a function', () => {
  test("sees its own environment and none of the user's", async () => {
    const source = 'export const handler = async () => ({ ...process.env });';
    const one = await bundle(source, { environment: { ONE: '1', QUEUE: queueUrl('jobs') } });
    await start({ functions: { one, two: await bundle(source) } });

    const first = await stack.invoke('one', {});
    expect(first).toMatchObject({ ONE: '1', QUEUE: `${first.AWS_ENDPOINT_URL_SQS}/000000000000/jobs` });
    expect(Object.keys(await stack.invoke('two', {})).filter((name) => !name.startsWith('AWS_'))).toEqual([]);
    const endpoints = Object.entries(first).filter(([name]) => name.startsWith('AWS_ENDPOINT_URL'));
    expect(new Set(endpoints.map(([, url]) => new URL(url).hostname))).toEqual(new Set(['127.0.0.1']));
  });

  test('that throws, crashes, hangs or cannot load gives a 500, and is tried again', async () => {
    const source = `export const handler = async ({ rawPath }) => {
      if (rawPath === '/throw') throw new Error('thrown');
      if (rawPath === '/crash') setTimeout(() => { throw new Error('crashed'); });
      return rawPath === '/fine' ? { statusCode: 204 } : new Promise(() => {});
    };`;
    const functions = {
      moody: await bundle(source),
      slow: await bundle(source, { timeoutSeconds: 0.2 }),
      broken: await bundle('throw new Error("unloadable");'),
    };
    await start({ functions, routes: { $default: 'moody', 'GET /hang': 'slow', 'GET /load': 'broken' } });

    const causes = { '/throw': 'thrown', '/crash': 'crashed', '/hang': 'no answer in 0.2 s', '/load': 'unloadable' };
    for (const [target, cause] of Object.entries(causes)) {
      expect(await send(stack.url, 'GET', target)).toMatchObject({ status: 500 });
      expect(stack.logs.at(-1).line).toContain(cause);
      expect(await send(stack.url, 'GET', '/fine')).toMatchObject({ status: 204 });
    }
  });

  test('runs on its schedule', async () => {
    await start({ functions: { job: await bundle(PRINT_EVENT) }, schedules: [{ target: 'job', everySeconds: 0.1 }] });
    await eventually(() => expect(printed('job').length).toBeGreaterThan(1));
    expect(printed('job')[0]).not.toHaveProperty('Records');
  });
});

describe('through the real SDK', () => {
  test('a message waits for its delay, across a restart', async () => {
    const consumer = { name: 'worker', batchSize: 10, reportsItemFailures: true };
    const queue = { name: 'jobs', visibilitySeconds: 30 };
    const folder = data();
    await start({ queues: [queue] }, { data: folder });
    const sqs = new SQSClient({ endpoint: stack.endpoints.sqs });
    const message = (name) => ({ QueueUrl: `${stack.endpoints.sqs}/0/${name}`, MessageBody: 'é', DelaySeconds: 1 });
    await sqs.send(new SendMessageCommand(message('jobs')));
    await expect(sqs.send(new SendMessageCommand(message('other')))).rejects.toHaveProperty(
      'name',
      'QueueDoesNotExist',
    );
    await stack.stop();

    await start(
      { queues: [{ ...queue, consumer }], functions: { worker: await bundle(PRINT_EVENT) } },
      { data: folder },
    );
    await eventually(() => expect(printed('worker')).toMatchObject([{ Records: [{ body: 'é' }] }]));
  });

  test('a secret is read by its id', async () => {
    await start({ secrets: { key: 'value' } });
    const client = new SecretsManagerClient({ endpoint: stack.endpoints.secretsmanager });
    const read = (SecretId) => client.send(new GetSecretValueCommand({ SecretId }));
    expect(await read('key')).toMatchObject({ SecretString: 'value' });
    await expect(read('constructor')).rejects.toHaveProperty('name', 'ResourceNotFoundException');
  });

  test('an invalidation purges the paths that it names', async () => {
    const behaviours = [{ pathPattern: '*', ttl: { min: 0, default: 600, max: 600 }, forwardedHeaders: [] }];
    const page = await bundle('export const handler = async () => ({ statusCode: 200 });');
    await start({ functions: { page }, routes: { $default: 'page' }, distribution: { behaviours } });
    const results = () => race(2, async (index) => (await send(stack.url, 'GET', `/${index}`)).headers['x-cache']);
    const purge = (DistributionId) =>
      new CloudFrontClient({ endpoint: stack.endpoints.cloudfront }).send(
        new CreateInvalidationCommand({
          DistributionId,
          InvalidationBatch: { CallerReference: 'once', Paths: { Quantity: 1, Items: ['/0'] } },
        }),
      );

    await results();
    await expect(purge('OTHER')).rejects.toHaveProperty('name', 'NoSuchDistribution');
    await purge('TEST');
    expect(await results()).toEqual(['Miss from cloudfront', 'Hit from cloudfront']);
  });
});

describe('storage', () => {
  test('the sweep removes only the items whose time has passed', async () => {
    await start({ tables: [table], streams: [{ name: 'lines', shards: 2 }] });
    const now = Math.floor(Date.now() / 1000);
    const times = { future: { N: `${now + 600}` }, ancient: { N: '1' }, text: { S: `${now - 1}` }, none: undefined };
    for (const [id, ttl] of Object.entries(times)) await database('PutItem', { Item: { id: { S: id }, ttl } });
    // Two pages of the sweep's scan, with an expired item in each batch.
    for (let batch = 0; batch < 32; batch++) {
      const item = (index) =>
        index === 0 ? { id: { S: `expired-${batch}` }, ttl: { N: `${now - 1}` } } : { id: { S: `${batch}-${index}` } };
      const things = Array.from({ length: 25 }, (_, index) => ({ PutRequest: { Item: item(index) } }));
      await database('BatchWriteItem', { RequestItems: { things } });
    }

    await stack.sweep();
    const ids = (await database('Scan')).Items.map(({ id }) => id.S);
    expect(ids.filter((id) => !/^\d/.test(id)).sort()).toEqual(Object.keys(times).sort());
    expect(ids).toHaveLength(4 + 32 * 24);
  });

  test('a first start that was cut short is redone, and a later one keeps the data', async () => {
    const folder = data();
    const restart = async () => {
      await stack.stop();
      await start({ tables: [table] }, { data: folder });
      return (await database('Scan')).Count;
    };
    await start({ tables: [table] }, { data: folder });
    await database('PutItem', { Item: { id: { S: 'kept' } } });
    expect(await restart()).toBe(1);
    await writeFile(path.join(folder, 'first-start'), '');
    expect(await restart()).toBe(0);
    expect(await readdir(folder)).not.toContain('first-start');
  });

  test('outlives a caller that hangs up in mid-request, and turns web pages away', async () => {
    await start({ tables: [table] });
    for (const endpoint of new Set(Object.values(stack.endpoints))) {
      const socket = net.connect(Number(new URL(endpoint).port), '127.0.0.1');
      socket.write('POST / HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n{');
      await new Promise((resolve) => socket.once('data', resolve));
      socket.destroy();
      const fromPage = await send(endpoint, 'POST', '/', { headers: { origin: 'https://example.com' } });
      expect(fromPage.status).toBe(403);
    }
    expect(await database('Scan')).toMatchObject({ Count: 0 });
  });
});

test("a stop lets requests finish, and hands every shard's log lines to the consumer once", async () => {
  const log = { stream: 'lines', fields: ['cs-uri-stem'] };
  const folder = data();
  const lines = path.join(folder, 'lines');
  const parts = {
    streams: [{ name: 'lines', shards: 4, consumer: 'reader' }],
    routes: { $default: 'page' },
    distribution: { behaviours: [{ pathPattern: '*', forwardedHeaders: [], log }] },
    functions: {
      page: await bundle(`export const handler = () => {
        console.log(1);
        return new Promise((resolve) => setTimeout(resolve, 300, { statusCode: 200 }));
      };`),
      reader: await bundle(`import { appendFileSync } from 'node:fs';
        export const handler = async ({ Records }) => {
          for (const { kinesis } of Records) appendFileSync(${JSON.stringify(lines)}, atob(kinesis.data));
        };`),
    },
  };
  for (const target of ['/first', '/second']) {
    await start(parts, { data: folder });
    const answers = race(20, () => send(stack.url, 'GET', target));
    await eventually(() => expect(printed('page')).toHaveLength(20), { interval: 10 });
    await stack.stop();
    expect((await answers).map(({ status }) => status)).toEqual(Array(20).fill(200));
  }
  expect(await readFile(lines, 'utf8')).toBe('/first\n'.repeat(20) + '/second\n'.repeat(20));
});
