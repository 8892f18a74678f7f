import type { ClickEvent } from './click-event.js';

/** The export's columns, with their types in Glue. `at` is text, which every JSON reader takes as it is. */
export const exportColumns = {
  id: 'string',
  at: 'string',
  link_id: 'string',
  code: 'string',
  domain: 'string',
  owner: 'string',
  external_id: 'string',
  tags: 'array<string>',
  variant: 'string',
  qr: 'boolean',
  country: 'string',
  referrer: 'string',
  browser: 'string',
  system: 'string',
  device: 'string',
  bot: 'boolean',
  city: 'string',
} as const satisfies Record<keyof ClickEvent | 'bot', string>;

/** The partition column: the click's date in UTC. */
export const EXPORT_PARTITION = 'day';

export const toExportFolder = (day: string): string => `${EXPORT_PARTITION}=${day}/`;
