import type { LocatedUrl } from '../../contract/destinations.js';
import { unavailable } from '../platform/api-error.js';
import { fieldError, type Fault } from '../platform/field-error.js';
import type { Blocklist } from './blocklist.js';
import type { LookupKind } from './lookup-pace.js';
import type { WebRisk } from './web-risk.js';

/** Keeps harmful destinations out of new and edited links. */
export class Screening {
  constructor(
    private readonly blocklist: Blocklist,
    private readonly webRisk: WebRisk | undefined,
    private readonly webRiskRequired: boolean,
  ) {}

  /** Costs nothing. */
  async checkBlocklist(urls: readonly LocatedUrl[]): Promise<void> {
    const faults: Fault[] = [];
    for (const { url, path } of urls) {
      const domain = await this.blocklist.findListedDomain(url);
      if (domain === undefined) continue;
      const message = `${domain} is on this service's blocklist, so no link can lead there.`;
      faults.push({ path, code: 'blocked_url', message });
    }
    if (faults.length > 0) throw fieldError('blocked_url', faults);
  }

  /** Each lookup is paid for, so charge the caller's rate limit first. */
  async checkWebRisk(urls: readonly LocatedUrl[], kind: LookupKind): Promise<void> {
    const paid = this.findPaid(urls);
    const verdicts = await Promise.all(paid.map(async (url) => this.webRisk?.lookUp(url, kind)));
    const message = 'Google Web Risk lists this URL as likely harmful.';
    const faults = urls
      .filter(({ url }) => verdicts[paid.indexOf(url)] === 'harmful')
      .map(({ path }): Fault => ({ path, code: 'blocked_url', message }));
    if (faults.length > 0) throw fieldError('blocked_url', faults);
    if (verdicts.includes('unknown') && this.webRiskRequired) {
      throw unavailable('The URL could not be checked for threats. Try again shortly.');
    }
  }

  /** Both checks. An edit is charged only if it buys a lookup. */
  async checkEdit(
    urls: readonly LocatedUrl[],
    charge: () => Promise<void>,
    kind: LookupKind = 'single',
  ): Promise<void> {
    await this.checkBlocklist(urls);
    if (this.findPaid(urls).length > 0) await charge();
    await this.checkWebRisk(urls, kind);
  }

  private findPaid(urls: readonly LocatedUrl[]): string[] {
    return [...new Set(urls.map(({ url }) => url))].filter((url) => this.webRisk?.trusts(url) === false);
  }
}
