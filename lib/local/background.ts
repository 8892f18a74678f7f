import { setTimeout as sleep } from 'node:timers/promises';
import type { Clock } from './clock.js';
import type { KeyValueStore } from './data-folder.js';

/** Takes one line of output from a function or from a part of the stack. */
export type Log = (source: string, line: string) => void;

/** Writes a failure in the form that the functions' logger uses. */
export function logFailure(log: Log, source: string, error: unknown): void {
  const message = (error as Partial<Error> | undefined)?.message ?? String(error);
  log(source, JSON.stringify({ level: 'ERROR', message, timestamp: new Date() }));
}

/** Waits until `holds`, but for at most `timeoutMs`. False if the time ran out. */
export async function until(holds: () => boolean | Promise<boolean>, timeoutMs: number): Promise<boolean> {
  const deadline = Date.now() + timeoutMs;
  while (!(await holds())) {
    if (Date.now() > deadline) return false;
    await sleep(10);
  }
  return true;
}

/** Waits for `work`, but for at most `timeoutMs`. False if the time ran out. */
export const endsWithin = (work: Promise<unknown>, timeoutMs: number): Promise<boolean> =>
  Promise.race([work.then(() => true), sleep(timeoutMs, false, { ref: false })]);

const RETRY_MS = 1000;

/** How long a stop waits for the steps that are under way. */
const STOP_MS = 2000;

interface Loop {
  /** Steps it now, until it fails or asks for a pause. */
  readonly catchUp: () => Promise<void>;
  /** Ends its pause. If a step is under way, no pause follows that step. */
  readonly wake: () => void;
}

/** The stack's loops, which all end together. */
export class Background {
  private isStopped = false;
  private readonly loops: Loop[] = [];

  constructor(
    private readonly log: Log,
    private readonly clock: Clock,
  ) {}

  /** Runs `step` repeatedly, each time after the milliseconds that it returned. A failure is logged and retried. */
  repeat(source: string, step: () => Promise<number>): Loop {
    const failed = (error: unknown) => {
      if (!this.isStopped) logFailure(this.log, source, error);
      return RETRY_MS;
    };
    // Chained, so that a step for `catchUp` never overlaps the loop's own.
    let latest = Promise.resolve(0);
    const runStep = () => (latest = latest.then(() => (this.isStopped ? RETRY_MS : step().catch(failed))));
    let waking: AbortController;
    void (async () => {
      while (!this.isStopped) {
        const { signal } = (waking = new AbortController());
        await sleep(await runStep(), undefined, { signal }).catch(() => undefined);
      }
    })();
    const catchUp = async () => {
      while ((await runStep()) === 0);
    };
    const loop = { catchUp, wake: () => waking.abort() };
    this.loops.push(loop);
    return loop;
  }

  /** Does the work that is due, without waiting for the next poll. */
  async catchUp(): Promise<void> {
    await Promise.all(this.loops.map(({ catchUp }) => catchUp()));
  }

  /** Runs `job` at an interval that is counted across restarts. */
  schedule(source: string, seconds: number, lastRuns: KeyValueStore<number>, job: () => Promise<unknown>): void {
    this.repeat(source, async () => {
      const last = await lastRuns.get(source);
      const wait = (last ?? 0) + seconds * 1000 - this.clock.now();
      // Timers stand still while a laptop sleeps, so the clock is read every minute.
      if (wait > 0) return Math.min(wait, 60_000);
      await lastRuns.put(source, this.clock.now());
      if (last !== undefined) await job();
      return 0;
    });
  }

  /** Lets the steps under way finish, so that after a restart their messages need not wait to be delivered again. */
  async stop(): Promise<void> {
    this.isStopped = true;
    for (const { wake } of this.loops) wake();
    await endsWithin(this.catchUp(), STOP_MS);
  }
}
