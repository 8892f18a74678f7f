import { DateTime } from 'luxon';
import { listShownBreakdowns, type Count } from '../../../../lambdas/contract/breakdowns.js';
import type { StatsReport } from '../../../../lambdas/contract/stats-report.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { chart, sum, type Point } from '../terminal/chart.js';
import { formatTable } from '../terminal/table.js';
import { formatCount, pluralise, truncate } from '../terminal/text.js';

const SHOWN = 5;
const BAR = 20;

const formatShare = (clicks: number, total: number): string => `${Math.round((clicks / total) * 100)}%`.padStart(4);

function formatHeading(subject: string, report: StatsReport): string[] {
  const { from, to, tz, total_clicks, qr_clicks, unique_visitors } = report;
  const figures = [
    pluralise(total_clicks, 'click') + (qr_clicks > 0 ? ` (${pluralise(qr_clicks, 'QR scan')})` : ''),
    ...(typeof unique_visitors === 'number' ? [`about ${pluralise(unique_visitors, 'visitor')}`] : []),
    `${formatCount(report.bot_clicks)} more from bots`,
  ];
  return [`${subject}, ${from} to ${to} (${tz})`, figures.join(', ')];
}

export function formatReport(subject: string, report: StatsReport): string[] {
  const { total_clicks, breakdown_total } = report;
  const wholeDays =
    'Days counted by an earlier version have visitors and breakdowns only by whole UTC day, ' +
    `so those cover ${pluralise(breakdown_total, 'click')}.`;
  return [
    ...formatHeading(subject, report),
    ...(total_clicks === 0 ? [] : ['', ...timeChart(report), ...formatRankings(report)]),
    ...(breakdown_total === total_clicks ? [] : ['', wholeDays]),
  ];
}

export function formatTopLinks(subject: string, report: StatsReport): string[] {
  const links = (report.top_links ?? []).filter(({ clicks }) => clicks > 0);
  const hasIds = links.some(({ external_id }) => external_id);
  const optional = (cell: string | null) => (hasIds ? [cell] : []);
  const rows = links.map(({ id, clicks, title, external_id }) => [
    describeLinkId(id),
    clicks,
    formatShare(clicks, report.total_clicks),
    ...optional(external_id ?? null),
    title,
  ]);
  const heading = ['LINK', 'CLICKS', 'SHARE', ...optional('EXTERNAL ID'), 'TITLE'];
  const table = rows.length > 0 ? ['', ...formatTable([heading, ...rows])] : [];
  return [...formatHeading(subject, report), ...table];
}

export const describeImportedClicks = (clicks: number): string[] =>
  clicks > 0 ? ['', `Not shown: ${pluralise(clicks, 'imported click')}. An import brings a total, but no days.`] : [];

function timeChart({ by_hour, by_day, tz }: StatsReport): string[] {
  const local = (hour: string): string => DateTime.fromISO(hour, { zone: tz }).toFormat('yyyy-MM-dd HH:mm');
  const points: Point[] =
    by_hour?.map(({ hour, clicks }) => ({ label: local(hour), value: clicks })) ??
    by_day.map(({ date, clicks }) => ({ label: date, value: clicks }));
  return chart(points, by_hour ? 'hour' : 'day');
}

function formatRankings(report: StatsReport): string[] {
  const links = (report.top_links ?? []).map(({ id, clicks }) => ({ name: describeLinkId(id), clicks }));
  return [
    ...ranking('Links', links, report.total_clicks),
    ...listShownBreakdowns(report).flatMap(({ label, counts }) => ranking(label, counts, report.breakdown_total)),
  ];
}

function ranking(title: string, counts: readonly Count[], total: number): string[] {
  if (counts.length === 0) return [];
  const top = counts.slice(0, SHOWN);
  const rest = total - sum(top.map(({ clicks }) => clicks));
  const rows = [...top, ...(rest > 0 ? [{ name: '(the rest)', clicks: rest }] : [])].map(({ name, clicks }) => [
    `  ${truncate(name, 24).padEnd(24)}`,
    formatCount(clicks).padStart(formatCount(total).length),
    formatShare(clicks, total),
    '█'.repeat(Math.round((clicks / total) * BAR)),
  ]);
  return ['', title, ...formatTable(rows)];
}
