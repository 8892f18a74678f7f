// Single clicks as a table, CSV or JSON. Pages are printed as they arrive.
import { stringify } from 'csv-stringify/sync';
import { UNKNOWN } from '../../../../lambdas/contract/breakdowns.js';
import type { ClickEvent } from '../../../../lambdas/contract/click-event.js';
import { CLICKS_CSV, toClickRow } from '../../../../lambdas/contract/click-table.js';
import { formatLocalTime } from '../../../../lambdas/contract/local-time.js';
import type { ClickFilter } from '../../sdk/api-client.js';
import { paginateClicks } from '../../sdk/clicks.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { JsonArray } from '../terminal/json.js';
import { formatTable } from '../terminal/table.js';
import type { Session } from '../session.js';
import { describeGap } from './format.js';

/** They are padded so that the columns of typical pages line up. */
const HEADINGS = ['LINK'.padEnd(12), 'PLACE'.padEnd(20), 'DEVICE'.padEnd(7), 'BROWSER'.padEnd(14), 'VARIANT', 'FROM'];

const formatClicks = (clicks: readonly ClickEvent[], tz: string): string[] =>
  formatTable([
    [`TIME (${tz})`, ...HEADINGS],
    ...clicks.map(({ at, link_id, country, city, device, browser, variant, referrer, qr }) => [
      formatLocalTime(at, tz).slice(0, 19).replace('T', ' '),
      describeLinkId(link_id),
      city === UNKNOWN ? country : `${city}, ${country}`,
      device,
      browser,
      variant,
      qr ? 'QR scan' : referrer,
    ]),
  ]);

export async function showClicks(
  session: Session,
  filter: ClickFilter,
  { limit = Infinity, csv }: { limit?: number; csv?: true },
): Promise<void> {
  const tz = filter.tz?.trim() || 'UTC';
  const array = new JsonArray(session);
  const writeCsv = (clicks: readonly ClickEvent[], header: boolean) =>
    session.writeData(
      stringify(
        clicks.map((click) => toClickRow(click, tz)),
        { ...CLICKS_CSV, header },
      ),
    );

  let shown = 0;
  let completeFrom: string | null = null;
  for await (const page of paginateClicks(session.connect(), filter, limit)) {
    completeFrom ??= page.complete_from;
    const clicks = page.clicks.slice(0, limit - shown);
    if (clicks.length === 0) continue;
    if (session.json) for (const click of clicks) await array.add(click);
    else if (csv) await writeCsv(clicks, shown === 0);
    else await session.print(formatClicks(clicks, tz).slice(shown === 0 ? 0 : 1));
    shown += clicks.length;
    if (shown >= limit || session.isOutputClosed) break;
  }

  if (session.json) await array.end('\n');
  else if (shown === 0 && csv) await writeCsv([], true);
  else if (shown === 0) session.note('No clicks found.');
  // Also with --json, whose array has no place for it.
  if (completeFrom) session.note(describeGap(completeFrom, tz));
}
