// Changing a webhook, and what becomes of the events that wait meanwhile.
import { describe, expect, test } from '@jest/globals';
import { eventually, race, tally } from '../../support/client.js';
import { verify } from '../../support/receiver.js';
import { useService } from '../../support/service.js';
import { listTitles, useWebhooks } from '../../support/webhooks.js';

const service = useService({ manualClock: true });
const { api, create } = service;
const { startReceiver, subscribe, settle } = useWebhooks(service);
const [HOUR, DAY] = [3600, 86_400];
const CREATED = ['link.created'];

describe('a new URL', () => {
  test('gets every waiting event at once, and only once', async () => {
    const { owner, as, path, receiver, verified } = await subscribe(CREATED, { answer: 404 });
    const links = Array.from({ length: 100 }, (_, at) => ({ url: 'https://example.com/', title: `${100 + at}` }));
    await api('POST', '/v1/links/batch', { ...as, body: { links } });
    await create({ title: '200', owner });
    await settle();
    await settle(2 * HOUR);
    const [right, tried] = [await startReceiver(), receiver.requests.length];
    const { body } = await api('PATCH', path, { ...as, body: { url: right.url } });
    expect(body).toMatchObject({ url: `${right.url}/`, status: 'active', last_error: null });
    await settle();
    const expected = [...links.map(({ title }) => title), '200'];
    expect(right.requests.map((request) => verified(request).data.title).sort()).toEqual(expected);
    await settle(2 * HOUR);
    expect([listTitles(right), receiver.requests.length]).toEqual([expected, tried]);
  });

  test('has a day of its own for retries', async () => {
    const { as, path, read } = await subscribe(CREATED, { answer: 500 });
    await create({ title: 'old' }, as);
    await settle();
    await settle(DAY);
    const next = await startReceiver(500);
    await api('PATCH', path, { ...as, body: { url: next.url } });
    await settle();
    expect((await read()).status).toBe('failing');
    next.answer = 200;
    await settle(5);
    expect(listTitles(next)).toEqual(['old']);
  });
});

test('racing changes of events and tag leave one subscription, and the tag can be removed', async () => {
  const { as, path, receiver, read } = await subscribe(['link.deleted'], { tag: 'old' });
  await create({ title: 'before' }, as);
  await race(6, (at) => api('PATCH', path, { ...as, body: { events: CREATED, tag: `tag ${at}` } }));
  const { tag } = await read();
  await settle(2);
  await race(6, (at) => create({ title: `tag ${at}`, tags: [`tag ${at}`] }, as));
  expect((await api('PATCH', path, { ...as, body: { tag: null } })).body).toMatchObject({ events: CREATED, tag: null });
  await settle(2);
  await create({ title: 'untagged' }, as);
  await settle();
  expect(listTitles(receiver)).toEqual([tag, 'untagged']);
});

// A change waits in real time for other instances' caches to expire, which they never do on a manual clock.
describe('on the real clock', () => {
  const running = useService();
  const webhooks = useWebhooks(running);

  test('a change holds for the very next event on every instance', async () => {
    const { as, path, receiver } = await webhooks.subscribe(['link.deleted']);
    await race(6, () => running.create({ title: 'before' }, as));
    await running.api('PATCH', path, { ...as, body: { events: CREATED } });
    await race(6, () => running.create({ title: 'after' }, as));
    await eventually(() => expect(listTitles(receiver)).toEqual(Array(6).fill('after')));
  });
});

test.each([
  [{}, 'at least one of'],
  [{ url: 'https://example.invalid/' }, 'must be on localhost'],
  [{ events: [] }, 'is empty'],
  [{ owner: 'other' }, 'owner'],
])('a change to %j is refused, and changes nothing', async (body, cause) => {
  const { as, path, read } = await subscribe(CREATED);
  const before = await read();
  expect(await api('PATCH', path, { ...as, body })).toMatchObject({
    status: 400,
    text: expect.stringContaining(cause),
  });
  expect(await read()).toEqual(before);
});

