import { useQuery } from '@tanstack/preact-query';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { StatsReport } from '../../../../lambdas/contract/stats-report.js';
import { pluralise } from '../format.js';
import type { Query } from '../shell/route.js';
import { Breakdowns } from './breakdowns.js';
import { Explorer } from './explorer.js';
import { FilterChips } from './filter-chips.js';
import { hasFilters, parseFilters, type Filters } from './filters.js';
import { ReportPanel, type PanelSlots } from './report-panel.js';
import { reportQuery } from './report-query.js';
import type { ReportSource } from './source.js';

interface Props<Report extends StatsReport> extends PanelSlots<Report> {
  readonly source: ReportSource<Report>;
  /** The page's address, which holds the period and the filters. */
  readonly query: Query;
  /** Further cards, between the chart and the breakdowns. */
  readonly children?: (report: Report) => ComponentChildren;
}

/** A whole report. It needs no session: all that it shows comes from `source`. */
export function ReportView<Report extends StatsReport>({ source, query, children, ...slots }: Props<Report>) {
  const { clicks, fileName } = source;
  const filters = clicks ? parseFilters(query) : {};
  const loaded = useQuery(reportQuery(source, query, filters));
  const { data: report, isPlaceholderData: isOutdated } = loaded;
  const root = useFocusAfterFiltering(filters, isOutdated);
  return (
    <div class={isOutdated ? 'report-view outdated' : 'report-view'} tabIndex={-1} ref={root}>
      <FilterChips filters={filters} />
      <p class="unseen" aria-live="polite">
        {report &&
          !isOutdated &&
          hasFilters(filters) &&
          `The filters match ${pluralise(report.total_clicks, 'click')}.`}
      </p>
      <ReportPanel query={query} loaded={loaded} fileName={fileName} {...slots} />
      {report && children?.(report)}
      {report &&
        report.total_clicks > 0 &&
        (clicks ? (
          <Explorer report={report} query={query} scope={clicks} fileName={fileName} />
        ) : (
          <Breakdowns report={report} />
        ))}
    </div>
  );
}

/** A change of filters can remove the chip or the row that had the focus. The keyboard then goes on at the report's top. */
function useFocusAfterFiltering(filters: Filters, isOutdated: boolean) {
  const root = useRef<HTMLDivElement>(null);
  const isFirst = useRef(true);
  useLayoutEffect(() => {
    if (!isFirst.current && document.activeElement === document.body) {
      (root.current?.querySelector<HTMLElement>('.filter-chip') ?? root.current)?.focus({ preventScroll: true });
    }
    isFirst.current = false;
  }, [JSON.stringify(filters), isOutdated]);
  return root;
}
