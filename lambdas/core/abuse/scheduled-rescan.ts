import { isLive, type Link } from '../links/link.js';
import type { Table } from '../platform/table.js';
import { scanLinks, type SweepDependencies } from './blocklist-sweep.js';
import { findCoveringDomain } from './domains.js';
import { checkBlocklist, hasFinalRuling, recordThreat } from './threats.js';
import type { Verdict, WebRisk } from './web-risk.js';

const CURSOR_KEY = { pk: 'rescan', sk: 'cursor' };
const CONCURRENCY = 10;

interface Dependencies extends SweepDependencies {
  readonly control: Table;
  readonly webRisk: Pick<WebRisk, 'trusts' | 'lookUp'> | undefined;
}

/** The scheduled rescan: a site can turn harmful, or be cleaned, long after its link was made. */
export class ScheduledRescan {
  constructor(private readonly dependencies: Dependencies) {}

  /** Goes on from where the last run stopped, until the table, the paid lookups or the time run out. */
  async run(lookups: number, hasTime: () => boolean): Promise<void> {
    const { control, table, blocklist } = this.dependencies;
    let budget = lookups;
    let after = (await control.get<{ after?: string }>(CURSOR_KEY))?.after;
    let hasBudget = true;
    do {
      const [domains, { page, next }] = await Promise.all([blocklist.domains(), scanLinks(table, after)]);
      while (hasBudget && page.length > 0) {
        const group = page.splice(0, Math.min(CONCURRENCY, budget));
        const verdicts = (await Promise.all(group.map((link) => this.check(link, domains)))).flat();
        budget -= verdicts.length;
        after = group.at(-1)?.code;
        const webRiskDown = verdicts.length > 1 && verdicts.every((verdict) => verdict === 'unknown');
        hasBudget = budget > 0 && !webRiskDown && hasTime();
      }
      if (page.length === 0) after = next;
      await control.put({ ...CURSOR_KEY, after });
    } while (hasBudget && after !== undefined && hasTime());
  }

  /** Gives the verdict if a lookup was paid for. */
  private async check(link: Link, domains: ReadonlySet<string>): Promise<Verdict[]> {
    const { webRisk, links, purges } = this.dependencies;
    const listed = findCoveringDomain(domains, link.url) !== undefined;
    const worthAsking = !listed && !hasFinalRuling(link) && isLive({ ...link, threat: undefined });
    const verdict = worthAsking && webRisk?.trusts(link.url) === false ? await webRisk.lookUp(link.url) : undefined;

    let threat = checkBlocklist(link, domains);
    if (verdict === 'harmful') threat = 'web_risk';
    if (verdict === 'clean') threat = undefined;
    if (threat !== link.threat && (await recordThreat(links, link, threat)) && threat) {
      await purges.request([link.code], { takedown: true });
    }
    return verdict ? [verdict] : [];
  }
}
