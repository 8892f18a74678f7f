import type { ReportPage } from '../../../lambdas/api/types.js';
import type { ApiClient } from './api-client.js';
import { paginate } from './paging.js';

export type ReportedLink = ReportPage['reports'][number];
export type Report = ReportedLink['reasons'][number];

/** Undefined if the link has no open reports. */
export async function findReportedLink(client: ApiClient, id: string): Promise<ReportedLink | undefined> {
  for await (const { reports } of paginate(client.listReports)) {
    const found = reports.find((link) => link.id === id);
    if (found) return found;
  }
  return undefined;
}

/** Says where the link led when it was reported. Undefined if it still leads there, or if the report does not say. */
export function describeReportedUrl({ url }: Report, currentUrl: string): string | undefined {
  if (!url || url === currentUrl) return undefined;
  return url.endsWith('…') && currentUrl.startsWith(url.slice(0, -1))
    ? 'Reported when it led to a URL with the same start. Its end was too long to keep.'
    : `Reported when it led to ${url}`;
}
