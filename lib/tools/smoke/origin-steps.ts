import { LINK_SOURCE_HEADER, type LinkSource } from '../../../lambdas/contract/link-source.js';
import { describeAnswer, type TestLink } from './test-link.js';
import type { StepContext } from './test-links.js';

/** Browsers send these characters unencoded, and API Gateway's REST APIs refuse them. */
export const AWKWARD_QUERY = 'a=b|c&d={e}&f=100%';

const DAX_READS = 3;
/** Long enough for the function's own copy to expire, and for whatever a freeze cut short to time out. */
const DAX_PAUSE_SECONDS = 6;

/** Steps on a path with a stray slash. The edge never caches it, so each click reaches the redirect function. */
export class OriginSteps {
  private readonly link: TestLink;

  constructor(private readonly context: StepContext) {
    this.link = context.links.add();
  }

  async query(): Promise<string> {
    await this.createOnce();
    await this.link.expectRedirect(`${this.link.url}?${AWKWARD_QUERY}`, `${this.link.path}/?${AWKWARD_QUERY}`);
    return `?${AWKWARD_QUERY} reaches the destination unchanged`;
  }

  /** Redirects work without DAX, so nothing else would show a cluster that is never read. */
  async dax(): Promise<string> {
    await this.createOnce();
    const sources: LinkSource[] = [];
    const missing = async () => {
      sources.push(await this.readSource());
      const reads = sources.filter((source) => source === 'dax').length;
      if (reads === DAX_READS || sources.includes('table') || sources.includes('replica')) return undefined;
      const seen = [...new Set(sources)].join(', ');
      return `DAX answered ${reads} of ${sources.length} clicks (${seen}). See DaxUnused in docs/runbook.md`;
    };
    await this.context.poller.until(this.context.limits.dax, missing, DAX_PAUSE_SECONDS);
    if (sources.includes('replica')) return 'not checked: a replica, which has no DAX, is nearer than the home region';
    return sources.includes('table') ? 'this deployment has no DAX' : `DAX answers clicks ${DAX_PAUSE_SECONDS} s apart`;
  }

  private async createOnce(): Promise<void> {
    if (!this.link.id) await this.link.create({ forward_query: true });
  }

  private async readSource(): Promise<LinkSource> {
    const answer = await this.link.click(`${this.link.path}/`);
    const source = answer.headers[LINK_SOURCE_HEADER];
    if (!source) throw new Error(`A click got ${describeAnswer(answer)}, without ${LINK_SOURCE_HEADER}.`);
    return source as LinkSource;
  }
}
