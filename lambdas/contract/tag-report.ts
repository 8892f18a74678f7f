// A large tag is read in pages, each of which is the report of some of its links. The tag's report is their sum.
import { joinCity, listCounts, toBreakdownLists, type Breakdown } from './breakdowns.js';
import {
  addUpMoney,
  addVariantConversions,
  computeRate,
  rankConversions,
  UNKNOWN_CONVERSIONS,
  type ConversionFigures,
} from './conversions.js';
import { limits } from './limits.js';
import { countOtherClicks, listTopNames, type Figures, type Previous, type TopLink } from './stats-report.js';

export interface CountedLink extends TopLink {
  code: string;
  clicks_imported: number;
}

interface TagPage extends Figures {
  links?: CountedLink[];
}

/** `links` and `top_links`, each with the most clicked first. */
export function rankTaggedLinks(figures: Pick<Figures, 'total_clicks'>, unranked: readonly CountedLink[]) {
  const links = unranked.toSorted((a, b) => b.clicks - a.clicks || (a.id < b.id ? -1 : 1));
  const top_links = links
    .filter(({ clicks, conversions }) => clicks > 0 || conversions)
    .slice(0, limits.topLinks)
    .map(({ code, clicks_imported, ...link }) => link);
  return { top_links, other_link_clicks: countOtherClicks(figures, top_links), links };
}

const findLatest = (parts: readonly Pick<Figures, 'complete_from'>[]): string | null =>
  parts
    .flatMap(({ complete_from }) => complete_from ?? [])
    .sort()
    .at(-1) ?? null;

const addUpPrevious = (a: Previous, b: Previous): Previous => ({
  ...a,
  complete_from: findLatest([a, b]),
  total_clicks: a.total_clicks + b.total_clicks,
  bot_clicks: a.bot_clicks + b.bot_clicks,
  qr_clicks: a.qr_clicks + b.qr_clicks,
  comparable_clicks: a.comparable_clicks + b.comparable_clicks,
  conversions: a.conversions === null || b.conversions === null ? null : a.conversions + b.conversions,
  revenue: a.revenue && b.revenue && addUpMoney([...a.revenue, ...b.revenue]),
});

function countVariantConversions(pages: readonly TagPage[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { variant, conversions } of pages.flatMap(({ top_variants }) => top_variants))
    if (conversions) counts.set(variant, (counts.get(variant) ?? 0) + conversions);
  return counts;
}

/** The service gives all of a tag's pages the same days and hours. */
export function addUpTagPages<Page extends TagPage>(pages: readonly [Page, ...Page[]]) {
  const [first] = pages;
  const sum = (read: (page: Page) => number | null | undefined) =>
    pages.reduce((total, page) => total + (read(page) ?? 0), 0);
  const breakdown_total = sum((page) => page.breakdown_total);

  function addUpNames(breakdown: Breakdown) {
    const counts = new Map<string, number>();
    for (const { name, country, clicks } of pages.flatMap((page) => listCounts(page, breakdown))) {
      const key = joinCity(name, country);
      if (clicks > 0) counts.set(key, (counts.get(key) ?? 0) + clicks);
    }
    return listTopNames(counts, breakdown_total, limits.topNames);
  }

  const lists = toBreakdownLists(addUpNames);
  const total_clicks = sum((page) => page.total_clicks);
  const converted_clicks = sum((page) => page.converted_clicks);
  const conversions: ConversionFigures | undefined = pages.every(({ revenue }) => revenue)
    ? {
        conversions: sum((page) => page.conversions),
        converted_clicks,
        conversion_rate: computeRate(converted_clicks, total_clicks),
        revenue: addUpMoney(pages.flatMap(({ revenue }) => revenue ?? [])),
        top_conversions: rankConversions(
          pages.flatMap(({ top_conversions }) => top_conversions ?? []),
          limits.topNames,
        ),
      }
    : undefined;

  const figures: Omit<Figures, 'from' | 'to' | 'tz'> = {
    complete_from: findLatest(pages),
    previous: first.previous && pages.flatMap(({ previous }) => previous ?? []).reduce(addUpPrevious),
    total_clicks,
    bot_clicks: sum((page) => page.bot_clicks),
    qr_clicks: sum((page) => page.qr_clicks),
    breakdown_total,
    by_day: first.by_day.map(({ date }, at) => ({ date, clicks: sum((page) => page.by_day[at]?.clicks) })),
    by_hour: first.by_hour?.map(({ hour }, at) => ({ hour, clicks: sum((page) => page.by_hour?.[at]?.clicks) })),
    ...lists,
    top_variants: addVariantConversions(lists.top_variants, conversions && countVariantConversions(pages)),
    ...(conversions ?? UNKNOWN_CONVERSIONS),
  };
  return {
    ...first,
    ...figures,
    ...rankTaggedLinks(
      figures,
      pages.flatMap(({ links = [] }) => links),
    ),
  };
}
