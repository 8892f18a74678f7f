import { ApiError, unavailable } from '../platform/api-error.js';
import type { Blocklist } from './blocklist.js';
import type { WebRisk } from './web-risk.js';

/** Keeps harmful destinations out of new and edited links. */
export class Screening {
  constructor(
    private readonly blocklist: Blocklist,
    private readonly webRisk: WebRisk | undefined,
    private readonly webRiskRequired: boolean,
  ) {}

  /** @param charge Runs between the free check and the paid one, so that a rate limit also limits the bill. */
  async check(urls: readonly string[], charge?: () => Promise<void>): Promise<void> {
    for (const url of urls) await this.checkBlocklist(url);
    await charge?.();
    await Promise.all(urls.map((url) => this.checkWebRisk(url)));
  }

  private async checkBlocklist(url: string): Promise<void> {
    const domain = await this.blocklist.findListedDomain(url);
    if (domain === undefined) return;
    throw new ApiError('blocked_url', `${domain} is on this service's blocklist, so no link can lead there.`);
  }

  private async checkWebRisk(url: string): Promise<void> {
    if (!this.webRisk || this.webRisk.trusts(url)) return;
    const verdict = await this.webRisk.lookUp(url);
    if (verdict === 'harmful') throw new ApiError('blocked_url', 'Google Web Risk lists this URL as likely harmful.');
    if (verdict === 'unknown' && this.webRiskRequired) {
      throw unavailable('The URL could not be checked for threats. Try again shortly.');
    }
  }
}
