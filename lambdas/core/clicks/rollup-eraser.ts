import { CLICK_LANES } from '../../contract/click-log.js';
import { expr } from '../platform/expression.js';
import { ifUnchanged, type Table } from '../platform/table.js';
import { dayKey, hasRows, type AnyDayItem, type DayItem, type DayItemId, type PageItem } from './day-item.js';
import type { DaySecret } from './day-secret.js';
import { LINKS } from './name-lists.js';
import { joinIntervals, readPages, type Interval } from './query.js';
import { recountSummaries, retry } from './recount.js';
import { encodeRows, Rows } from './rows.js';
import { sealDay } from './sealing.js';

/** Takes one link's clicks out of one UTC day of a rollup. It is safe to repeat, and to run beside any other writer. */
export class RollupEraser {
  constructor(
    private readonly table: Table,
    private readonly scope: string,
    private readonly date: string,
    private readonly linkKey: string,
    private readonly secret: DaySecret | undefined,
  ) {}

  /** @param times When the link had clicks, in order. */
  async erase(times: readonly Interval[]): Promise<void> {
    const lanes = Array.from({ length: CLICK_LANES }, (_, lane) => ({ scope: this.scope, date: this.date, lane }));
    const days = await Promise.all(lanes.map((id) => this.eraseFromDay(id)));
    const spans = days.flatMap((day) => day?.span ?? []);
    if (spans.length === 0) return;
    const span = Math.max(...spans);
    for (const interval of joinIntervals(times, span)) {
      for await (const page of readPages(this.table, this.scope, interval, span)) await this.eraseFromPage(page);
    }
    const [first, ...rest] = lanes.filter(
      ({ lane }) => days[lane]?.span !== undefined && days[lane].kept === this.secret?.ttl,
    );
    if (first && this.secret) await recountSummaries(this.table, [first, ...rest], times, this.secret);
  }

  /** Undefined if the link has none of the rows. */
  private removeRows(stored: Uint8Array): Uint8Array | undefined {
    const rows = new Rows(stored);
    if (!rows.readText(LINKS.column).texts.includes(this.linkKey)) return undefined;
    return encodeRows(rows.list(rows.mapText(LINKS.column, (key) => key !== this.linkKey)));
  }

  /** Returns the item as it is left. */
  private async eraseFromDay(id: DayItemId): Promise<DayItem | undefined> {
    let left: DayItem | undefined;
    await retry(async () => {
      const item = await this.table.get<AnyDayItem>(dayKey(id));
      left = item && hasRows(item) ? item : undefined;
      const rows = left && this.removeRows(left.rows);
      if (!left || !rows) return true;
      const { revision } = left;
      // Another writer may be sealing a full item, so its rows cannot change. They are erased from the page.
      const next = left.full ? await sealDay(this.table, id, left, left.ttl, this.secret) : { ...left, rows };
      left = { ...next, revision: revision + 1 };
      return this.table.put(left, expr`revision = ${revision}`);
    });
    return left;
  }

  /** An empty page stays, so that a writer who is slow to seal the same rows cannot bring them back. */
  private async eraseFromPage(read: PageItem): Promise<void> {
    let page: PageItem | undefined = read;
    await retry(async () => {
      const rows = page && this.removeRows(page.rows);
      if (!page || !rows) return true;
      const { erasures } = page;
      if (await this.table.put({ ...page, rows, erasures: (erasures ?? 0) + 1 }, ifUnchanged('erasures', erasures)))
        return true;
      page = await this.table.get<PageItem>({ code: page.code, period: page.period });
      return false;
    });
  }
}
