import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { DeliveryLog } from '../../../lambdas/core/webhooks/delivery-log.js';
import { WebhookHealth } from '../../../lambdas/core/webhooks/health.js';
import { toWebhookKey } from '../../../lambdas/core/webhooks/webhook.js';
import { Dispatcher } from '../../../lambdas/deliver/dispatcher.js';
import { useDatabase } from '../../support/database.js';

const FAST = { status: 200, durationMs: 20 };
const SLOW = { status: 200, durationMs: 3000 };
const TIMEOUT = { error: 'No answer.', timedOut: true, durationMs: 5000 };

const database = useDatabase();
const key = toWebhookKey('wh');
let control, now;

beforeEach(async () => {
  ({ control } = await database.fresh());
  await control.put({ ...key, id: 'wh' });
  now = Date.now();
  jest.spyOn(Date, 'now').mockImplementation(() => now);
});
afterEach(() => jest.restoreAllMocks());

/** Handles one message `seconds` from now. Gives whether it was sent, and the seconds until it is due again. */
async function dispatch(seconds, queue, outcome) {
  now += seconds * 1000;
  const result = { sent: false };
  const dispatcher = new Dispatcher({
    send: async () => ((result.sent = true), typeof outcome === 'function' ? outcome() : outcome),
    requeue: (messages) => messages.forEach(({ dueAt }) => (result.dueIn = (dueAt - now) / 1000)),
    health: new WebhookHealth(control),
    log: new DeliveryLog(control),
  });
  const message = { id: 'm', payload: {}, queuedAt: now, attempts: 0, ...(queue === 'retries' && { dueAt: now }) };
  await dispatcher.dispatch(await control.get(key), [message]);
  return result;
}

test('the queue of first attempts waits for a slow endpoint once, and takes it back when it has been fast', async () => {
  expect(await dispatch(0, 'first', SLOW)).toEqual({ sent: true });
  expect(await dispatch(1, 'first', FAST)).toEqual({ sent: false, dueIn: 0 });
  expect(await dispatch(0, 'retries', FAST)).toEqual({ sent: true });
  expect(await dispatch(900, 'first', FAST)).toEqual({ sent: true });
});

test('an endpoint that times out is skipped for longer each time, up to five minutes, until it answers', async () => {
  expect(await dispatch(0, 'first', TIMEOUT)).toEqual({ sent: true, dueIn: 5 });
  for (const seconds of [10, 10, 20, 40, 80, 160, 300, 300]) {
    expect(await dispatch(seconds - 1, 'retries', TIMEOUT)).toEqual({ sent: false, dueIn: 5 });
    expect(await dispatch(1, 'retries', TIMEOUT)).toEqual({ sent: true, dueIn: 5 });
  }
  expect(await dispatch(3600, 'first', FAST)).toEqual({ sent: false, dueIn: 0 });
  expect(await dispatch(0, 'retries', FAST)).toEqual({ sent: true });
  expect(await dispatch(0, 'first', FAST)).toEqual({ sent: true });
});

test('an attempt that ends after its webhook was deleted leaves nothing in the table', async () => {
  await dispatch(0, 'first', () => control.delete(key).then(() => TIMEOUT));
  expect((await control.scan({})).items).toEqual([]);
});

test('a delivery that cannot be logged is not repeated', async () => {
  jest.spyOn(control, 'update').mockRejectedValue(new Error('throttled'));
  expect(await dispatch(0, 'first', FAST)).toEqual({ sent: true });
});
