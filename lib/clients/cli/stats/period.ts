// The option --last.
import { InvalidArgumentError } from 'commander';
import { DateTime } from 'luxon';
import { limits } from '../../../../lambdas/contract/limits.js';
import type { StatsRange } from '../../sdk/api-client.js';
import { usageError } from '../terminal/errors.js';
import { quote } from '../terminal/text.js';

const PERIOD = /^(?=\w)(\d*)[\s-]*(?:d|days?|(w|wks?|weeks?))?$/i;
const UNIT = /^(hour|day|week|month|year)s?$/i;

/** In days. Stats are by whole days, and a month has no one length. */
export function parsePeriod(text: string): number {
  const [period, count, weeks] = PERIOD.exec(text.trim()) ?? [];
  if (period === undefined) throw new InvalidArgumentError('Give days or weeks, such as 7d, 30d or 2w.');
  const days = Number(count || 1) * (weeks ? 7 : 1);
  if (days >= 1 && days <= limits.statsDays) return days;
  throw new InvalidArgumentError(`It must be from 1 to ${limits.statsDays} days.`);
}

/** Without quotes, the unit of `--last 7 days` would be taken for a link. */
export function joinPeriod(argv: readonly string[]): string[] {
  const at = argv.indexOf('--last') + 1;
  const [count = '', unit = ''] = argv.slice(at);
  return at > 0 && /^\d+$/.test(count) && UNIT.test(unit) ? argv.toSpliced(at, 2, `${count} ${unit}`) : [...argv];
}

/** That many days up to the range's last, which is today in its zone unless it says otherwise. */
export function limitToLast(days: number, range: StatsRange): StatsRange {
  const zone = range.tz?.trim() || 'UTC';
  const to = range.to ?? DateTime.now().setZone(zone).toISODate();
  if (to === null) throw usageError(`--tz ${quote(zone)} is not an IANA time zone such as Europe/Paris.`);
  const from = DateTime.fromISO(to, { zone: 'UTC' })
    .minus({ days: days - 1 })
    .toISODate();
  if (from === null) throw usageError(`--to ${quote(to)} is not a real date such as 2031-03-01.`);
  return { ...range, from, to };
}
