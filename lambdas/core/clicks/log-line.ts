import { unescape } from 'node:querystring';
import { clickLogFields, type ClickLogField } from '../../contract/click-log.js';
import type { LinkId } from '../codes/link-id.js';
import { parseLinkPath } from '../codes/path.js';
import { parseUserAgent } from './agent.js';
import { UNKNOWN, type Names } from './breakdown.js';
import { parseReferrer } from './referrer.js';
import { hashVisitor } from './visitor.js';

export interface Click {
  readonly link: LinkId;
  /** Epoch milliseconds. */
  readonly time: number;
  /** Empty if the log has none. */
  readonly requestId: string;
  /** Absent for a bot. */
  readonly person?: Names & { readonly visitor: number };
}

const column = Object.fromEntries(clickLogFields.map((field, index) => [field, index])) as Record<
  ClickLogField,
  number
>;

const readField = (value = '-'): string => (value === '-' ? '' : value);

/** Reads one line of CloudFront's real-time log. It never throws, so that no line can block a shard. */
export function parseLogLine(line: string, salt: string): Click | 'no click' | 'unreadable' {
  const values = line.split('\t');
  const timestamp = readField(values[column.timestamp]);
  const status = readField(values[column['sc-status']]);
  if (values.length !== clickLogFields.length || !/^\d{1,10}(?:\.\d+)?$/.test(timestamp)) return 'unreadable';
  if (!/^30[1278]$/.test(status)) return /^\d{0,3}$/.test(status) ? 'no click' : 'unreadable';

  // The result type `Redirect` is CloudFront's own redirect from HTTP to HTTPS. The click follows in another line.
  if (values[column['cs-method']] !== 'GET' || values[column['x-edge-result-type']] === 'Redirect') return 'no click';
  const path = parseLinkPath(decodePath(readField(values[column['cs-uri-stem']])));
  if (!path || path.preview) return 'no click';

  return {
    link: path.id,
    time: Math.round(Number(timestamp) * 1000),
    requestId: readField(values[column['x-edge-request-id']]),
    person: parsePerson(values, path.id, salt),
  };
}

function parsePerson(values: readonly string[], link: LinkId, salt: string): Click['person'] {
  const userAgent = readField(values[column['cs-user-agent']]);
  const agent = parseUserAgent(userAgent);
  if (agent === 'bot') return undefined;
  const country = readField(values[column['c-country']]);
  return {
    visitor: hashVisitor(salt, link.key, readField(values[column['c-ip']]), userAgent),
    countries: /^[A-Z]{2}$/.test(country) ? country : UNKNOWN,
    referrers: parseReferrer(readField(values[column['cs-referer']])),
    browsers: agent.browser,
    systems: agent.system,
    devices: agent.device,
  };
}

/** The path as the redirect function saw it. It is decoded twice: for the log's encoding, then the visitor's. */
function decodePath(stem: string): string {
  return stem.includes('%') ? unescape(unescape(stem.replace(/\?.*/s, ''))) : stem;
}
