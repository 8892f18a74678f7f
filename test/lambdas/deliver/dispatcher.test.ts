import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { DeliveryLog } from '../../../lambdas/core/webhooks/delivery-log.js';
import { WebhookHealth } from '../../../lambdas/core/webhooks/health.js';
import { toWebhookKey } from '../../../lambdas/core/webhooks/webhook.js';
import { Backlog } from '../../../lambdas/deliver/backlog.js';
import { Dispatcher } from '../../../lambdas/deliver/dispatcher.js';
import { useDatabase } from '../../support/database.js';

const FAST = { status: 200, durationMs: 20 };
const SLOW = { status: 200, durationMs: 3000 };
const GONE = { status: 410, error: 'Gone.', durationMs: 20 };
const TIMEOUT = { error: 'No answer.', timedOut: true, durationMs: 5000 };

const database = useDatabase();
const key = toWebhookKey('wh');
let control, now;

beforeEach(async () => {
  ({ control } = await database.fresh());
  await control.put({ ...key, id: 'wh', url: 'old' });
  now = Date.now();
  jest.spyOn(Date, 'now').mockImplementation(() => now);
});
afterEach(() => jest.restoreAllMocks());

/** Handles one message `seconds` from now. Gives whether it was sent, and the seconds until it is due again. */
async function dispatch(seconds, queue, outcome, { isRedelivery, fields } = {}) {
  now += seconds * 1000;
  const result = { sent: false };
  function requeue(messages) {
    for (const { job, dueAt } of messages) {
      Object.assign(result, job === 'release' ? { released: true } : { dueIn: (dueAt - now) / 1000 });
    }
  }
  const dispatcher = new Dispatcher({
    read: () => control.get(key),
    send: async () => ((result.sent = true), typeof outcome === 'function' ? outcome() : outcome),
    requeue,
    backlog: new Backlog(control, requeue),
    health: new WebhookHealth(control),
    log: new DeliveryLog(control),
  });
  const message = { id: 'm', webhookId: 'wh', payload: {}, queuedAt: now, attempts: 0, ...fields };
  if (queue === 'retries') message.dueAt = now;
  await dispatcher.dispatch(await control.get(key), [message], isRedelivery);
  return result;
}

const change = (attributes) => control.setAttributes(key, attributes);
const listBacklog = async () => (await control.scan({})).items.filter(({ pk }) => pk === 'backlog#wh');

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
  expect(await dispatch(0, 'retries', FAST)).toEqual({ sent: true, released: true });
  expect(await dispatch(0, 'first', FAST)).toEqual({ sent: true });
});

test('an attempt that ends after its webhook was deleted does not bring it back', async () => {
  await dispatch(0, 'first', () => control.delete(key).then(() => TIMEOUT));
  expect((await control.scan({})).items).toEqual(await listBacklog());
});

test('a delivery that cannot be logged is not repeated', async () => {
  jest.spyOn(control, 'update').mockRejectedValue(new Error('throttled'));
  expect(await dispatch(0, 'first', FAST)).toEqual({ sent: true });
});

test.each([GONE, TIMEOUT])(
  '%j from a URL that has just been replaced holds nothing against the new one',
  async (outcome) => {
    const repair = () => change({ url: 'new', resumed_at: now }).then(() => outcome);
    expect(await dispatch(0, 'first', repair, { fields: { failedAt: now - 86_400_000 } })).toMatchObject({
      released: true,
    });
    const { failing_since, paused_at, skip_until } = await control.get(key);
    expect([failing_since, paused_at, skip_until, (await listBacklog()).length]).toEqual([
      undefined,
      undefined,
      undefined,
      1,
    ]);
  },
);

test('a message that is held just after a resume has released the others is released too', async () => {
  await change({ paused_at: now });
  const { put } = control;
  jest.spyOn(control, 'put').mockImplementationOnce(async (item) => {
    await change({ paused_at: undefined, resumed_at: now });
    return put.call(control, item);
  });
  expect(await dispatch(0, 'first', FAST)).toEqual({ sent: false, released: true });
});

test('a redelivery asks for the release that its first delivery may have missed, and leaves no copy', async () => {
  await change({ paused_at: now });
  await dispatch(0, 'first', FAST);
  await change({ paused_at: undefined, resumed_at: now });
  expect(await dispatch(0, 'first', FAST, { isRedelivery: true })).toEqual({ sent: true, released: true });
  expect(await listBacklog()).toEqual([]);
});

test('a success soon after a failure does not send the whole backlog, nor end the pause of a revocation', async () => {
  await dispatch(0, 'first', { error: 'Busy.', durationMs: 1 });
  expect(await dispatch(59, 'first', FAST)).toEqual({ sent: true });
  await dispatch(0, 'first', { error: 'Busy.', durationMs: 1 });
  await dispatch(60, 'first', () => change({ revoked_at: now, paused_at: 1 }).then(() => FAST));
  expect(await control.get(key)).toMatchObject({ paused_at: 1 });
});

test('a release reaches every page of the backlog, and cancels the retries before it', async () => {
  const jobs = [];
  const backlog = new Backlog(control, async (messages) => jobs.push(...messages));
  const toMessage = (_, at) => ({ id: `m${at}`, webhookId: 'wh', queuedAt: now + at, attempts: 1, dueAt: now + 5000 });
  await backlog.hold(Array.from({ length: 201 }, toMessage));
  const [earlier] = jobs.splice(0);
  expect((await backlog.load(earlier)).id).toBe('m0');
  await backlog.release({ webhook: 'wh' });
  await backlog.release(jobs.pop());
  const loaded = await Promise.all(jobs.map((job) => backlog.load(job)));
  expect(loaded.map(({ id }) => id)).toEqual(Array.from({ length: 201 }, (_, at) => `m${at}`));
  expect(await backlog.load(earlier)).toBeUndefined();
});
