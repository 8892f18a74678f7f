// The three reports, each as text, JSON or CSV.
import { stringify } from 'csv-stringify/sync';
import { countOtherClicks, type StatsReport } from '../../../../lambdas/contract/stats-report.js';
import { OTHER } from '../../../../lambdas/contract/breakdowns.js';
import { listStatsRows, STATS_CSV } from '../../../../lambdas/contract/stats-table.js';
import type { StatsRange } from '../../sdk/api-client.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { loadTagReport } from '../../sdk/overview.js';
import { withProgress } from '../terminal/progress.js';
import { pluralise, quote } from '../terminal/text.js';
import type { LinkArgument } from '../link-argument.js';
import type { Session } from '../session.js';
import { describeGap, describeImportedClicks, formatReport, formatTopLinks } from './format.js';

export interface StatsRequest {
  readonly range: StatsRange;
  readonly owner?: string;
  /** Only this many links, and no breakdowns. */
  readonly top?: number;
  readonly csv?: true;
}

function writeCsv(session: Session, report: StatsReport, top?: number): Promise<void> {
  const rows = listStatsRows(report);
  if (!top) return session.writeData(stringify(rows, STATS_CSV));
  if (report.complete_from) session.note(describeGap(report.complete_from, report.tz));
  const links = rows.filter(({ section, name }) => section === 'link' && name !== OTHER);
  return session.writeData(stringify(links.slice(0, top), STATS_CSV));
}

export async function showLinkStats(session: Session, link: LinkArgument, { range, csv }: StatsRequest): Promise<void> {
  const { client, id } = await session.resolve(link);
  const stats = await client.getStats(id, range);
  if (csv) return writeCsv(session, stats);
  const imported = session.json ? 0 : (await client.getLink(id)).clicks_imported;
  return session.show(stats, [...formatReport(describeLinkId(id), stats), ...describeImportedClicks(imported)]);
}

export async function showTagStats(session: Session, tag: string, request: StatsRequest): Promise<void> {
  const { range, top, csv } = request;
  const filter = { ...range, tag, owner: request.owner ?? (await session.loadWidestOwner()) };
  const loaded = await withProgress(session, 'Adding up', undefined, (advance) =>
    loadTagReport(session.connect(), filter, advance),
  );
  const { owner, unique_visitors, top_links, other_link_clicks, links, ...figures } = loaded;
  if (links.length === 0) throw new Error(`No link has the tag ${quote(tag)}.`);
  if (csv) return writeCsv(session, loaded, top);
  const report = { ...figures, top_links: links.slice(0, top) };
  const subject = `${tag} (${pluralise(links.length, 'link')})`;
  const imported = links.reduce((total, link) => total + link.clicks_imported, 0);
  return session.show(
    { ...figures, links: report.top_links.map(({ id, code, state, clicks }) => ({ id, code, state, clicks })) },
    [...(top ? formatTopLinks : formatReport)(subject, report), ...describeImportedClicks(imported)],
  );
}

export async function showOwnerStats(session: Session, { range, owner, top, csv }: StatsRequest): Promise<void> {
  const overview = await session.connect().getOverview({ ...range, owner });
  if (csv) return writeCsv(session, overview, top);
  const top_links = overview.top_links.slice(0, top);
  const report = { ...overview, top_links, other_link_clicks: countOtherClicks(overview, top_links) };
  const subject = report.owner === '*' ? "Everyone's links" : `Links of ${report.owner}`;
  return session.show(report, (top ? formatTopLinks : formatReport)(subject, report));
}