test('after a rotation, the old secret verifies for a day too, also if the rotation was repeated', async () => {
  const { as, path, webhook, receiver } = await subscribe(CREATED);
  const rotate = async () => (await api('POST', `${path}/rotate`, as)).body.secret;
  const secrets = [webhook.secret, await rotate(), await rotate()];
  async function listWorking() {
    await create({}, as);
    await settle();
    return secrets.filter((secret) => {
      try {
        return verify(secret, receiver.requests.at(-1), service.clock.now());
      } catch {
        return false;
      }
    });
  }
  await service.advance(DAY - 1);
  expect([await listWorking(), new Set(secrets).size]).toEqual([secrets, 3]);
  await service.advance(1);
  expect(await listWorking()).toEqual([secrets[2]]);
});

test('repeats of a create with one idempotency key give one webhook', async () => {
  const { as, receiver } = await subscribe(CREATED);
  const body = { url: receiver.url, events: CREATED };
  const add = (fields, options) =>
    api('POST', '/v1/webhooks', {
      ...as,
      ...options,
      body: { ...body, ...fields },
      headers: { 'idempotency-key': 'k' },
    });
  const answers = [...(await race(8, () => add())), await add()];
  expect([tally(answers), new Set(answers.map(({ text }) => text)).size]).toEqual([{ 201: 9 }, 1]);
  expect((await api('GET', '/v1/webhooks', as)).body.webhooks).toHaveLength(2);
  expect((await add({ tag: 'other' })).body.error).toBe('idempotency_key_reused');
  expect((await add({}, await service.issueKey({ owner: 'another' }))).body.id).not.toBe(answers[0].body.id);

  await api('DELETE', `/v1/webhooks/${answers[0].body.id}`, as);
  expect((await add()).status).toBe(404);
  await service.advance(DAY);
  expect((await add()).status).toBe(201);
});

describe('an endpoint', () => {
  test('that answers 410 is paused at once, and its events are kept for three days', async () => {
    const { as, path, receiver, read, readLog } = await subscribe(CREATED, { answer: 410 });
    await create({ title: 'first' }, as);
    await settle();
    expect(await read()).toMatchObject({ status: 'paused', pause_reason: 'gone' });
    expect(await readLog()).toMatchObject([{ response_status: 410, next_attempt_at: null }]);
    for (const [title, seconds] of [
      ['too old', 2],
      ['kept', 3 * DAY - 1],
    ]) {
      await create({ title }, as);
      await settle();
      await settle(seconds);
    }
    expect(receiver.requests).toHaveLength(1);
    receiver.answer = 200;
    await race(2, () => api('POST', `${path}/resume`, as));
    await settle();
    expect([...new Set(listTitles(receiver))]).toEqual(['first', 'kept']);
  });

  test.each([
    ['seconds', () => '2000'],
    ['a date', () => new Date(service.clock.now() + 2_000_000).toUTCString()],
  ])('that sends Retry-After as %s gets nothing until then', async (_, format) => {
    const answer = (_request, response) => response.writeHead(429, { 'retry-after': format() }).end();
    const { as, receiver } = await subscribe(CREATED, { answer });
    await create({ title: 'first' }, as);
    await settle();
    receiver.answer = 200;
    await create({ title: 'second' }, as);
    await settle(1998);
    expect(receiver.requests).toHaveLength(1);
    await settle(2);
    expect(listTitles(receiver)).toEqual(['first', 'second']);
  });

  test('that recovers gets what is waiting with its first success', async () => {
    const { as, receiver } = await subscribe(CREATED, { answer: 500 });
    await create({ title: 'waiting' }, as);
    await settle();
    await settle(2 * HOUR);
    receiver.answer = 200;
    await create({ title: 'new' }, as);
    await settle();
    expect(listTitles(receiver)).toEqual(['new', 'waiting']);
  });
});
