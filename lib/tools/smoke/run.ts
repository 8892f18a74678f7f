import { setTimeout as sleep } from 'node:timers/promises';
import { ACCESS_CACHE_SECONDS, lifetimes, PURGE_DELAY_SECONDS } from '../../../lambdas/contract/lifetimes.js';
import type { Terminal } from '../../clients/cli/terminal/terminal.js';
import type { NodeClient } from '../../clients/sdk/node/node-client.js';
import { TestLink } from './test-link.js';

/** Seconds that each step may take. */
const deadlines = {
  cache: 10,
  /** Once the hour's budget is spent, an owner's edit waits for the next minute's wildcard. */
  edit: lifetimes.edge + PURGE_DELAY_SECONDS + 10,
  /** Shorter than the default lifetime of the copy that was just cached, so that only a purge can pass the step. */
  takedown: lifetimes.edge - 15,
  /** Time for a step that failed once to be delivered again. */
  job: 90,
  dax: 60,
  revoke: ACCESS_CACHE_SECONDS + 10,
  /** The aggregator's window is 30 s, and CloudFront's log arrives some seconds late. */
  count: 180,
};

const systemTimer = {
  now: () => Date.now(),
  sleep: (milliseconds: number, signal?: AbortSignal) => sleep(milliseconds, undefined, { signal }),
};

export interface SmokeOptions {
  readonly limits?: Partial<typeof deadlines>;
  /** Ends the test early. It still cleans up. */
  readonly signal?: AbortSignal;
  /** How the steps read the time and wait. */
  readonly timer?: typeof systemTimer;
}

/** What every step is given. It notes what they make, so that all is counted and removed whichever step made it. */
export class Run {
  readonly limits: typeof deadlines;
  readonly links: TestLink[] = [];
  unrevokedKeyId?: string;

  constructor(
    readonly terminal: Terminal,
    readonly client: NodeClient,
    private readonly options: SmokeOptions,
  ) {
    this.limits = { ...deadlines, ...options.limits };
  }

  /** It is not created yet. */
  addLink(): TestLink {
    const link = new TestLink(this.client);
    this.links.push(link);
    return link;
  }

  /** Polls `missing`, which describes what is not right yet, until it returns undefined. */
  async until(seconds: number, missing: () => Promise<string | undefined>, everySeconds = 1): Promise<void> {
    const { timer = systemTimer, signal } = this.options;
    const deadline = timer.now() + seconds * 1000;
    for (let problem = await missing(); problem; problem = await missing()) {
      if (timer.now() > deadline) throw new Error(`After ${seconds} s, ${problem}.`);
      await timer.sleep(everySeconds * 1000, signal);
    }
  }
}
