import type { QueryKey } from '@tanstack/preact-query';
import type { StatsReport } from '../../../../lambdas/contract/stats-report.js';
import type { ApiClient, ClickFilter, StatsRange } from '../../sdk/api-client.js';

/** Where a report's figures come from. */
export interface ReportSource<Report extends StatsReport> {
  /** What the report is about, such as a link's id. */
  readonly subject: QueryKey;
  /** The start of a downloaded file's name. */
  readonly fileName: string;
  readonly load: (question: StatsRange) => Promise<Report>;
  /** It reads many links, so it is polled seldom. */
  readonly costly?: boolean;
  /** Nothing is loaded or shown for now, because the viewer is still typing what the report is about. */
  readonly paused?: boolean;
  /** Whose single clicks the viewer may read. Without it, the report has no filters and no list of clicks. */
  readonly clicks?: ClickScope;
}

export interface ClickScope {
  readonly api: Pick<ApiClient, 'listClicks' | 'getClicksCsv'>;
  readonly of: Pick<ClickFilter, 'link' | 'owner' | 'tag'>;
}
