import { hashKey } from '@tanstack/preact-query';
import { useEffect, useMemo } from 'preact/hooks';
import type { Figures } from '../../../../lambdas/contract/stats-report.js';
import { listIssues } from '../api/error-text.js';
import { usePagedList } from '../loading/use-paged-list.js';
import type { Query } from '../shell/route.js';
import { Breakdowns } from './breakdowns.js';
import { saveCsv } from './download.js';
import { parseFilters } from './filters.js';
import { LatestClicks } from './latest-clicks.js';
import { parseRange } from './range.js';
import type { ClickScope } from './source.js';

interface Props {
  readonly report: Figures;
  readonly query: Query;
  readonly scope: ClickScope;
  readonly fileName: string;
}

/** Breakdowns whose rows filter the report, and the report's latest clicks. */
export function Explorer({ report, query, scope: { api, of }, fileName }: Props) {
  const { from, to, tz, total_clicks } = report;
  const question = { ...of, from, to, tz, ...report.filters };
  // As for the report, a preset's dates are not in the key.
  const queryKey = ['clicks', of, parseRange(query).preset ?? [from, to], report.filters];
  const pages = usePagedList({
    queryKey,
    pageSize: 10,
    async read(page) {
      const { clicks, next_cursor } = await api.listClicks({ ...question, ...page });
      return { items: clicks, next: next_cursor };
    },
  });

  // The list is not polled, but read again when the report has changed.
  const version = `${from} ${total_clicks}`;
  const listed = useMemo(() => ({ version }), [hashKey(queryKey)]);
  useEffect(() => {
    if (listed.version === version || pages.loading) return;
    listed.version = version;
    pages.reload();
  }, [version, pages.loading]);

  // This is how a service answers that keeps no single clicks, and so cannot filter either.
  if (listIssues(pages.error).some(({ code }) => code === 'not_allowed')) return <Breakdowns report={report} />;
  const download = async () => saveCsv(await api.getClicksCsv(question), `single-${fileName}`, report);
  return (
    <>
      <Breakdowns report={report} filters={parseFilters(query)} />
      <LatestClicks pages={pages} total={total_clicks} showsLinks={!of.link} download={download} />
    </>
  );
}
