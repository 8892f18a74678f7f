import { MAX_CLICK_DELAY_MS } from '../../contract/click-log.js';
import { DAY_MS } from '../../contract/time.js';

/** An item is kept at least this long after a write, because its checkpoints must outlive the stream's records. */
export const CHECKPOINTS_KEPT_MS = MAX_CLICK_DELAY_MS;

export interface RetentionSettings {
  readonly retentionDays: number;
  /** By default, and at most, `retentionDays`. */
  readonly clickDetailDays?: number | undefined;
}

/** How long a UTC day's clicks are kept. Times are epoch milliseconds, and TTLs are epoch seconds. */
export class Retention {
  private readonly countsMs: number;
  private readonly clicksMs: number;

  constructor({ retentionDays, clickDetailDays = retentionDays }: RetentionSettings) {
    this.countsMs = Math.max(retentionDays * DAY_MS, CHECKPOINTS_KEPT_MS);
    this.clicksMs = Math.min(clickDetailDays, retentionDays) * DAY_MS;
  }

  /** Whether single clicks are kept at all. */
  get keepsClicks(): boolean {
    return this.clicksMs > 0;
  }

  /** One time for all of a day's counts, unless a click comes late, so that a report does not find some of them gone. */
  getCountsTtl(date: string, now: number): number {
    return Math.ceil(Math.max(Date.parse(date) + DAY_MS + this.countsMs, now + CHECKPOINTS_KEPT_MS) / 1000);
  }

  getClicksTtl(date: string): number {
    return this.keepsClicks ? (Date.parse(date) + DAY_MS + this.clicksMs) / 1000 : 0;
  }

  /** The start of the earliest day whose counts have not expired. */
  getHorizon(now: number): number {
    return Math.floor((now - this.countsMs) / DAY_MS) * DAY_MS;
  }
}
