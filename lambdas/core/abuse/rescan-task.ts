import type { RescanWork, Turn } from '../../contract/messages.js';
import { runTurn, type Task } from '../platform/runner.js';
import type { AbuseStores } from './stores.js';

/** With the runner's growing delays, half a minute passes before an error raises the alarm. */
const MAX_FAILURES = 5;

/** A message's turn in the rescan function. */
export interface Delivery extends Turn {
  readonly hasTime: () => boolean;
}

/** Runs work on the rescan's own queue, where no job can hold it up. */
export function runRescanTask<State>(
  { control, rescans }: AbuseStores,
  work: RescanWork,
  task: Pick<Task<State>, 'key' | 'step'>,
  delivery: Delivery,
): Promise<void> {
  const requeue = (turn: Turn, delaySeconds: number) => rescans.send({ ...work, ...turn }, delaySeconds);
  // The queue then delivers the message again, and at last moves it to the dead letters.
  const giveUp = (error: unknown) => Promise.reject(error as Error);
  return runTurn(control, { ...task, hasTime: delivery.hasTime, requeue, maxFailures: MAX_FAILURES, giveUp }, delivery);
}
