import { useEffect, useMemo, useRef, type Inputs } from 'preact/hooks';
import { useReturn } from './use-load.js';

export const SLOWEST_POLL_MS = 300_000;

/** The wait is this part of the time for which the page has been left alone. */
const SLOWDOWN = 0.1;

interface Polling {
  /** The shortest wait. Undefined turns polling off. */
  readonly intervalMs: number | undefined;
  /** While a request is under way, no other is started. */
  readonly pending: boolean;
  readonly poll: () => void;
}

function timeUntilMidnight(): number {
  return new Date().setHours(24, 0, 0, 0) - Date.now();
}

/**
 * Polls while the tab is visible, and at midnight. It slows down until `inputs` change or the viewer comes back to the
 * tab, so that a forgotten page costs little.
 */
export function usePolling({ intervalMs, pending, poll }: Polling, inputs: Inputs): void {
  const watched = useMemo(() => ({ since: Date.now() }), inputs);
  useReturn(() => (watched.since = Date.now()));
  const latest = useRef(poll);
  latest.current = poll;

  useEffect(() => {
    if (pending || intervalMs === undefined) return undefined;
    const slowed = Math.max(intervalMs, (Date.now() - watched.since) * SLOWDOWN);
    // A hidden tab stops here. Its data is reloaded on return, which starts the next wait.
    const timer = setTimeout(
      () => {
        if (!document.hidden) latest.current();
      },
      Math.min(slowed, SLOWEST_POLL_MS, timeUntilMidnight()),
    );
    return () => clearTimeout(timer);
  }, [pending, intervalMs, watched]);
}
