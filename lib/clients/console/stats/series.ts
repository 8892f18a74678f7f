import type { Report } from './report.js';

export interface Bar {
  readonly clicks: number;
  readonly label: string;
  readonly start: Date;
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
export function toBars({ by_day, by_hour }: Report): Bar[] {
  const toBar = (clicks: number, start: Date) => ({
    clicks,
    start,
    label: (by_hour ? hourLabel : dayLabel).format(start),
  });
  if (by_hour) return by_hour.map(({ hour, clicks }) => toBar(clicks, new Date(hour)));
  return by_day.map(({ date, clicks }) => toBar(clicks, new Date(`${date}T00:00`)));
}
