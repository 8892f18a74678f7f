// The rows that conversions add to a report's table.
import type { Money } from './conversions.js';
import type { StatsReport } from './stats-report.js';

/** The currency is in `title`, and each has a row of its own. */
const listRevenue = (section: string, name: string, revenue: readonly Money[] | null) =>
  (revenue ?? []).map(({ currency, value }) => ({ section, name, count: value, title: currency }));

/** None for a report without conversions. */
export function listConversionRows(report: StatsReport) {
  const { conversions, converted_clicks, revenue, previous, top_conversions, top_variants, split_test } = report;
  if (!conversions && !previous?.conversions) return [];
  const listCount = (section: string, name: string, count: number | null) => (count ? [{ section, name, count }] : []);
  return [
    { section: 'total', name: 'conversions', count: conversions },
    { section: 'total', name: 'converted_clicks', count: converted_clicks },
    ...listRevenue('total', 'revenue', revenue),
    ...(previous ? [{ section: 'previous', name: 'conversions', count: previous.conversions }] : []),
    ...listRevenue('previous', 'revenue', previous?.revenue ?? null),
    ...(top_conversions ?? []).flatMap((each) => listCount('conversion', each.name, each.conversions)),
    ...(top_conversions ?? []).flatMap((each) => listRevenue('conversion_revenue', each.name, each.revenue)),
    ...top_variants.flatMap((each) => listCount('variant_conversions', each.variant, each.conversions)),
    ...(split_test?.variants ?? []).flatMap((side) => listRevenue('variant_revenue', side.variant, side.revenue)),
    ...(report.links ?? report.top_links ?? []).flatMap((link) =>
      listCount('link_conversions', link.short_url, link.conversions),
    ),
  ];
}
