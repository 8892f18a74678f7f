import { destinations } from '../../contract/destinations.js';
import { leadsAnywhere, type Link } from '../links/link.js';
import { applyBlocklist, scanLinks, type SweepDependencies } from './blocklist-sweep.js';
import { checkBlocklist, hasFinalRuling, isBlocklisted, recordThreats, type Threat } from './threats.js';
import type { Verdict, WebRisk } from './web-risk.js';

const CURSOR_KEY = { pk: 'rescan', sk: 'cursor' };
const CONCURRENCY = 10;

interface Cursor {
  readonly after?: string;
  readonly unfinished?: true;
}

interface Dependencies extends SweepDependencies {
  readonly webRisk: Pick<WebRisk, 'trusts' | 'lookUp'> | undefined;
}

/** Takes links that have at most `urls` destinations together from the start of `page`, but at least one link. */
function takeGroup(page: Link[], urls: number): Link[] {
  let total = 0;
  const end = page.findIndex((link) => (total += destinations(link).length) > urls);
  return page.splice(0, end < 0 ? page.length : Math.max(end, 1));
}

/** The scheduled rescan: a site can turn harmful, or be cleaned, long after its link was made. */
export class ScheduledRescan {
  constructor(private readonly dependencies: Dependencies) {}

  /** Continues from where the last run stopped, until the end of the table or until the lookups or the time run out. */
  async run(lookups: number, hasTime: () => boolean): Promise<void> {
    const { control, table, blocklist } = this.dependencies;
    let budget = lookups;
    const cursor = await control.get<Cursor>(CURSOR_KEY);
    let after = cursor?.after;
    // A run that failed may have blocked a link of its last page, and not queued the purge.
    let repeated = cursor?.unfinished;
    let shouldContinue = true;
    for await (const { page, next } of scanLinks(table, after)) {
      await control.put({ ...CURSOR_KEY, after, unfinished: true });
      await applyBlocklist(this.dependencies, page, repeated);
      repeated = undefined;
      const domains = await blocklist.currentDomains();
      while (shouldContinue && page.length > 0) {
        const group = takeGroup(page, Math.min(CONCURRENCY, budget));
        const verdicts = (
          await Promise.all(
            group.map((link) => this.check({ ...link, threat: checkBlocklist(link, domains) }, domains)),
          )
        ).flat();
        budget -= verdicts.length;
        after = group.at(-1)?.code;
        const webRiskDown = verdicts.length > 1 && verdicts.every((verdict) => verdict === 'unknown');
        shouldContinue = budget > 0 && !webRiskDown && hasTime();
      }
      if (page.length === 0) after = next;
      if (!shouldContinue || !hasTime()) break;
    }
    await control.put({ ...CURSOR_KEY, after });
  }

  /** Returns the verdict of each paid lookup. */
  private async check(link: Link, domains: ReadonlySet<string>): Promise<Verdict[]> {
    const verdicts = await this.lookUp(link, domains);
    if (verdicts.includes('harmful')) await this.record(link, 'web_risk');
    else if (link.threat === 'web_risk' && verdicts.length > 0 && !verdicts.includes('unknown')) {
      // Its domain may have been blocked during the lookup.
      const latest = await this.dependencies.blocklist.currentDomains();
      await this.record(link, checkBlocklist({ ...link, threat: undefined }, latest));
    }
    return verdicts;
  }

  private async record(checked: Link, threat: Threat): Promise<void> {
    if (threat === checked.threat) return;
    await applyBlocklist(this.dependencies, await recordThreats(this.dependencies, [{ checked, threat }]));
  }

  /** Asks Web Risk only where its verdict could change what visitors get. */
  private async lookUp(link: Link, domains: ReadonlySet<string>): Promise<Verdict[]> {
    const { webRisk } = this.dependencies;
    if (
      !webRisk ||
      isBlocklisted(link, domains) ||
      hasFinalRuling(link) ||
      !leadsAnywhere({ ...link, threat: undefined })
    )
      return [];
    const untrusted = destinations(link).filter((url) => !webRisk.trusts(url));
    return Promise.all(untrusted.map((url) => webRisk.lookUp(url, 'bulk')));
  }
}
