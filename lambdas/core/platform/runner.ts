// Runs work that is too long for one invocation: a job, a blocklist pass, the removal of leftovers, or an erasure.
// One item holds the work's cursor and a lease. A queue message takes the lease, does a few steps, and queues the rest.
import { functions } from '../../contract/functions.js';
import type { Turn } from '../../contract/messages.js';
import { expr } from './expression.js';
import { retryBriefly } from './retry.js';
import type { ItemKey, Table } from './table.js';
import { logger } from './telemetry.js';
import { withTimeout } from './timeout.js';
import { randomToken } from './tokens.js';

/** A step ends sooner than a request, so it can rely on every claim and cache that allows for the API's timeout. */
const STEP_MS = (functions.api.timeoutSeconds - 4) * 1000;
/** The rest is for a write that is still on its way. */
const LEASE_MS = STEP_MS + 6000;
const MAX_BACKOFF_SECONDS = 300;
/** SQS's longest delay. */
export const MAX_DELAY_SECONDS = 900;

export interface Lease {
  /** Random for each step. */
  readonly holder?: string;
  readonly held_until?: number;
  /** The holder of the latest step that reached its end. */
  readonly saved_by?: string;
  /** The latest message that was queued to wait for a holder. */
  readonly waiter?: Pick<Turn, 'waitsFor' | 'wait'>;
}

export interface Step<State> {
  /** The attributes to store in the item. An undefined one is removed. */
  readonly save?: Partial<State>;
  /** `done`, `more`, or the seconds until the next step. */
  readonly next: 'done' | 'more' | number;
}

export interface Task<State> {
  /** Of the item in the control table. Without that item, there is nothing to do. */
  readonly key: ItemKey;
  /** @param isRepeat The step before was cut off, so its work may be half done. */
  step(state: State, isRepeat: boolean): Promise<Step<State>>;
  /** Whether this message may start another step. */
  hasTime(): boolean;
  requeue(turn: Turn, delaySeconds: number): Promise<void>;
  /** How often in a row a step may fail before the task is given up. */
  readonly maxFailures: number;
  /** Throws, or notes in the item that the next step must wind the task up. */
  giveUp(error: unknown): Promise<void>;
}

const requeue = <State>(task: Task<State>, turn: Turn, delaySeconds: number): Promise<void> =>
  retryBriefly(() => task.requeue(turn, delaySeconds));

/** The item as it was, or undefined if it is gone or another step is at work. */
function takeLease<State>(control: Table, key: ItemKey, holder: string, after = holder) {
  const now = Date.now();
  // The SDK may retry an update that succeeded, so the lease can be our own.
  const isFree = expr`attribute_not_exists(holder) OR holder IN (${holder}, ${after}) OR held_until < ${now}`;
  return control.update<State & Lease>(key, expr`SET holder = ${holder}, held_until = ${now + LEASE_MS}`, {
    when: expr`attribute_exists(pk) AND (${isFree})`,
    returns: 'ALL_OLD',
  });
}

/**
 * The step that holds the lease may have read the item before this message's request was stored, or may have crashed.
 * So a message waits for it. Any later step sees the request and has a message of its own, so then the wait can end.
 * One waiting message is enough. If each copy of it waited again, repeated deliveries would multiply and fill the queue.
 */
async function waitForLease<State>(control: Table, task: Task<State>, turn: Turn): Promise<void> {
  const lease = await control.get<Lease>(task.key);
  if (!lease || (turn.waitsFor !== undefined && turn.waitsFor !== lease.holder)) return;
  const { holder, held_until = 0, waiter } = lease;
  const latest = (waiter?.waitsFor === holder && waiter?.wait) || 0;
  // A message that failed has lost its number, and may have been the latest.
  if (latest > (turn.wait ?? 0) && !turn.failures) return;

  const next = { waitsFor: holder, wait: Math.max(latest, turn.wait ?? 0) + 1 };
  // Most steps are short. The wait for a long one doubles each time, and ends with the lease.
  const leftSeconds = Math.ceil((held_until - Date.now()) / 1000);
  await requeue(task, next, Math.max(Math.min(2 ** next.wait, leftSeconds), 1));
  await control
    .setAttributes(task.key, { waiter: next }, expr`attribute_exists(pk)`)
    .catch((error: unknown) => logger.warn('A waiting message was not noted', { task: task.key, error }));
}

/** Does what one message asks for. No two steps of a task run at once, however often a message is delivered. */
export async function runTurn<State>(control: Table, task: Task<State>, turn: Turn): Promise<void> {
  let { after, failures = 0 } = turn;
  try {
    do {
      const holder = randomToken();
      // A failed attempt may have taken the lease, and nobody else could then use it until it ends.
      const state = await retryBriefly(() => takeLease<State>(control, task.key, holder, after));
      if (!state) {
        await waitForLease(control, task, turn);
        return;
      }
      after = holder;
      const { save, next } = await withTimeout(STEP_MS, () => task.step(state, state.holder !== state.saved_by));
      const lease = { saved_by: holder, ...(next !== 'more' && { held_until: 0 }) };
      const isSaved = await retryBriefly(() =>
        control.setAttributes(task.key, { ...save, ...lease }, expr`holder = ${holder}`),
      );
      failures = 0;
      if (!isSaved || next === 'done') return;
      if (next !== 'more') {
        await requeue(task, { after }, Math.min(Math.ceil(next), MAX_DELAY_SECONDS));
        return;
      }
    } while (task.hasTime());
    await requeue(task, { after }, 0);
  } catch (error) {
    if (failures >= task.maxFailures) return task.giveUp(error).then(() => requeue(task, { after }, 0));
    logger.warn('A step failed, and will be retried', { task: task.key, failures, error });
    await requeue(task, { after, failures: failures + 1 }, Math.min(2 ** failures, MAX_BACKOFF_SECONDS));
  }
}
