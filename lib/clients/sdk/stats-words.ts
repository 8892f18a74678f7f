// What the command and the console say about a report.
import type { Figures, TopLink } from '../../../lambdas/contract/stats-report.js';
import { formatCount } from './text.js';

export const topLinkStateWords: Record<TopLink['state'], string | null> = {
  present: null,
  deleted: 'deleted',
  handed_over: 'handed over',
  removed: 'removed',
};

export const formatShare = (clicks: number, total: number, locale?: string): string =>
  (clicks / total).toLocaleString(locale, { style: 'percent' });

/** Such as "Up 25% from 80 clicks". Undefined if either period lacks clicks, because the change is then not known. */
export function describeChange(report: Figures, format = formatCount): string | undefined {
  const { total_clicks: now, complete_from, previous } = report;
  if (!previous || complete_from || previous.complete_from) return undefined;
  const before = previous.comparable_clicks;
  const earlier = `from ${format(before)} ${before === 1 ? 'click' : 'clicks'}`;
  if (now === before) return `No change ${earlier}`;
  const percent = Math.round((100 * Math.abs(now - before)) / before);
  const size = before === 0 ? '' : percent === 0 ? ' under 1%' : ` ${format(percent)}%`;
  return `${now > before ? 'Up' : 'Down'}${size} ${earlier}`;
}
