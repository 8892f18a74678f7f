import { unescape } from 'node:querystring';
import { TOKEN_PARAMETER } from '../../contract/choose.js';
import { QR_MARKER } from '../../contract/click-event.js';
import { clickLogFields, clickLogLayouts, type ClickLogField } from '../../contract/click-log.js';
import { parseLinkPath } from '../codes/path.js';
import { hasExpired, splitToken } from '../codes/query-token.js';
import { parseUserAgent } from './agent.js';
import { UNKNOWN } from './breakdown.js';
import type { ShardPosition } from './checkpoint.js';
import type { Click } from './click.js';
import { parseLogData } from './log-data.js';
import { getReferrerHost, nameReferrer } from './referrer.js';
import { createVisitorHash, NO_VISITOR } from './visitor.js';

const toColumns = (fields: readonly ClickLogField[]) =>
  Object.fromEntries(clickLogFields.map((field) => [field, fields.indexOf(field)])) as Record<ClickLogField, number>;

/** A field that a layout lacks has the column -1. */
const columnsByCount = new Map(clickLogLayouts.map((fields) => [fields.length, toColumns(fields)]));

const readField = (value = '-'): string => (value === '-' ? '' : value);

const SCAN = new RegExp(`^[^?]*\\?(?:.*&)?${QR_MARKER}(?:&|$)`);

/** A line's time is that of the answer's end, when a token that let it through may have expired. */
const ANSWER_MS = 60_000;

/** A batch repeats most values. Sharing one result for each also makes the later counting by name faster. */
function memoise<Value>(parse: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  let latestText = '';
  let latest = parse(latestText);
  return (text) => {
    if (text === latestText) return latest;
    let value = known.get(text);
    if (value === undefined) known.set(text, (value = parse(text)));
    latestText = text;
    return (latest = value);
  };
}

/**
 * A function that reads the lines of one batch of CloudFront's real-time log. It never throws, so that no line can
 * block a shard.
 *
 * @param domains The names of the further domains. Any other host is the default domain's.
 */
export function createLineParser(salt: string, domains: readonly string[] = []) {
  const toVisitorHash = createVisitorHash(salt);
  const readAgent = memoise((userAgent) => ({ is: parseUserAgent(userAgent), hashVisitor: toVisitorHash(userAgent) }));
  const readCountry = memoise((country) => (/^[A-Z]{2}$/.test(country) ? country : UNKNOWN));
  const readHost = memoise((host) => host.toLowerCase().replace(/\.?(:\d*)?$/, ''));
  const readLogData = memoise(parseLogData);
  const readReferrer = memoise((referer) => nameReferrer(getReferrerHost(referer)));

  return (text: string, position: ShardPosition): Click | 'no click' | 'function failed' | 'unreadable' => {
    const values = text.split('\t');
    const at = columnsByCount.get(values.length);
    const timestamp = at && values[at.timestamp];
    if (!at || !timestamp || !/^\d{1,10}(?:\.\d+)?$/.test(timestamp)) return 'unreadable';
    const status = readField(values[at['sc-status']]);
    const result = readField(values[at['x-edge-result-type']]);
    if (status !== '302' && !/^30[178]$/.test(status)) {
      if (/^Function\w*Error$/.test(result)) return 'function failed';
      return /^\d{0,3}$/.test(status) ? 'no click' : 'unreadable';
    }

    // The result type `Redirect` is CloudFront's own redirect from HTTP to HTTPS. The click follows in another line.
    if (values[at['cs-method']] !== 'GET' || result === 'Redirect') return 'no click';
    const logged = readLogData(readField(values[at['viewer-response-log-data']]));
    const host = readHost(readField(values[at['cs-host']]));
    const stem = readField(values[at['cs-uri-stem']]);
    const key = logged.key ?? findByPath(stem, domains.includes(host) ? host : undefined);
    if (key === undefined) return 'no click';

    const agent = readAgent(readField(values[at['cs-user-agent']]));
    const isBot = agent.is.isBot || logged.isPrefetch;
    const time = Math.round(Number(timestamp) * 1000);
    const token = stem.includes(TOKEN_PARAMETER) ? splitToken(stem.slice(stem.indexOf('?') + 1)).token : undefined;
    return {
      key,
      time,
      position,
      requestId: readField(values[at['x-edge-request-id']]),
      host,
      visitor: isBot ? NO_VISITOR : agent.hashVisitor(key, readField(values[at['c-ip']])),
      agent: agent.is,
      isBot,
      isScan: stem.includes(QR_MARKER) && SCAN.test(stem),
      country: readCountry(readField(values[at['c-country']])),
      referrer: token?.referrer ? nameReferrer(token.referrer) : readReferrer(readField(values[at['cs-referer']])),
      unlockId: token?.kind === 'open' && !hasExpired(token, time - ANSWER_MS) ? token.id : undefined,
      planFailed: logged.planFailed,
      variant: logged.variant,
      owner: undefined,
      isRepeat: false,
    };
  };
}

function findByPath(stem: string, domain: string | undefined): string | undefined {
  const path = parseLinkPath(decodePath(stem), domain);
  return path?.preview ? undefined : path?.id.key;
}

/** The path as the redirect function saw it. It is decoded twice: for the log's encoding, then the visitor's. */
function decodePath(stem: string): string {
  return stem.includes('%') ? unescape(unescape(stem.replace(/\?.*/s, ''))) : stem;
}
