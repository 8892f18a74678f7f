import { setTimeout as sleep } from 'node:timers/promises';

/** How the steps read the time and wait. */
export const systemTimer = {
  now: () => Date.now(),
  sleep: (milliseconds: number, signal: AbortSignal) => sleep(milliseconds, undefined, { signal }),
};

export class Poller {
  constructor(
    private readonly timer: typeof systemTimer,
    private readonly signal: AbortSignal,
  ) {}

  /** Polls `missing`, which describes what is not right yet, until it returns undefined. */
  async until(seconds: number, missing: () => Promise<string | undefined>, everySeconds = 1): Promise<void> {
    const deadline = this.timer.now() + seconds * 1000;
    for (let problem = await missing(); problem; problem = await missing()) {
      if (this.timer.now() > deadline) throw new Error(`After ${seconds} s, ${problem}.`);
      await this.timer.sleep(everySeconds * 1000, this.signal);
    }
  }
}
