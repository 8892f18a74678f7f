let latest: { tz: string; format: Intl.DateTimeFormat } | undefined;

/** A time as ISO 8601 on the zone's clock, such as `2031-03-07T10:00:00.000+01:00`. Where that is UTC's, it ends in `Z`. */
export function formatLocalTime(time: string, tz: string): string {
  // Making a format takes far longer than using it.
  if (latest?.tz !== tz)
    latest = { tz, format: new Intl.DateTimeFormat('en', { timeZone: tz, timeZoneName: 'longOffset' }) };
  const [offset, sign, hours, minutes] = /([+-])(\d\d):(\d\d)/.exec(latest.format.format(new Date(time))) ?? [];
  const ahead = Number(`${sign}1`) * (60 * Number(hours) + Number(minutes));
  return offset && ahead ? new Date(Date.parse(time) + ahead * 60_000).toISOString().replace('Z', offset) : time;
}
