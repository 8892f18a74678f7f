import type { Figures } from '../../../../lambdas/contract/stats-report.js';

export interface Bar {
  readonly clicks: number;
  readonly label: string;
  readonly start: Date;
  /** It may have had clicks, but none are on record. */
  readonly isUnknown: boolean;
}

const DAY = { month: 'short', day: 'numeric' } as const;
const dayLabel = new Intl.DateTimeFormat(undefined, { ...DAY, weekday: 'short', year: 'numeric' });
// The zone's name tells apart the two hours that share a name when the clocks go back.
const hourLabel = new Intl.DateTimeFormat(undefined, {
  ...DAY,
  hour: 'numeric',
  minute: '2-digit',
  timeZoneName: 'short',
});

/** A bar for each hour if the stats have hours, or else for each day. */
export function toBars({ by_day, by_hour, complete_from }: Figures): Bar[] {
  const toBar = (clicks: number, start: Date) => ({
    clicks,
    start,
    isUnknown: clicks === 0 && complete_from !== null && start < new Date(complete_from),
    label: (by_hour ? hourLabel : dayLabel).format(start),
  });
  if (by_hour) return by_hour.map(({ hour, clicks }) => toBar(clicks, new Date(hour)));
  return by_day.map(({ date, clicks }) => toBar(clicks, new Date(`${date}T00:00`)));
}
