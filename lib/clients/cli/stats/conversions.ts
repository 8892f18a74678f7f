import type { Money, SplitTest } from '../../../../lambdas/contract/conversions.js';
import type { StatsReport } from '../../../../lambdas/contract/stats-report.js';
import { describeSplitTest, formatRate, formatRevenue, SPLIT_METHOD } from '../../sdk/conversion-words.js';
import { formatMinute, formatTable } from '../terminal/table.js';
import { pluralise } from '../terminal/text.js';

const SHOWN = 5;

export const joinRevenue = (revenue: readonly Money[]): string =>
  formatRevenue(revenue, 'en-US').join(' and ').replaceAll('\u00a0', ' ');

function formatSplitTest(test: SplitTest): string[] {
  const rows = test.variants.map(({ variant, former_names, clicks, conversions, conversion_rate, revenue }) => [
    `  ${variant}${former_names.length > 0 ? ` (was ${former_names.join(', ')})` : ''}`,
    clicks,
    conversions,
    formatRate(conversion_rate, 'en-US').padStart(6),
    joinRevenue(revenue) || null,
  ]);
  const table = formatTable([['Split', 'CLICKS', 'CONVERSIONS', '  RATE', 'REVENUE'], ...rows]);
  return ['', ...table, '', describeSplitTest(test, formatMinute), SPLIT_METHOD];
}

/** Nothing for a report that has neither conversions nor a tracked split. */
export function formatConversions(report: StatsReport): string[] {
  const { conversions, conversion_rate, revenue, top_conversions, split_test } = report;
  const split = split_test ? formatSplitTest(split_test) : [];
  if (!conversions || !revenue || !top_conversions) return split;
  const figures = [
    pluralise(conversions, 'conversion'),
    conversion_rate !== null && `from ${formatRate(conversion_rate, 'en-US')} of the clicks`,
    revenue.length > 0 && `worth ${joinRevenue(revenue)}`,
  ];
  const names = top_conversions
    .slice(0, SHOWN)
    .map((each) => [`  ${each.name}`, each.conversions, joinRevenue(each.revenue)]);
  return ['', figures.filter(Boolean).join(', '), ...formatTable(names), ...split];
}
