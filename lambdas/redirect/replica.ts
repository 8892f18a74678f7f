import { FIRST_REGION_HEADER } from '../contract/regions.js';
import { REPLICA_CHECK_PATH } from '../contract/routes.js';
import { isContinueToken, splitToken } from '../core/codes/query-token.js';
import { isLink, isProtected, type LinkItem } from '../core/links/link.js';
import { linkNotFound, unavailable, type ApiError } from '../core/platform/api-error.js';
import { json, type HttpEvent, type Reply } from '../core/platform/http.js';
import type { TableReader } from '../core/platform/table.js';
import { countMetric } from '../core/platform/telemetry.js';
import { withTimeout } from '../core/platform/timeout.js';

const CHECK_MS = 1800;

/** What the redirect function does differently in a region that has only a copy of the links table. */
export class Replica {
  readonly checkPath: string;

  constructor(
    private readonly region: string,
    private readonly links: TableReader,
  ) {
    this.checkPath = REPLICA_CHECK_PATH + region;
  }

  /** A standby region gets no visitors, so only this shows that it could serve them. */
  async check(): Promise<Reply> {
    await withTimeout(CHECK_MS, (signal) => this.links.get({ code: 'app' }, signal));
    return json(200, { status: 'ok', region: this.region });
  }

  countFailover(event: HttpEvent): void {
    if (!this.isFirst(event)) countMetric('Failover');
  }

  /** An unlock's token is signed with home's origin secret. */
  needsHome(item: LinkItem, { rawQueryString }: HttpEvent): boolean {
    if (!isLink(item) || !isProtected(item)) return false;
    const { token } = splitToken(rawQueryString);
    return token?.signature !== undefined && !isContinueToken(token);
  }

  /** CloudFront takes a 404 from the first region to home. If home was first, it has failed, and nobody knows. */
  deferToHome(event: HttpEvent): ApiError {
    return this.isFirst(event) ? linkNotFound() : unavailable();
  }

  private isFirst({ headers }: HttpEvent): boolean {
    return headers[FIRST_REGION_HEADER] === this.region;
  }
}
