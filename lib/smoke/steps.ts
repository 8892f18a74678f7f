import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { lifetimes, PURGE_DELAY_SECONDS } from '../../lambdas/contract/lifetimes.js';
import type { NodeClient } from '../client/node/node-client.js';
import type { HttpResponse } from '../client/transport.js';

/** Seconds that each step may take. */
export const deadlines = {
  cache: 10,
  /** An owner's edit is not purged once the hour's budget is spent, and then shows when the cached copy expires. */
  edit: lifetimes.edge + PURGE_DELAY_SECONDS + 10,
  /** Shorter than the lifetime of the copy that was just cached, so the step passes only if the purge works. */
  takedown: lifetimes.edge - 15,
  /** The aggregator's window is 30 s, and CloudFront's log arrives some seconds late. */
  count: 180,
};

/** How the steps read the time and wait. */
export const systemTimer = {
  now: () => Date.now(),
  sleep: (milliseconds: number, signal: AbortSignal) => sleep(milliseconds, undefined, { signal }),
};

/** A script's visits would be counted as a bot's. */
const BROWSER = 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0';

const describe = ({ status, headers }: HttpResponse): string =>
  `${status}${headers.location ? ` to ${headers.location}` : ''} (x-cache: ${headers['x-cache'] ?? 'none'})`;

/** The steps in one link's life. Each returns a line about what it saw, or throws. No destination is ever requested. */
export class SmokeSteps {
  private readonly id = randomUUID();
  private url = `https://example.com/shortlink-smoke/${this.id}`;
  private code = '';
  private clicks = 0;

  constructor(
    private readonly client: NodeClient,
    private readonly limits: typeof deadlines,
    private readonly signal: AbortSignal,
    private readonly timer: typeof systemTimer,
  ) {}

  async create(): Promise<string> {
    // If this process is killed, the link still expires. A day is long enough not to shorten its cache lifetime.
    const expires_at = new Date(Date.now() + 86_400_000).toISOString();
    const body = { url: this.url, title: 'Smoke test', expires_at };
    const link = await this.client.createLink(body, this.id);
    this.code = link.code;
    const answer = await this.click();
    if (!this.redirects(answer)) throw new Error(`The first click on ${link.code} got ${describe(answer)}.`);
    return `${link.short_url} redirects on its first click`;
  }

  async cache(): Promise<string> {
    const isHit = (answer: HttpResponse): boolean => /^hit/i.test(answer.headers['x-cache'] ?? '');
    await this.clickUntil('a cache hit', this.limits.cache, (answer) => this.redirects(answer) && isHit(answer));
    return 'the edge serves it from its cache';
  }

  async edit(): Promise<string> {
    this.url += '?edited';
    await this.client.editLink(this.code, { url: this.url });
    await this.clickUntil('the new destination', this.limits.edit, (answer) => this.redirects(answer));
    return 'visitors get the new destination';
  }

  async takedown(): Promise<string> {
    await this.cache();
    await this.client.moderateLink(this.code, { state: 'blocked', reason: 'Smoke test' });
    await this.clickUntil('410', this.limits.takedown, (answer) => answer.status === 410);
    return 'the cached redirect is purged, and visitors get 410';
  }

  /** This step is last, so that the clicks of all steps, cache hits included, are counted while the others run. */
  async count(): Promise<string> {
    await this.until(this.limits.count, async () => {
      const stats = await this.client.getStats(this.code);
      const tally = `${stats.total_clicks} clicks are counted, and ${this.clicks} were made`;
      if (stats.total_clicks > this.clicks) throw new Error(`${tally}.`);
      return stats.total_clicks < this.clicks ? tally : undefined;
    });
    return `all ${this.clicks} clicks are counted, each once`;
  }

  async cleanUp(): Promise<string> {
    if (!this.code) return 'no link was made';
    await this.client.eraseLink(this.code);
    if (await this.client.findLink(this.code)) throw new Error(`${this.code} is still there after it was erased.`);
    return `${this.code} is erased`;
  }

  private redirects(answer: HttpResponse): boolean {
    return answer.status === 302 && answer.headers.location === this.url;
  }

  private async click(): Promise<HttpResponse> {
    const answer = await this.client.visit('GET', this.code, { 'user-agent': BROWSER });
    if (answer.status === 302) this.clicks++;
    return answer;
  }

  private clickUntil(wanted: string, seconds: number, test: (answer: HttpResponse) => boolean): Promise<void> {
    return this.until(seconds, async () => {
      const answer = await this.click();
      return test(answer) ? undefined : `visitors get ${describe(answer)}, and not ${wanted}`;
    });
  }

  /** Polls `missing`, which describes what is not right yet, until it returns undefined. */
  private async until(seconds: number, missing: () => Promise<string | undefined>): Promise<void> {
    const deadline = this.timer.now() + seconds * 1000;
    for (let problem = await missing(); problem; problem = await missing()) {
      if (this.timer.now() > deadline) throw new Error(`After ${seconds} s, ${problem}.`);
      await this.timer.sleep(1000, this.signal);
    }
  }
}
