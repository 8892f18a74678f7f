import { beforeEach, expect, jest, test } from '@jest/globals';
import { announceClicks } from '../../../../lambdas/core/webhooks/click-events.js';
import { Subscriptions } from '../../../../lambdas/core/webhooks/subscriptions.js';
import { useDatabase } from '../../../support/database.js';
import { times } from '../clicks/fixtures.js';

const database = useDatabase();
let subscriptions;
beforeEach(async () => void (subscriptions = new Subscriptions((await database.fresh()).control)));

function subscribe(id, fields) {
  const subscription = { id, owner: 'ann', events: ['link.clicked'], ...fields };
  return subscriptions.set(subscription, async () => subscription);
}
const click = (id, fields) => ({ id, owner: 'ann', tags: [], bot: false, ...fields });
const listIds = ({ payload }) => payload.data.clicks.map(({ id }) => id);

async function announce(listEvents) {
  const queued = [];
  await announceClicks({ subscriptions, enqueue: (messages) => queued.push(...messages) }, { listEvents });
  return queued;
}

test('the events are not made unless some webhook wants clicks', async () => {
  const listEvents = jest.fn(() => []);
  await subscribe('links', { events: ['link.created'] });
  await announce(listEvents);
  expect(listEvents).not.toHaveBeenCalled();
  await subscribe('clicks');
  expect(await announce(listEvents)).toEqual([]);
  expect(listEvents).toHaveBeenCalled();
});

test.each([0, 150])("each webhook gets its owner's people with its tag, beside %d other owners", async (others) => {
  for (let index = 0; index < others; index++)
    await subscribe('other', { owner: `a${index}`, events: ['link.deleted'] });
  await subscribe('all');
  await subscribe('tagged', { tag: 'ÉTÉ' });
  await subscribe('bob', { owner: 'bob' });
  const clicks = [
    click(1),
    click(2, { tags: ['e\u0301te\u0301'] }),
    click(3, { bot: true }),
    click(4, { owner: null }),
  ];
  const messages = await announce(() => [...clicks, click(5, { owner: 'bob' }), click(6, { owner: 'Ann' })]);
  expect(Object.fromEntries(messages.map((one) => [one.webhookId, listIds(one)]))).toEqual({
    all: [1, 2],
    tagged: [2],
    bob: [5],
  });
});

test('a message has 100 clicks, or fewer if they are large, and the same id if its batch comes again', async () => {
  await subscribe('all');
  const plain = () => times(250, (id) => click(id));
  const [first, again] = [await announce(plain), await announce(plain)];
  expect(first.map((message) => listIds(message).length)).toEqual([100, 100, 50]);
  expect(new Set([...first, ...again].map(({ id }) => id)).size).toBe(3);

  const tags = times(20, () => '\u0001'.repeat(50));
  const large = await announce(() => times(100, (id) => click(id, { tags })));
  expect(large.flatMap(listIds)).toEqual(times(100, (id) => id));
  expect(Math.max(...large.map((message) => Buffer.byteLength(JSON.stringify(message))))).toBeLessThan(256 * 1024);
});
