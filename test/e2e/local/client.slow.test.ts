import { once } from 'node:events';
import { inspect } from 'node:util';
import { expect, test } from '@jest/globals';
import { ShortlinkClient, ShortlinkError } from '../../../lib/clients/sdk/public/index.js';
import { asking, connecting, receiving, runModule, smsJob } from '../../support/client-doc.js';
import { eventually, send } from '../../support/client.js';
import { createWebhook } from '../../support/receiver.js';
import { useService } from '../../support/service.js';

const service = useService();
const url = 'https://example.com/';

async function connect(fields, options) {
  const { key } = await service.issueKey(fields);
  return new ShortlinkClient({ url: service.url, key, ...options });
}

async function collect(iterable, into = []) {
  for await (const item of iterable) into.push(item);
  return into;
}

test("the doc's SMS job makes one link for each recipient across a crash, and finds who clicked", async () => {
  const { key } = await service.issueKey({ owner: 'sms', creates_per_hour: 100_000 });
  const env = { SHORTLINK_URL: service.url, SHORTLINK_KEY: key };
  const crash = await runModule(smsJob(450, 150), env).catch((error) => error);
  expect(crash.signal).toBe('SIGKILL');
  const sent = await runModule(smsJob(450), env);
  expect(sent.slice(0, 150)).toEqual(crash.stdout.trim().split('\n'));
  const messages = sent.map((line) => line.split(' '));
  expect(messages.map(([id]) => id)).toEqual(Array.from({ length: 450 }, (_, id) => `spring-${id}`));
  const stored = await collect(new ShortlinkClient({ url: service.url, key }).listLinks());
  expect(stored.map((link) => `${link.external_id} ${link.short_url}`).sort()).toEqual(sent.toSorted());

  for (const id of [7, 420]) await service.visit(new URL(messages[id][1]).pathname);
  await eventually(async () => {
    const clicked = await runModule(connecting + asking, env);
    expect(clicked.sort()).toEqual([
      expect.stringMatching(/^spring-420 \d{4}-/),
      expect.stringMatching(/^spring-7 \d{4}-/),
    ]);
  });
});

test("the doc's receiver takes a real click, and refuses a forged one", async () => {
  const { key } = await service.issueKey({ owner: 'hooks' });
  const run = runModule(`${receiving}
    import http from 'node:http';
    const server = http.createServer(receive).listen(0, '127.0.0.1', () => console.log(server.address().port));
    process.stdin.on('data', (secret) => (process.env.WEBHOOK_SECRET = secret)).on('end', () => process.exit());`);
  try {
    const endpoint = `http://127.0.0.1:${String(await once(run.child.stdout, 'data')).trim()}`;
    const { id, secret } = await createWebhook(service, { url: endpoint, events: ['link.clicked'] }, { key });
    run.child.stdin.write(secret);
    await service.visit(`/${(await service.create({ external_id: 'order-1' }, { key })).code}`);
    await eventually(async () => {
      const { deliveries } = (await service.api('GET', `/v1/webhooks/${id}/deliveries`, { key })).body;
      expect(deliveries[0].response_status).toBe(204);
    });
    expect((await send(endpoint, 'POST', '/', { body: '{}' })).status).toBe(400);
  } finally {
    run.child.stdin.end();
  }
  expect((await run).slice(1)).toEqual([expect.stringMatching(/^order-1 \d{4}-/)]);
});

test('a bad link fails alone, whatever is wrong with it, and long links fit their batches', async () => {
  const client = await connect({ owner: 'mixed', creates_per_hour: 1000 });
  const long = { url: url + 'a'.repeat(7900), tags: Array.from({ length: 20 }, (_, n) => n + '😀'.repeat(48)) };
  const bad = [{ url: 'javascript:1' }, { url, external_id: 1n }, { url, tags: Array(1001).fill('a') }, null];
  const links = [...Array(100).fill(long), ...bad, { url: url.repeat(60_000) }, { url }];
  const results = await collect(client.createLinks(links));
  expect(results.every(({ input }, index) => input === links[index])).toBe(true);
  expect(results.map(({ link, error }) => link?.status ?? error.code)).toEqual([
    ...Array(100).fill('active'),
    ...['invalid_url', 'invalid_request', 'invalid_request', 'invalid_url', 'body_too_large', 'active'],
  ]);
});

test('past maxWait, it gives a result for each link that it took, and then says how long to wait', async () => {
  const client = await connect({ owner: 'slow', creates_per_hour: 2 }, { maxWait: 5 });
  const results = [];
  const thrown = await collect(client.createLinks(Array(3).fill({ url })), results).catch((error) => error);
  expect(results.map(({ link, error }) => link?.status ?? error.code).sort()).toEqual([
    'active',
    'active',
    'rate_limited',
  ]);
  expect(thrown).toMatchObject({ code: 'rate_limited', message: expect.stringContaining('2 creates an hour') });
  expect(thrown.retryAfter).toBeGreaterThan(1000);
});

test('a link is made, read, changed, deleted and restored, and errors have the API’s codes', async () => {
  const client = await connect({ owner: 'one' });
  const { id } = await client.createLink({ url, alias: 'docs/café', idempotency_key: 'k' });
  expect(await client.createLink({ url, alias: 'docs/café', idempotency_key: 'k' })).not.toHaveProperty('reused');
  expect((await client.editLink(id, { title: 'Menu' })).title).toBe('Menu');
  await client.deleteLink(id);
  expect((await client.getLink(id)).status).toBe('deleted');
  expect((await client.restoreLink(id)).status).toBe('active');
  expect((await client.getStats(id, { tz: 'Asia/Tokyo' })).tz).toBe('Asia/Tokyo');

  const conflict = await client.createLink({ url: `${url}other`, alias: 'docs/café' }).catch((error) => error);
  expect(conflict).toBeInstanceOf(ShortlinkError);
  expect(conflict).toMatchObject({ code: 'alias_conflict', status: 409, suggestions: expect.any(Array) });
  await expect(client.deleteLink(undefined)).rejects.toThrow(TypeError);
  const stranger = new ShortlinkClient({ url: service.url, key: 'wrong-key' });
  await expect(stranger.listLinks().next()).rejects.toMatchObject({ code: 'unauthorized' });
  expect(inspect(stranger, { depth: 9 })).not.toContain('wrong-key');
});
