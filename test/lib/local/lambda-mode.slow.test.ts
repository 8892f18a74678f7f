import { once } from 'node:events';
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test } from '@jest/globals';
import { close, listen } from '../../../lib/local/loopback.js';
import { storageClient } from '../../../lib/local/storage/client.js';
import { eventually, race, send } from '../../support/client.js';
import { startStack } from '../../support/stack.js';
import { blueprintWith, useBundles } from './fixture.js';

const LIMIT = 6 * 1024 * 1024;
const { bundle } = useBundles();

let stack, server;
afterEach(() => Promise.all([stack?.stop(), server?.listening && close(server)]));

/** Runs `source` as the function `main`, which is behind every route. */
async function start(source, { lambdaInstances = 1, plan, ...parts } = {}) {
  const functions = { main: await bundle(source, plan) };
  const blueprint = blueprintWith({ functions, routes: { $default: 'main' }, ...parts });
  stack = await startStack(() => blueprint, { lambdaInstances });
}
const invoke = (event = {}) => stack.invoke('main', event);
const printed = () => stack.logs.map(({ line }) => line);

test('an instance takes one request at a time, and more start only when all are busy', async () => {
  await start(
    `const id = Math.random();
    let running = 0;
    export async function handler() {
      const others = running++;
      await new Promise((resolve) => setTimeout(resolve, 5));
      running--;
      return { id, others };
    }`,
    { lambdaInstances: 3 },
  );
  const countInstances = (results) => new Set(results.map(({ id }) => id)).size;
  expect(countInstances([await invoke(), await invoke()])).toBe(1);

  const results = await race(12, () => invoke());
  expect(results.map(({ others }) => others)).toEqual(Array(12).fill(0));
  expect(countInstances(results)).toBe(3);
  expect(countInstances([await invoke(), await invoke(), await invoke()])).toBe(3);
});

test('no timer or I/O callback runs between requests, and the next request resumes them', async () => {
  server = http.createServer();
  const url = await listen(server);
  const asked = once(server, 'request');
  await start(`import http from 'node:http';
    import { once } from 'node:events';
    let leftOver;
    export async function handler() {
      if (leftOver) return leftOver;
      const request = http.get('${url}');
      await once(request, 'finish');
      leftOver = Promise.all([
        once(request, 'response').then(() => console.log('response')),
        new Promise((resolve) => setTimeout(resolve, 1)).then(() => console.log('timer')),
      ]);
      console.log('one');
      console.error('two\\nthree');
    }`);

  await invoke();
  const [, response] = await asked;
  await once(response.end(), 'finish');
  // Time for a thread that is not frozen to show it. A slow machine cannot make this fail.
  await sleep(200);
  expect(printed()).toEqual(['one', 'two', 'three']);
  await invoke();
  expect(printed().slice(3).sort()).toEqual(['response', 'timer']);
});

test.each([
  ['an error keeps', 'throw new Error("thrown")', 'thrown', 2],
  ['a crash ends', 'process.exit(1)', 'it exited', 0],
  ['a timeout ends', 'await new Promise(() => {})', 'no answer in 2 s', 0],
  ['an endless loop ends', 'for (;;);', 'no answer in 2 s', 0],
])('%s the instance, and gives a 500', async (_, statement, cause, earlierRequests) => {
  await start(
    `let requests = 0;
    export async function handler({ rawPath }) {
      const earlier = requests++;
      if (rawPath) { ${statement} }
      return earlier;
    }`,
    { plan: { timeoutSeconds: 2 } },
  );
  await invoke();
  expect(await send(stack.url, 'GET', '/')).toMatchObject({ status: 500, body: { message: 'Internal Server Error' } });
  expect(printed().at(-1)).toContain(cause);
  expect(await invoke()).toBe(earlierRequests);
});

test('a bundle that cannot load fails each request, even those that waited', async () => {
  await start('throw new Error("unloadable");');
  expect(await race(3, () => invoke().catch(String))).toEqual(Array(3).fill(expect.stringContaining('unloadable')));
});

test('an event over 6 MB gets 413 without running, and a result over 6 MB gets 500', async () => {
  await start(`export async function handler({ rawPath, rawQueryString }) {
    console.log(rawPath);
    return { statusCode: 200, body: '"'.repeat(rawQueryString) };
  }`);
  // The limit is on the JSON, in which each quote takes two bytes.
  const [under, over] = [LIMIT / 2 - 2000, LIMIT / 2];
  const post = (path, size) =>
    send(stack.url, 'POST', path, { headers: { 'content-type': 'text/plain' }, body: '"'.repeat(size) });

  expect((await post('/over', over)).status).toBe(413);
  expect((await post('/under', under)).status).toBe(200);
  expect(printed().filter((line) => line.startsWith('/'))).toEqual(['/under']);
  expect((await send(stack.url, 'GET', `/?${under}`)).bytes.length).toBe(under);
  expect((await send(stack.url, 'GET', `/?${over}`)).status).toBe(500);
  expect(printed().at(-1)).toContain('over 6 MB');
});

test("a stream's backlog arrives in events of at most 6 MB", async () => {
  const source = 'export const handler = async ({ Records }) => Records.forEach(() => console.log("record"));';
  await start(source, { streams: [{ name: 'lines', shards: 1, consumer: 'main' }] });
  const Records = Array(48).fill({ PartitionKey: 'k', Data: btoa('x'.repeat(100_000)) });
  await storageClient('kinesis', stack.endpoints.kinesis)('PutRecords', { StreamName: 'lines', Records });
  await eventually(() => expect(printed()).toEqual(Array(48).fill('record')));
});
