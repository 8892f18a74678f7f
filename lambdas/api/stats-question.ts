import { OTHER, UNKNOWN } from '../contract/breakdowns.js';
import { clickFilterNames, clickLimits, type ClickFilterName, type ClickFilters } from '../contract/click-filters.js';
import { describeEmptyFilter, isBlank } from '../contract/filters.js';
import { tryParseUrl } from '../contract/urls.js';
import { countries } from '../contract/vocabulary.js';
import type { Question } from '../core/clicks/question.js';
import { parseRange, type RangeQuery } from '../core/clicks/range.js';
import { nameReferrer } from '../core/clicks/referrer.js';
import { quote } from '../core/platform/api-error.js';
import { fieldError, type Fault } from '../core/platform/field-error.js';

export type QuestionQuery = RangeQuery & ClickFilters & { readonly compare?: 'true' | 'false' };

/** What people call the browsers, systems and devices that have another name in the stats. */
const USUAL_NAMES: Partial<Record<ClickFilterName, ReadonlyMap<string, string>>> = {
  browser: new Map(
    Object.entries({
      edge: 'Microsoft Edge',
      'google chrome': 'Chrome',
      samsung: 'Samsung Internet for Android',
      'samsung internet': 'Samsung Internet for Android',
    }),
  ),
  system: new Map(Object.entries({ mac: 'macOS', 'mac os': 'macOS', chromeos: 'Chrome OS' })),
  device: new Map(Object.entries({ phone: 'mobile', computer: 'desktop' })),
};

const refuse = (fault: Fault) => fieldError('invalid_request', fault);

function parseCountry(text: string): string {
  // The log may have a code that Intl does not know.
  const code = countries.findCode(text) ?? /^[A-Z]{2}$/.exec(text.toUpperCase())?.[0];
  if (code) return code;
  const message = `${quote(text)} is not a country. Use its English name, or a code such as DE.`;
  throw refuse({ path: ['country'], code: 'invalid', message });
}

function parseReferrer(text: string): string {
  const host = tryParseUrl(text.includes('://') ? text : `https://${text}`)?.hostname.replace(/\.$/, '');
  const name = host && !text.startsWith('…') ? nameReferrer(host) : UNKNOWN;
  return name === UNKNOWN ? text : name;
}

/** The name that the breakdown has for what was typed. */
function parseName(filter: ClickFilterName, typed: string): string {
  const text = typed.trim();
  const lower = text.toLowerCase();
  if (isBlank(text)) throw refuse({ path: [filter], code: 'empty', message: describeEmptyFilter(filter) });
  // A variant may have any name.
  if (filter === 'variant') return text;
  if (lower === OTHER)
    throw refuse({ path: [filter], code: 'invalid', fault: `cannot be "${OTHER}", which stands for many names` });
  if (lower === UNKNOWN) return UNKNOWN;
  if (filter === 'country') return parseCountry(text);
  return filter === 'referrer' ? parseReferrer(text) : (USUAL_NAMES[filter]?.get(lower) ?? text);
}

function parseFilter(filter: ClickFilterName, typed: readonly string[]): string[] {
  // A city, a variant and a whole address can have a comma of their own.
  const split = (text: string) =>
    filter === 'city' || filter === 'variant' || text.includes('/') ? [text] : text.split(',');
  const [texts, maximum] = [typed.flatMap(split), clickLimits.filterValues];
  if (texts.length > maximum)
    throw refuse({ path: [filter], code: 'too_many', maximum, fault: `has more than ${maximum} values` });
  return [...new Set(texts.map((text) => parseName(filter, text)))];
}

export const parseQuestion = (query: QuestionQuery, now = Date.now()): Question => ({
  range: parseRange(query, now),
  filters: Object.fromEntries(
    clickFilterNames.flatMap((name) => (query[name] ? [[name, parseFilter(name, query[name])]] : [])),
  ),
  compareAt: query.compare === 'true' ? now : undefined,
});
