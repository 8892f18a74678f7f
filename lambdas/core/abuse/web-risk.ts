import { tryParseDomain } from '../../contract/domain-names.js';
import { isWebUrl } from '../../contract/urls.js';
import type { Secret } from '../platform/secret.js';
import { countMetric, logger } from '../platform/telemetry.js';
import { withTimeout } from '../platform/timeout.js';
import { findCoveringDomain } from './domains.js';
import type { LookupKind, LookupPace } from './lookup-pace.js';

export type Verdict = 'harmful' | 'clean' | 'unknown';

export interface WebRiskAccess {
  readonly key: Secret;
  /** An origin to call in place of Google's. */
  readonly endpoint?: string;
}

const THREAT_TYPES = ['MALWARE', 'SOCIAL_ENGINEERING', 'UNWANTED_SOFTWARE'];
const LOOKUP_MS = 1000;

/** Google Web Risk's Lookup API. */
export class WebRisk {
  private readonly trusted: ReadonlySet<string>;

  constructor(
    private readonly key: Secret,
    private readonly pace: LookupPace,
    trustedDomains: readonly string[],
    private readonly endpoint = 'https://webrisk.googleapis.com',
  ) {
    this.trusted = new Set(trustedDomains.flatMap((name) => tryParseDomain(name) ?? []));
  }

  /** Whether the URL needs no lookup. Web Risk lists only web addresses. */
  trusts(url: string): boolean {
    return !isWebUrl(url) || findCoveringDomain(this.trusted, url) !== undefined;
  }

  /** One paid lookup. */
  async lookUp(url: string, kind: LookupKind): Promise<Verdict> {
    await this.pace(kind);
    try {
      return await withTimeout(LOOKUP_MS, (signal) => this.search(url, signal));
    } catch (error) {
      countMetric('ThreatLookupFailed');
      // Only the error's name: its message could quote the request, which holds the API key and the destination.
      logger.warn('A Web Risk lookup failed', { kind: (error as Error).name });
      return 'unknown';
    }
  }

  private async search(uri: string, signal: AbortSignal): Promise<Verdict> {
    const request = new URL('/v1/uris:search', this.endpoint);
    request.search = new URLSearchParams({ uri, key: await this.key() }).toString();
    for (const type of THREAT_TYPES) request.searchParams.append('threatTypes', type);
    const response = await fetch(request, { signal, redirect: 'error' });
    const body = await response.text();
    if (!response.ok) throw Object.assign(new Error(), { name: `HTTP ${response.status}` });
    const { threat } = JSON.parse(body) as { threat?: { threatTypes?: string[] } };
    return threat?.threatTypes?.length ? 'harmful' : 'clean';
  }
}
