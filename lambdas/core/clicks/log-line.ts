import { unescape } from 'node:querystring';
import { QR_MARKER } from '../../contract/click-event.js';
import { clickLogFields, clickLogLayouts, type ClickLogField } from '../../contract/click-log.js';
import { limits } from '../../contract/limits.js';
import { LinkId } from '../codes/link-id.js';
import { parseLinkPath } from '../codes/path.js';
import { parseUserAgent, type Agent } from './agent.js';
import { UNKNOWN } from './breakdown.js';
import type { ShardPosition } from './checkpoint.js';
import { parseReferrer } from './referrer.js';

/** A request that got a link's redirect. */
export interface Click {
  /** `LinkId.key`. */
  readonly key: string;
  /** Epoch milliseconds. */
  readonly time: number;
  readonly position: ShardPosition;
  /** Empty if the log has none, as is `host`. */
  readonly requestId: string;
  readonly host: string;
  readonly address: string;
  readonly userAgent: string;
  readonly agent: Agent;
  /** Also for a browser's prefetch. */
  readonly isBot: boolean;
  readonly isScan: boolean;
  readonly country: string;
  readonly referrer: string;
  /** The edge function could not follow the link's plan, so the visitor got its `url`. */
  readonly planFailed: boolean;
  /** Empty where the edge function did not log it, until the link has been read. */
  variant: string;
  /** Whose link it was at the time. Undefined until the link has been read, and if its item is gone. */
  owner: string | undefined;
  /** The batch has the same request in an earlier line. */
  isRepeat: boolean;
  /** Kept here by the first rollup that hashes the visitor. */
  digest: string | undefined;
}

const toColumns = (fields: readonly ClickLogField[]) =>
  Object.fromEntries(clickLogFields.map((field) => [field, fields.indexOf(field)])) as Record<ClickLogField, number>;

/** A field that a layout lacks has the column -1. */
const columnsByCount = new Map(clickLogLayouts.map((fields) => [fields.length, toColumns(fields)]));

const readField = (value = '-'): string => (value === '-' ? '' : value);

/** Undefined if no layout has this many fields. */
function splitLine(text: string) {
  const values = text.split('\t');
  const at = columnsByCount.get(values.length);
  return (
    at && {
      timestamp: readField(values[at.timestamp]),
      address: readField(values[at['c-ip']]),
      status: readField(values[at['sc-status']]),
      method: readField(values[at['cs-method']]),
      host: readField(values[at['cs-host']]),
      stem: readField(values[at['cs-uri-stem']]),
      requestId: readField(values[at['x-edge-request-id']]),
      userAgent: readField(values[at['cs-user-agent']]),
      referrer: readField(values[at['cs-referer']]),
      result: readField(values[at['x-edge-result-type']]),
      country: readField(values[at['c-country']]),
      logData: readField(values[at['viewer-response-log-data']]),
    }
  );
}

type Line = NonNullable<ReturnType<typeof splitLine>>;

/** What `formatLogData` writes, in the log's encoding. AWS does not say whether it is encoded once or twice. */
const LOG_DATA = /^(~|%(?:25)?7E)?([\w-]+)(\.prefetch)?(?:(%20|%2520|\+)(.*))?/i;

const SCAN = new RegExp(`^[^?]*\\?(?:.*&)?${QR_MARKER}(?:&|$)`);

/**
 * Reads one line of CloudFront's real-time log. It never throws, so that no line can block a shard.
 *
 * @param domains The names of the further domains. Any other host is the default domain's.
 */
export function parseLogLine(
  text: string,
  position: ShardPosition,
  domains: readonly string[] = [],
): Click | 'no click' | 'function failed' | 'unreadable' {
  const line = splitLine(text);
  if (!line) return 'unreadable';
  const { timestamp, status, result, logData, country, stem } = line;
  if (!/^\d{1,10}(?:\.\d+)?$/.test(timestamp)) return 'unreadable';
  if (status !== '302' && !/^30[178]$/.test(status)) {
    if (/^Function\w*Error$/.test(result)) return 'function failed';
    return /^\d{0,3}$/.test(status) ? 'no click' : 'unreadable';
  }

  // The result type `Redirect` is CloudFront's own redirect from HTTP to HTTPS. The click follows in another line.
  if (line.method !== 'GET' || result === 'Redirect') return 'no click';
  const logged = logData ? LOG_DATA.exec(logData) : null;
  const link = (logged && LinkId.tryParse((logged[1] ? '~' : '') + String(logged[2]))) ?? findByPath(line, domains);
  if (!link) return 'no click';

  const agent = parseUserAgent(line.userAgent);
  return {
    key: link.key,
    time: Math.round(Number(timestamp) * 1000),
    position,
    requestId: line.requestId,
    host: line.host,
    address: line.address,
    userAgent: line.userAgent,
    agent,
    isBot: agent.isBot || logged?.[3] !== undefined,
    isScan: stem.includes(QR_MARKER) && SCAN.test(stem),
    country: /^[A-Z]{2}$/.test(country) ? country : UNKNOWN,
    referrer: parseReferrer(line.referrer),
    planFailed: logged !== null && !logged[5],
    variant: logged ? decodeVariant(logged[5], logged[4]) : '',
    owner: undefined,
    isRepeat: false,
    digest: undefined,
  };
}

/** The space before the variant shows how it was encoded. */
function decodeVariant(logged = 'default', space?: string): string {
  if (logged === 'default' || logged === '') return 'default';
  const once = unescape(space === '+' ? logged.replaceAll('+', ' ') : logged);
  const name = space === '%2520' ? unescape(once) : once;
  return name.length > 2 * limits.variantName || /\p{Cc}/u.test(name) ? UNKNOWN : name;
}

export const normaliseLoggedHost = (host: string): string => host.toLowerCase().replace(/\.?(:\d*)?$/, '');

function findByPath(line: Line, domains: readonly string[]): LinkId | undefined {
  const host = domains.length > 0 ? normaliseLoggedHost(line.host) : '';
  const path = parseLinkPath(decodePath(line.stem), domains.includes(host) ? host : undefined);
  return path?.preview ? undefined : path?.id;
}

/** The path as the redirect function saw it. It is decoded twice: for the log's encoding, then the visitor's. */
function decodePath(stem: string): string {
  return stem.includes('%') ? unescape(unescape(stem.replace(/\?.*/s, ''))) : stem;
}
