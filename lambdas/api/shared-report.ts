import { joinCity, listCounts, toBreakdownLists, type Breakdown } from '../contract/breakdowns.js';
import { limits } from '../contract/limits.js';
import { shareLimits } from '../contract/shares.js';
import { listTopNames, type Figures } from '../contract/stats-report.js';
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
    const id = getLinkId(link);
    const short_url = id.shortUrl(services.baseUrl);
    return { ...figures, code: id.code, link: { short_url, title: presentTitle(link.title) }, tag: null };
  }
  const report = await readWholeTag(services, { ...query, owner, tag }, 'Tell whoever shared this report.');
  const top_links = report.top_links.map((each) => ({ ...each, title: presentTitle(each.title), external_id: null }));
  return { ...report, top_links, link: null, tag };
}

export async function readSharedReport(
  services: Services,
  share: OpenShare,
  query: QuestionQuery,
): Promise<api.SharedReport> {
  const report = await readSubject(services, share, query);
  const lists = toBreakdownLists((breakdown) => hideRareNames(report, breakdown));
  // The revenue of a short period is the value of one person's order.
  const previous = report.previous && { ...report.previous, revenue: null };
  const withheld = { revenue: null, top_conversions: null, previous };
  return SharedReport.parse({ ...report, ...lists, ...withheld, expires_at: share.expires_at ?? null });
}
