import { useQueryClient, type UseQueryResult } from '@tanstack/preact-query';
import type { ComponentChildren } from 'preact';
import type { StatsRange } from '../../sdk/api-client.js';
import { ActionButton } from '../controls/action-button.js';
import { saveFile } from '../controls/save-file.js';
import { Terms } from '../controls/terms.js';
import { formatCount, pluralise, toFileName, viewerZoneName } from '../format.js';
import { Answer, Empty } from '../loading/states.js';
import type { Query } from '../shell/route.js';
import { Chart } from './chart.js';
import { RangePicker } from './range-picker.js';
import { isComplete, parseRange, toStatsRange } from './range.js';
import type { Report } from './report.js';

/** Excel needs it to read the file as UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';

interface Props {
  readonly query: Query;
  readonly report: UseQueryResult<Report>;
  /** `name` is the start of the file's name. */
  readonly csv: { readonly name: string; readonly load: (range: StatsRange) => Promise<Blob> };
  /** Shown under the totals. */
  readonly note: ComponentChildren;
  /** Shown in place of the chart, when there are no clicks. */
  readonly whyEmpty: ComponentChildren;
}

/** The period, totals and chart, for one link or for many. */
export function ReportPanel({ query, report, csv, note, whyEmpty }: Props) {
  const range = parseRange(query);
  const cache = useQueryClient();
  // What else the page shows, such as a link's all-time count, must agree with the report.
  const refresh = () => cache.invalidateQueries();
  // The request needs the key, which a plain link cannot send.
  async function download() {
    const file = await csv.load(toStatsRange(range));
    const name = toFileName(`${csv.name}-${range.from}-${range.to}.csv`);
    saveFile(new Blob([BYTE_ORDER_MARK, file], { type: file.type }), name);
  }
  return (
    <section class="card padded stack stats" aria-label="Clicks">
      <header class="strip wrap">
        <h2>Clicks</h2>
        <span class="hint">{viewerZoneName}</span>
        {isComplete(range) && (
          <ActionButton icon="download" label="Download CSV" class="quiet" name="The download" act={download} />
        )}
        <ActionButton icon="refresh" label="Refresh" subject="the stats" name="Refreshing" act={refresh} />
      </header>
      <RangePicker range={range} />
      {!isComplete(range) && <p class="muted">Enter both dates to see their clicks.</p>}
      <Answer query={report}>
        {(stats) => (
          <>
            <Terms class="wrap totals" terms={listTotals(stats)} />
            {note}
            {stats.total_clicks > 0 ? (
              <Chart stats={stats} />
            ) : (
              <Empty icon="chart" title="No clicks in this period">
                {whyEmpty}
              </Empty>
            )}
            {stats.breakdown_total !== stats.total_clicks && (
              <p class="hint">
                An earlier version stored some of these days as whole UTC days, so visitors and breakdowns cover{' '}
                {pluralise(stats.breakdown_total, 'click')}.
              </p>
            )}
          </>
        )}
      </Answer>
    </section>
  );
}

const listTotals = ({ total_clicks, unique_visitors, qr_clicks, bot_clicks }: Report) => ({
  Clicks: formatCount(total_clicks),
  'Visitors (estimate)': unique_visitors !== null && formatCount(unique_visitors),
  'QR scans': qr_clicks > 0 && formatCount(qr_clicks),
  'Bots (not counted)': formatCount(bot_clicks),
});
