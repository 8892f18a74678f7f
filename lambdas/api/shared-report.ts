import { stringify } from 'csv-stringify/sync';
import { joinCity, listCounts, toBreakdownLists, type Breakdown } from '../contract/breakdowns.js';
import { limits } from '../contract/limits.js';
import { shareLimits } from '../contract/shares.js';
import { listTopNames, type Figures } from '../contract/stats-report.js';
import { listStatsRows, STATS_CSV } from '../contract/stats-table.js';
import { getLinkId } from '../core/links/link.js';
import type { OpenShare } from '../core/shares/share.js';
import { SharedReport } from './schemas/shares.js';
import type { Services } from './services.js';
import { parseQuestion, type QuestionQuery } from './stats-question.js';
import { readWholeTag } from './tag-stats.js';
import type * as api from './types.js';

/** A URL, with or without its scheme, or nothing but a host. */
const HAS_ADDRESS = /:\/\/|\bwww\.|\.\p{L}{2,}(:\d+)?[/?#]\S|^\S+\.\p{L}{2,}\/?$/iu;

/** Other shorteners give an untitled link its destination as a title, and an import keeps that. */
const presentTitle = (title: string | null | undefined): string | null =>
  title && !HAS_ADDRESS.test(title) ? title : null;

function hideRareNames(figures: Figures, breakdown: Breakdown) {
  if (breakdown.name === 'variant') return [];
  const common = listCounts(figures, breakdown).filter(({ clicks }) => clicks >= shareLimits.leastClicks);
  const counts = new Map(common.map(({ name, country, clicks }) => [joinCity(name, country), clicks]));
  return listTopNames(counts, figures.breakdown_total, limits.topNames);
}

async function readSubject(services: Services, { owner, link, tag = '' }: OpenShare, query: QuestionQuery) {
  if (link) {
    const figures = await services.stats.summarise(link, parseQuestion(query));
    const short_url = getLinkId(link).shortUrl(services.baseUrl);
    return { ...figures, link: { short_url, title: presentTitle(link.title) }, tag: null };
  }
  const report = await readWholeTag(services, { ...query, owner, tag }, 'Tell whoever shared this report.');
  const top_links = report.top_links.map((each) => ({ ...each, title: presentTitle(each.title) }));
  return { ...report, top_links, link: null, tag };
}

export async function readSharedReport(
  services: Services,
  share: OpenShare,
  query: QuestionQuery,
): Promise<api.SharedReport> {
  const report = await readSubject(services, share, query);
  const lists = toBreakdownLists((breakdown) => hideRareNames(report, breakdown));
  return SharedReport.parse({ ...report, ...lists, expires_at: share.expires_at ?? null });
}

/** The owner's file, without the column of external ids. */
export function formatSharedCsv({ link, top_links, ...report }: api.SharedReport): string {
  const links = top_links?.map((each) => ({ ...each, external_id: null, max_uncounted_clicks: 0 }));
  const rows = listStatsRows({ ...report, top_links: links });
  const subject = link ? [{ section: 'report', name: 'short_url', title: link.short_url }] : [];
  const columns = STATS_CSV.columns.filter((name) => name !== 'external_id');
  return stringify([...rows, ...subject], { ...STATS_CSV, columns });
}
