import { focusManager, type Query } from '@tanstack/preact-query';
import { ApiResponseError } from '../../sdk/errors.js';

export const POLL_MS = 15_000;
export const SLOWEST_POLL_MS = 300_000;

/** The wait is this part of the time for which the page has been left alone. */
const SLOWDOWN = 0.1;

/** When the viewer last came to a page, chose something in its address, or came back to the tab. */
let attendedAt = Date.now();
const attend = () => (attendedAt = Date.now());
focusManager.subscribe(attend);
addEventListener('hashchange', attend);

type Polled = { readonly state: Pick<Query['state'], 'error' | 'dataUpdatedAt' | 'errorUpdatedAt'> };

/** Waits are counted from here and not from now, because every change of a `refetchInterval` starts it again. */
export const getAnswerTime = ({ state }: Polled): number => Math.max(state.dataUpdatedAt, state.errorUpdatedAt);

export const willNotPass = (error: Error | null): boolean =>
  error instanceof ApiResponseError && error.status < 500 && error.status !== 429;

/**
 * A `refetchInterval` that slows down from `shortestMs` while the page is left alone, so that a forgotten page costs
 * little. It also polls at midnight, and stops at an error that will not pass.
 */
export function choosePollWait(query: Polled, shortestMs: number): number | false {
  if (willNotPass(query.state.error)) return false;
  const answered = getAnswerTime(query);
  const untilMidnight = new Date(answered).setHours(24, 0, 0, 0) - answered;
  return Math.min(Math.max(shortestMs, (answered - attendedAt) * SLOWDOWN), SLOWEST_POLL_MS, untilMidnight);
}
