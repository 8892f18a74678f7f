import { unescape } from 'node:querystring';
import { UNKNOWN } from '../../contract/breakdowns.js';
import { clickLimits } from '../../contract/click-filters.js';
import { limits } from '../../contract/limits.js';
import { LinkId } from '../codes/link-id.js';

/** What the edge function logged about a request. */
export interface LogData {
  /** Undefined if the id is damaged. */
  readonly key?: string;
  /** Empty if nothing was logged. */
  readonly variant: string;
  readonly city: string;
  readonly isPrefetch: boolean;
  readonly planFailed: boolean;
}

/** What `formatLogData` writes, in the log's encoding. AWS does not say whether it is encoded once or twice. */
const LOG_DATA = /^(~|%(?:25)?7E)?([\w-]+)(\.prefetch)?(?:(%20|%2520|\+)(.*))?/i;

export function parseLogData(logged: string): LogData {
  const [, tilde, id, prefetch, space, variant] = LOG_DATA.exec(logged) ?? [];
  if (id === undefined) return { key: undefined, variant: '', city: UNKNOWN, isPrefetch: false, planFailed: false };
  const [name = '', city = ''] = decode(variant ?? '', space).split('\t');
  return {
    key: LinkId.tryParse(tilde ? `~${id}` : id)?.key,
    variant: variant ? checkName(name, 2 * limits.variantName) : 'default',
    city: parseCity(city),
    isPrefetch: prefetch !== undefined,
    planFailed: !variant,
  };
}

/** The space before the variant shows how it was encoded. */
function decode(logged: string, space: string | undefined): string {
  const once = unescape(space === '+' ? logged.replaceAll('+', ' ') : logged);
  return space === '%2520' ? unescape(once) : once;
}

const checkName = (name: string, most: number): string =>
  name === '' || name.length > most || /\p{Cc}/u.test(name) ? UNKNOWN : name;

/** CloudFront cuts long log data, which can leave half a character. */
function parseCity(header: string): string {
  const city = unescape(header).normalize('NFC').trim();
  return /[%\uFFFD]/.test(city) ? UNKNOWN : checkName(city, clickLimits.name);
}
