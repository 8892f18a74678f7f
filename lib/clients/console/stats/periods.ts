// The periods that have a button.
import { DAY_MS } from '../../../../lambdas/contract/time.js';

/** Dates in the viewer's zone, both included. */
export interface Days {
  readonly from: string;
  readonly to: string;
}

/** Counted on the calendar, as UTC dates: a local day may have 23 or 25 hours. */
export const addDays = (date: string, days: number): string =>
  new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

const MONDAY = 1;

/** From 1 for Monday to 7 for Sunday. Not every browser can tell. */
function findFirstWeekday(): number {
  const locale: Intl.Locale & { getWeekInfo?: () => { firstDay: number } } = new Intl.Locale(
    new Intl.DateTimeFormat().resolvedOptions().locale,
  );
  return locale.getWeekInfo?.().firstDay ?? MONDAY;
}

function findLastWeek(today: string): Days {
  const start = addDays(today, -((new Date(today).getUTCDay() + 7 - findFirstWeekday()) % 7));
  return { from: addDays(start, -7), to: addDays(start, -1) };
}

const findMonthStart = (date: string): string => `${date.slice(0, 7)}-01`;

function findLastMonth(today: string): Days {
  const to = addDays(findMonthStart(today), -1);
  return { from: findMonthStart(to), to };
}

export interface Preset {
  /** Its name in the address. */
  readonly id: string;
  readonly label: string;
  readonly findDays: (today: string) => Days;
}

const endingToday = (days: number, label: string): Preset => ({
  id: String(days),
  label,
  findDays: (today) => ({ from: addDays(today, 1 - days), to: today }),
});

export const DEFAULT_DAYS = 30;

export const defaultPreset = endingToday(DEFAULT_DAYS, '30 days');

export const presets: readonly Preset[] = [
  endingToday(1, 'Today'),
  endingToday(7, '7 days'),
  defaultPreset,
  endingToday(90, '90 days'),
  endingToday(365, '1 year'),
  { id: 'last-week', label: 'Last week', findDays: findLastWeek },
  { id: 'last-month', label: 'Last month', findDays: findLastMonth },
];
