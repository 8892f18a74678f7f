import { AsyncLocalStorage } from 'node:async_hooks';
import { runJobTurn } from '../../lambdas/core/jobs/worker.js';

/**
 * The jobs queue and its worker, in the test's own process. It delivers each message that has no delay by itself, one
 * at a time, unless it is paused. A message with a delay stays in `messages` until the test calls `drain` with that delay.
 */
export function createJobQueue(getWorker) {
  const messages = [];
  let isPaused = false;
  let running = Promise.resolve();

  // The worker must not inherit the deadline of the request that queued its message.
  const runOutsideRequest = AsyncLocalStorage.snapshot();
  const deliver = (message) => runOutsideRequest(runJobTurn, getWorker(), message);

  async function deliverDue(seconds, isWanted = () => true) {
    for (let at; isWanted() && (at = messages.findIndex(({ delay }) => delay <= seconds)) >= 0;) {
      await deliver(messages.splice(at, 1)[0]);
    }
  }

  return {
    messages,
    deliver,
    async send(message, delay = 0) {
      messages.push({ ...message, delay });
      running = running.then(() => deliverDue(0, () => !isPaused));
    },
    pause: () => void (isPaused = true),
    /** Ends a pause, and delivers messages until none is left whose delay is at most `seconds`. */
    drain(seconds = 0) {
      isPaused = false;
      return (running = running.then(() => deliverDue(seconds)));
    },
    /** Resolves when no delivery is under way. */
    async settle() {
      for (let last; last !== running;) await (last = running);
    },
  };
}
