import { DateTime } from 'luxon';
import { listShownBreakdowns, type Count } from '../../../../lambdas/contract/breakdowns.js';
import type { StatsReport, TopLink } from '../../../../lambdas/contract/stats-report.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { describeChange, formatShare, topLinkStateWords } from '../../sdk/stats-words.js';
import { chart, sum, type Point } from '../terminal/chart.js';
import { formatTable } from '../terminal/table.js';
import { formatCount, pluralise, truncate } from '../terminal/text.js';
import { formatConversions } from './conversions.js';

const SHOWN = 5;
const BAR = 20;

const formatShareCell = (clicks: number, total: number): string => formatShare(clicks, total, 'en-US').padStart(4);

const formatTime = (time: string, zone: string): string =>
  DateTime.fromISO(time, { zone }).toFormat('yyyy-MM-dd HH:mm');

export const describeGap = (completeFrom: string, tz: string): string =>
  `Complete only from ${formatTime(completeFrom, tz)} (${tz}). Earlier clicks have expired, or were not recorded in this detail.`;

function formatFilters({ filters }: StatsReport): string[] {
  const each = Object.entries(filters ?? {}).map(([name, values]) => `${name} ${values.join(' or ')}`);
  return each.length > 0 ? [`Only ${each.join(', and ')}`] : [];
}

function formatComparison(report: StatsReport): string[] {
  if (!report.previous) return [];
  const { from, to, comparable_until } = report.previous;
  const change = describeChange(report);
  if (!change) return [`Not compared with ${from} to ${to}, because some clicks are not on record.`];
  return [`${change} in ${from} to ${comparable_until ? formatTime(comparable_until, report.tz) : to}`];
}

/** A count that may lack clicks says how many at most, and a link that is not in use says why. */
function listLinkNotes({ state, max_uncounted_clicks: missed }: TopLink): string[] {
  return [topLinkStateWords[state] ?? [], missed > 0 ? `up to ${formatCount(missed)} more` : []].flat();
}

const formatNotes = (notes: readonly string[]): string => (notes.length > 0 ? ` (${notes.join(', ')})` : '');

function formatHeading(subject: string, report: StatsReport): string[] {
  const { from, to, tz, complete_from, total_clicks, qr_clicks, unique_visitors } = report;
  const figures = [
    pluralise(total_clicks, 'click') + (qr_clicks > 0 ? ` (${pluralise(qr_clicks, 'QR scan')})` : ''),
    ...(typeof unique_visitors === 'number' ? [`about ${pluralise(unique_visitors, 'visitor')}`] : []),
    `${formatCount(report.bot_clicks)} more from bots`,
  ];
  return [
    `${subject}, ${from} to ${to} (${tz})`,
    ...formatFilters(report),
    figures.join(', '),
    ...formatComparison(report),
    ...(complete_from ? [describeGap(complete_from, tz)] : []),
  ];
}

export function formatReport(subject: string, report: StatsReport): string[] {
  const { total_clicks, breakdown_total } = report;
  const wholeDays =
    'Days counted by an earlier version have visitors and breakdowns only by whole UTC day, ' +
    `so those cover ${pluralise(breakdown_total, 'click')}.`;
  return [
    ...formatHeading(subject, report),
    ...(total_clicks === 0 ? [] : ['', ...timeChart(report), ...formatRankings(report)]),
    ...formatConversions(report),
    ...(breakdown_total === total_clicks ? [] : ['', wholeDays]),
  ];
}

export function formatTopLinks(subject: string, report: StatsReport): string[] {
  const links = (report.top_links ?? []).filter(({ clicks }) => clicks > 0);
  const hasIds = links.some(({ external_id }) => external_id);
  const optional = (cell: string | null) => (hasIds ? [cell] : []);
  const rows = links.map((link) => [
    describeLinkId(link.id) + formatNotes(listLinkNotes(link)),
    link.clicks,
    formatShareCell(link.clicks, report.total_clicks),
    ...optional(link.external_id ?? null),
    link.title,
  ]);
  const heading = ['LINK', 'CLICKS', 'SHARE', ...optional('EXTERNAL ID'), 'TITLE'];
  const table = rows.length > 0 ? ['', ...formatTable([heading, ...rows])] : [];
  return [...formatHeading(subject, report), ...table];
}

export const describeImportedClicks = (clicks: number): string[] =>
  clicks > 0 ? ['', `Not shown: ${pluralise(clicks, 'imported click')}. An import brings a total, but no days.`] : [];

function timeChart({ by_hour, by_day, tz }: StatsReport): string[] {
  const points: Point[] =
    by_hour?.map(({ hour, clicks }) => ({ label: formatTime(hour, tz), value: clicks })) ??
    by_day.map(({ date, clicks }) => ({ label: date, value: clicks }));
  return chart(points, by_hour ? 'hour' : 'day');
}

function formatRankings(report: StatsReport): string[] {
  const links = (report.top_links ?? []).map((link) => ({
    name: describeLinkId(link.id),
    clicks: link.clicks,
    notes: listLinkNotes(link),
  }));
  return [
    ...ranking('Links', links, report.total_clicks),
    ...listShownBreakdowns(report).flatMap(({ label, counts }) => ranking(label, counts, report.breakdown_total)),
  ];
}

interface Ranked extends Count {
  readonly notes?: readonly string[];
}

function ranking(title: string, counts: readonly Ranked[], total: number): string[] {
  if (counts.length === 0) return [];
  const top = counts.slice(0, SHOWN);
  const rest = total - sum(top.map(({ clicks }) => clicks));
  const shown: Ranked[] = [...top, ...(rest > 0 ? [{ name: '(the rest)', clicks: rest }] : [])];
  const rows = shown.map(({ name, country, clicks, notes = [] }) => [
    `  ${truncate(name, 24)}${country ? `, ${country}` : ''}${formatNotes(notes)}`.padEnd(26),
    formatCount(clicks).padStart(formatCount(total).length),
    formatShareCell(clicks, total),
    '█'.repeat(Math.round((clicks / total) * BAR)),
  ]);
  return ['', title, ...formatTable(rows)];
}
