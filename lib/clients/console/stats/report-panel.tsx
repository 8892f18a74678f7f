import { useQueryClient, type UseQueryResult } from '@tanstack/preact-query';
import type { ComponentChildren } from 'preact';
import { Button } from '../controls/button.js';
import { formatCount, pluralise, viewerZoneName } from '../format.js';
import { Answer, Empty } from '../loading/states.js';
import { useSubmit } from '../loading/use-submit.js';
import type { Query } from '../shell/route.js';
import { Chart } from './chart.js';
import { CsvButton, type CsvSource } from './csv-button.js';
import { RangePicker } from './range-picker.js';
import { isComplete, parseRange } from './range.js';
import type { Report } from './report.js';

interface Props {
  readonly query: Query;
  readonly report: UseQueryResult<Report>;
  readonly csv: CsvSource;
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
  const refresh = useSubmit(() => cache.invalidateQueries());
  return (
    <section class="card padded stack stats" aria-label="Clicks">
      <header>
        <h2>Clicks</h2>
        <span class="hint">{viewerZoneName}</span>
        {isComplete(range) && <CsvButton csv={csv} range={range} />}
        <Button icon="refresh" label="Refresh" subject="the stats" busy={refresh.isPending} onClick={refresh.run} />
      </header>
      <RangePicker range={range} />
      {!isComplete(range) && <p class="muted">Enter both dates to see their clicks.</p>}
      <Answer query={report}>
        {(stats) => (
          <>
            <Totals stats={stats} />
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

function Totals({ stats }: { stats: Report }) {
  const totals = {
    Clicks: stats.total_clicks,
    'Visitors (estimate)': stats.unique_visitors,
    'QR scans': stats.qr_clicks > 0 ? stats.qr_clicks : null,
    'Bots (not counted)': stats.bot_clicks,
  };
  return (
    <dl class="totals">
      {Object.entries(totals).map(
        ([name, count]) =>
          count !== null && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{formatCount(count)}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
