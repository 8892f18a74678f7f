import { wallClock } from '../format.js';
import type { Report } from './report.js';

export interface Bar {
  readonly clicks: number;
  readonly label: string;
  readonly unit: 'hour' | 'day';
  /** Its start on the viewer's wall clock, held as a time in UTC. */
  readonly start: Date;
}

export const formatAsUtc = (options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat(undefined, { ...options, timeZone: 'UTC' });

/** A bar for each hour if the stats have hours, or else for each day. */
export function toBars({ by_day, by_hour }: Report): Bar[] {
  const day = { month: 'short', day: 'numeric' } as const;
  if (by_hour) {
    // The zone's name tells apart the two hours that share a name when the clocks go back.
    const label = new Intl.DateTimeFormat(undefined, {
      ...day,
      hour: 'numeric',
      minute: '2-digit',
      timeZoneName: 'short',
    });
    return by_hour.map(({ hour, clicks }) => {
      const time = new Date(hour);
      return { clicks, label: label.format(time), unit: 'hour', start: new Date(`${wallClock(time)}Z`) };
    });
  }
  const label = formatAsUtc({ ...day, weekday: 'short', year: 'numeric' });
  return by_day.map(({ date, clicks }) => {
    const start = new Date(date);
    return { clicks, label: label.format(start), unit: 'day', start };
  });
}
