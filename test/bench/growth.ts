import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { eventually } from '../support/client.js';
import { createMany } from '../support/stack-jobs.js';
import { CONNECTIONS, load, times, whole, withStack } from './measure.js';

/** Without the database's files, which LevelDB maps into memory. Linux only. */
const readMegabytes = (pid) => /RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024;

/** With no cap, garbage would pile up and look like growth. With one, a leak ends the run. */
const CAPPED = { NODE_OPTIONS: '--max-old-space-size=128' };

function* changes(before, after, step) {
  for (const name of Object.keys(before)) {
    const ratio = (after[name] / before[name]).toFixed(2);
    yield `${step}: ${name} ${whole(before[name])} → ${whole(after[name])} (${ratio} times)`;
  }
}

async function microseconds(service, each, path, status) {
  const headers = { authorization: `Bearer ${service.adminKey}` };
  return 1e6 / (await load(service.url, each, () => [{ path, headers }], status)).rate;
}

function createLoad(service, each) {
  const headers = { authorization: `Bearer ${service.adminKey}`, 'content-type': 'application/json' };
  const request = { method: 'POST', path: '/v1/links', headers, body: JSON.stringify({ url: 'https://example.com/' }) };
  return load(service.url, each, () => [request], 201);
}

async function* byLinks(service) {
  async function figures(codes) {
    // HEAD is no click, and each code is asked for once, so that this is the lookup alone.
    const lookups = () => times(250, () => ({ method: 'HEAD', path: `/${codes.pop()}` }));
    return {
      'µs a create': 1e6 / (await createLoad(service, 100)).rate,
      'µs an uncached redirect': 1e6 / (await load(service.url, 250, lookups)).rate,
      'µs a page of 10': await microseconds(service, 20, '/v1/links?limit=10', 200),
      'MB resident': readMegabytes(service.pid),
    };
  }
  const before = await figures(await createMany(service, 10_000));
  const codes = await createMany(service, 86_800);
  yield* changes(before, await figures(codes.sort()), '10,000 to 100,000 links');
}

async function* byClicks(service) {
  const { code } = await service.create();
  let total = 0;
  async function click(count) {
    const { rate } = await load(service.url, count / CONNECTIONS, () => [{ path: `/${code}` }]);
    total += count;
    await eventually(async () => assert.equal(await service.clicksOn(code), total));
    return rate;
  }
  const figures = async () => ({
    'µs a click': 1e6 / (await click(100_000)),
    'µs a stats request': await microseconds(service, 50, `/v1/links/${code}/stats`, 200),
    'MB resident': readMegabytes(service.pid),
  });
  const before = await figures();
  await click(800_000);
  yield* changes(before, await figures(), '100,000 to a million clicks');
}

export async function* growth() {
  yield* withStack(CAPPED, byLinks);
  yield* withStack(CAPPED, byClicks);
}
