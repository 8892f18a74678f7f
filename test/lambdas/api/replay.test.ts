import { afterEach, beforeAll, beforeEach, expect, jest, test } from '@jest/globals';
import { webhookLimits } from '../../../lambdas/contract/webhooks.js';
import { useApi } from '../../support/api.js';
import { createWebhook } from '../../support/receiver.js';
import { agents, DAY, deliver, line, shard, times } from '../core/clicks/fixtures.js';

const apis = useApi();
const HOUR = DAY / 24;
const start = Math.floor(Date.now() / DAY) * DAY - 2 * DAY;
const toTime = (at) => new Date(at).toISOString();
const day = toTime(start).slice(0, 10);
const PERIOD = { from: day, to: day };
const webhooks = {};
let service, sent;

const replay = (webhook, body) => service.api('POST', `/v1/webhooks/${webhook.id}/replay`, { body });
const listQueued = () => service.queued.webhooks.flatMap(({ payload }) => payload.data.clicks);
const listIds = (clicks) => clicks.map(({ id }) => id).sort();
const findSent = (from, to) => sent.filter(({ at }) => at >= toTime(from) && at < toTime(to));

async function replayAll(webhook, period) {
  const counts = [];
  for (let cursor; cursor !== null;) {
    const { body } = await replay(webhook, { ...period, cursor });
    counts.push(body.clicks);
    cursor = body.next_cursor;
  }
  return counts;
}

beforeAll(async () => {
  service = await apis.fresh();
  await service.create({ alias: 'sale', owner: 'ann', tags: ['Spring'], external_id: 'crm-1' });
  await service.create({ alias: 'jobs', owner: 'ann' });
  await service.create({ alias: 'bobs', owner: 'bob', tags: ['spring'] });
  const click = (code, time, fields) =>
    line({ time, path: `/${code}`, logData: `${code} default\tLyon`, host: 'go.example', ...fields });
  const lines = [
    // Some share their time, so that pages end between clicks of one instant.
    ...times(240, (n) => click(n % 4 ? 'jobs' : 'sale', start + (n % 24) * HOUR)),
    ...[start - 1, start + DAY].map((time) => click('sale', time)),
    ...[click('bobs', start), click('sale', start, { agent: agents.curl.text })],
  ];
  const batch = await deliver(service.tables.clicks, [shard()(...lines)], { links: service.tables.links });
  sent = batch.listEvents().flatMap(({ bot, ...event }) => (bot || event.owner !== 'ann' ? [] : event));
  const kinds = { all: {}, tagged: { tag: 'spring' }, links: { events: ['link.created'] }, paused: {} };
  const leaver = await service.issueKey({ owner: 'ann' });
  const add = async ([name, fields]) => {
    const body = { url: 'http://localhost/hook', events: ['link.clicked'], owner: 'ann', ...fields };
    webhooks[name] = await createWebhook(service, body, name === 'paused' ? leaver : {});
  };
  await Promise.all(Object.entries(kinds).map(add));
  await service.api('DELETE', `/v1/keys/${leaver.id}`);
});
beforeEach(() => {
  service.queued.webhooks.length = 0;
  jest.replaceProperty(webhookLimits, 'replayBurst', 100);
});
afterEach(() => jest.restoreAllMocks());

test("the owner's clicks by people are queued for that webhook alone, as they were first sent", async () => {
  expect(await replay(webhooks.all, PERIOD)).toMatchObject({
    status: 202,
    body: { clicks: 240, complete_from: null, next_cursor: null },
  });
  const byId = (a, b) => a.id.localeCompare(b.id);
  expect(listQueued().sort(byId)).toEqual(findSent(start, start + DAY).sort(byId));
  expect(service.queued.webhooks.map(({ webhookId, payload }) => [webhookId, payload.data.clicks.length])).toEqual(
    [100, 100, 40].map((count) => [webhooks.all.id, count]),
  );
});

test.each([
  ['all', 101, [101, 101, 38], () => true],
  ['tagged', 25, [25, 25, 10], ({ code }) => code === 'sale'],
])('the pages for %s have each click once', async (name, size, counts, isWanted) => {
  jest.replaceProperty(webhookLimits, 'replayPage', size);
  expect(await replayAll(webhooks[name], PERIOD)).toEqual(counts);
  expect(listIds(listQueued())).toEqual(listIds(findSent(start, start + DAY).filter(isWanted)));
});

test.each([
  [{ ...PERIOD, tz: 'Asia/Kolkata' }, -5.5, 18.5],
  [{ from: `${day} 03:00+01:00`, to: `${day}T05:00:00z` }, 2, 5],
  [{ from: toTime(start + 22 * HOUR), to: ` ${day} ` }, 22, 24],
])('%j is from hour %d to hour %d', async (period, from, to) => {
  await replayAll(webhooks.all, period);
  expect(listIds(listQueued())).toEqual(listIds(findSent(start + from * HOUR, start + to * HOUR)));
});

test.each([
  [{ to: undefined }, 'to', /required/],
  [{ from: '1 March' }, 'from', /a date such as/],
  [{ from: `${day}T09:00` }, 'from', /UTC offset/],
  [{ to: '2020-01-01' }, 'from', /before the end/],
  [{ from: '2999-01-01', to: '2999-01-02' }, 'from', /future/],
  [{ from: '2020-01-01' }, 'from', /400 days/],
  [{ tz: 'Mars' }, 'tz', /time zone/],
  [{ cursor: 'x' }, 'cursor', /cursor/],
])('%j is refused', async (fields, field, message) => {
  const { status, body } = await replay(webhooks.all, { ...PERIOD, ...fields });
  expect([status, body.issues[0].path, body.message]).toEqual([400, [field], expect.stringMatching(message)]);
});

test.each([
  ['links', /does not get clicks/],
  ['paused', /Resume it/],
])('the webhook %j is sent nothing', async (name, message) => {
  const { status, body } = await replay(webhooks[name], PERIOD);
  expect([status, body.message, listQueued()]).toEqual([409, expect.stringMatching(message), []]);
});

test('it says from when clicks are kept, and an owner must wait after some pages', async () => {
  const brief = await apis.fresh({ tables: service.tables, config: { clickDetailDays: 1 } });
  const ask = () => brief.api('POST', `/v1/webhooks/${webhooks.all.id}/replay`, { body: PERIOD });
  expect((await ask()).body).toMatchObject({ clicks: 0, complete_from: expect.any(String) });
  jest.replaceProperty(webhookLimits, 'replayBurst', 1);
  jest.spyOn(Date, 'now').mockReturnValue(Date.now());
  await ask();
  expect((await ask()).status).toBe(429);
});
