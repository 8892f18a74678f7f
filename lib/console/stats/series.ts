import type { Stats } from '../../../lambdas/api/types.js';

export interface Bar {
  readonly clicks: number;
  /** For the axis. */
  readonly tick: string;
  readonly label: string;
}

const format = (options: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat(undefined, options);

/** A bar for each hour if the stats have hours, or else for each day. */
export function toBars({ by_day, by_hour, tz }: Pick<Stats, 'by_day' | 'by_hour' | 'tz'>): Bar[] {
  const day = { month: 'short', day: 'numeric' } as const;
  if (by_hour) {
    const clock = { hour: 'numeric', minute: '2-digit', timeZone: tz } as const;
    const tick = format({ ...clock, weekday: by_day.length > 1 ? 'short' : undefined });
    // The zone's name tells apart the two hours that share a name when the clocks go back.
    const label = format({ ...day, ...clock, timeZoneName: 'short' });
    return by_hour.map(({ hour, clicks }) => barAt(hour, clicks, tick, label));
  }
  // These dates are already the viewer's. They parse as UTC, so any other zone could shift them by a day.
  const tick = format({ ...day, timeZone: 'UTC' });
  const label = format({ ...day, weekday: 'short', year: 'numeric', timeZone: 'UTC' });
  return by_day.map(({ date, clicks }) => barAt(date, clicks, tick, label));
}

function barAt(time: string, clicks: number, tick: Intl.DateTimeFormat, label: Intl.DateTimeFormat): Bar {
  return { clicks, tick: tick.format(new Date(time)), label: label.format(new Date(time)) };
}
