import type { ComponentChildren } from 'preact';
import { Button } from '../controls/button.js';
import { formatCount, pluralise, viewerZoneName } from '../format.js';
import { Await, Empty } from '../loading/states.js';
import type { Loaded } from '../loading/use-load.js';
import type { Query } from '../shell/route.js';
import { Chart } from './chart.js';
import { CsvButton, type CsvSource } from './csv-button.js';
import { RangePicker } from './range-picker.js';
import { parseRange } from './range.js';
import type { Report } from './report.js';

interface Props {
  readonly query: Query;
  readonly report: Loaded<Report>;
  readonly csv: CsvSource;
  readonly onRefresh: () => void;
  /** Shown under the totals. */
  readonly note: ComponentChildren;
  /** Shown in place of the chart, when there are no clicks. */
  readonly whyEmpty: ComponentChildren;
}

/** The period, totals and chart, for one link or for many. */
export function StatsPanel({ query, report, csv, onRefresh, note, whyEmpty }: Props) {
  const range = parseRange(query);
  return (
    <section class="card padded stack stats" aria-label="Clicks">
      <header>
        <h2>Clicks</h2>
        <span class="hint">{viewerZoneName}</span>
        <CsvButton csv={csv} range={range} />
        <Button icon="refresh" label="Refresh" subject="the stats" busy={report.loading} onClick={onRefresh} />
      </header>
      <RangePicker range={range} />
      <Await loaded={report}>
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
      </Await>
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
