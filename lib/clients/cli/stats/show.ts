// The three reports, each as text, JSON or CSV.
import type { StatsRange } from '../../sdk/api-client.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { completeStats, explainOlderService } from '../../sdk/older-service.js';
import { pluralise } from '../terminal/text.js';
import type { LinkArgument } from '../link-argument.js';
import type { Session } from '../session.js';
import { loadCampaign } from './campaign.js';
import { formatReportCsv, formatTopLinksCsv } from './csv.js';
import { describeImportedClicks, formatReport, formatTopLinks } from './format.js';

export interface StatsRequest {
  readonly range: StatsRange;
  readonly owner?: string;
  /** Only this many links, and no breakdowns. */
  readonly top?: number;
  readonly csv?: true;
}

export async function showLinkStats(session: Session, link: LinkArgument, { range, csv }: StatsRequest): Promise<void> {
  const { client, id } = await session.resolve(link);
  if (csv) {
    const file = await client.getStatsCsv(id, range).catch(explainOlderService("a link's stats as CSV"));
    return session.writeData(await file.text());
  }
  const stats = completeStats(await client.getStats(id, range));
  const imported = session.json ? 0 : (await client.getLink(id)).clicks_imported;
  return session.show(stats, [...formatReport(describeLinkId(id), stats), ...describeImportedClicks(imported)]);
}

export async function showTagStats(session: Session, tag: string, request: StatsRequest): Promise<void> {
  const { range, owner = await session.loadWidestOwner(), top, csv } = request;
  const { totals, links } = await loadCampaign(session, tag, owner, range);
  const report = { ...totals, top_links: links.slice(0, top) };
  if (csv) return session.writeData(top ? formatTopLinksCsv(report) : formatReportCsv(report));
  const subject = `${tag} (${pluralise(links.length, 'link')})`;
  const imported = links.reduce((total, link) => total + link.clicks_imported, 0);
  return session.show(
    { tag, ...totals, links: report.top_links.map(({ id, code, clicks }) => ({ id, code, clicks })) },
    [...(top ? formatTopLinks : formatReport)(subject, report), ...describeImportedClicks(imported)],
  );
}

export async function showOwnerStats(session: Session, { range, owner, top, csv }: StatsRequest): Promise<void> {
  const client = await session.connect();
  const explain = explainOlderService('stats without a link or --tag');
  if (csv && !top)
    return session.writeData(await (await client.getOverviewCsv({ ...range, owner }).catch(explain)).text());
  const overview = await client.getOverview({ ...range, owner }).catch(explain);
  const report = { ...overview, top_links: overview.top_links.slice(0, top) };
  if (csv) return session.writeData(formatTopLinksCsv(report));
  const subject = report.owner === '*' ? "Everyone's links" : `Links of ${report.owner}`;
  return session.show(report, (top ? formatTopLinks : formatReport)(subject, report));
}
