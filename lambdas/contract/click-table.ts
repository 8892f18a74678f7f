// Single clicks as a table.
import type { ClickEvent } from './click-event.js';
import { SAFE_CSV } from './csv.js';
import { formatLocalTime } from './local-time.js';

const columns = [
  'id',
  'at',
  'link_id',
  'code',
  'domain',
  'owner',
  'external_id',
  'tags',
  'variant',
  'qr',
  'country',
  'city',
  'referrer',
  'browser',
  'system',
  'device',
] satisfies (keyof ClickEvent)[];

export const CLICKS_CSV = { ...SAFE_CSV, header: true, columns };

/** The response headers of a CSV page, which hold what JSON has beside the clicks. Each is absent in place of null. */
export const NEXT_CURSOR_HEADER = 'x-next-cursor';
export const COMPLETE_FROM_HEADER = 'x-complete-from';

export const toClickRow = (click: ClickEvent, tz: string) => ({
  ...click,
  at: formatLocalTime(click.at, tz),
  tags: click.tags.some((tag) => tag.includes(',')) ? JSON.stringify(click.tags) : click.tags.join(', '),
  qr: String(click.qr),
});
