import { useQueryClient, type UseQueryResult } from '@tanstack/preact-query';
import type { ComponentChildren } from 'preact';
import type { StatsReport } from '../../../../lambdas/contract/stats-report.js';
import { ActionButton } from '../controls/action-button.js';
import { Terms } from '../controls/terms.js';
import { formatTime, pluralise, viewerZoneName } from '../format.js';
import { Answer, Empty } from '../loading/states.js';
import type { Query } from '../shell/route.js';
import { Chart } from './chart.js';
import { Comparison } from './comparison.js';
import { saveReport } from './download.js';
import { RangePicker } from './range-picker.js';
import { isComplete, parseRange } from './range.js';
import { listTotals } from './totals.js';

export interface PanelSlots<Report> {
  /** Further buttons for the header. */
  readonly actions?: ComponentChildren;
  /** Shown under the totals. */
  readonly note?: ComponentChildren;
  /** Shown in place of the chart, when the period has no clicks and there is no filter. */
  readonly whyEmpty?: (report: Report) => ComponentChildren;
}

interface Props<Report> extends PanelSlots<Report> {
  readonly query: Query;
  readonly loaded: UseQueryResult<Report>;
  readonly fileName: string;
}

/** The period, totals and chart, for one link or for many. */
export function ReportPanel<Report extends StatsReport>(props: Props<Report>) {
  const { query, loaded, fileName, actions, note, whyEmpty } = props;
  const range = parseRange(query);
  const cache = useQueryClient();
  // What else the page shows, such as a link's all-time count, must agree with the report.
  const refresh = () => cache.invalidateQueries();
  const shown = loaded.data;
  return (
    <section class="card padded stack stats" aria-label="Clicks">
      <header class="strip wrap">
        <h2>Clicks</h2>
        <span class="hint">{viewerZoneName}</span>
        {actions}
        {shown && (
          <ActionButton
            icon="download"
            label="Download CSV"
            class="quiet"
            name="The download"
            act={() => saveReport(shown, fileName)}
          />
        )}
        <ActionButton icon="refresh" label="Refresh" subject="the stats" name="Refreshing" act={refresh} />
      </header>
      <RangePicker range={range} />
      {!isComplete(range) && <p class="muted">Enter both dates to see their clicks.</p>}
      <Answer query={loaded}>
        {(report) => (
          <>
            <Terms class="wrap totals" terms={listTotals(report)} />
            <Comparison report={report} />
            <Incomplete from={report.complete_from} />
            {note}
            {report.total_clicks > 0 ? (
              <Chart report={report} />
            ) : (
              <Empty icon="chart" title={describeNoClicks(report)}>
                {report.filters ? 'Remove a filter, or choose a longer period.' : whyEmpty?.(report)}
              </Empty>
            )}
            {report.breakdown_total !== report.total_clicks && (
              <p class="hint">
                An earlier version stored some of these days as whole UTC days, so visitors and breakdowns cover{' '}
                {pluralise(report.breakdown_total, 'click')}.
              </p>
            )}
          </>
        )}
      </Answer>
    </section>
  );
}

const Incomplete = ({ from }: { from: string | null }) =>
  !from ? null : (
    <p class="notice flagged">
      Complete only from {formatTime(from)}. Earlier clicks have expired, or were not recorded in this detail.
    </p>
  );

const describeNoClicks = ({ filters, complete_from }: StatsReport): string =>
  `No ${filters ? 'matching ' : ''}clicks ${complete_from ? 'on record for' : 'in'} this period`;
