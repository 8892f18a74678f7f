import type { Link } from '../links/link.js';

/** One link's open reports. DynamoDB drops a set when its last member goes. */
export interface ReportsItem {
  readonly sk: string;
  /** Each reads `<time> <id>,<url> <reason>`. */
  readonly entries?: Set<string>;
  /** The ids in `entries`, for conditions. Earlier releases did not keep them. */
  readonly ids?: Set<string>;
  /** How many reports found `entries` full. Only the latest of them is kept, in the same form. */
  readonly overflow?: number;
  readonly latest?: string;
  readonly latest_id?: string;
}

/** With this much of each URL, a link's reports fit in DynamoDB's 400 KB. */
const URL_KEPT = 3000;

export function formatEntry(id: string, { url }: Link, reason: string): string {
  const kept = url.length > URL_KEPT ? `${url.slice(0, URL_KEPT)}…` : url;
  return `${new Date().toISOString()} ${id},${kept} ${reason}`;
}

/** `url` is where the link led at the time. Earlier releases did not keep it. */
export function parseEntry(entry: string) {
  const [, at = '', id = '', url = null, reason = ''] = /^(\S+) ([\w-]+)(?:,(\S+))? (.*)$/s.exec(entry) ?? [];
  return { id, at, reason, url };
}

/** How many reports are open, and those that were kept, newest first. */
export function readReports({ entries = new Set(), overflow = 0, latest }: ReportsItem) {
  const kept = latest === undefined ? [...entries] : [...entries, latest];
  return { count: entries.size + overflow, reasons: kept.sort().reverse().map(parseEntry) };
}
