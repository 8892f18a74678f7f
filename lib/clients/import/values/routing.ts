import { codeStyles, type CodeStyle } from '../../../../lambdas/contract/codes.js';
import type { Rule, SplitVariant } from '../../../../lambdas/contract/rules.js';
import { tryParseJson } from '../../sdk/text.js';
import { RowError } from '../errors.js';
import { parseAnyUrlCell } from './destination.js';
import { isBlank, isRecord, normaliseCell, toText } from './scalars.js';

function parseInnerUrl(url: string): string {
  try {
    return parseAnyUrlCell(url);
  } catch (error) {
    throw error instanceof RowError ? new RowError(`cannot be used: ${error.message}`) : error;
  }
}

export const parseOptionalUrl = (cell: string): string | null => (isBlank(cell) ? null : parseInnerUrl(cell));

const hasUrl = (item: unknown): item is { url: string } => typeof (item as { url?: unknown } | null)?.url === 'string';

/** Rules or a split, with their URLs as the API will store them. The API checks the rest. */
export function parseDestinationList<Item extends { url: string }>(cell: string): Item[] {
  const items = isBlank(cell) ? [] : tryParseJson(cell);
  if (!Array.isArray(items) || !items.every(hasUrl)) throw new RowError('is not a JSON list of objects with a "url".');
  return items.map((item) => ({ ...item, url: parseInnerUrl(item.url) }) as Item);
}

export function parseSystemRule(system: 'ios' | 'android', cell: string): Rule[] {
  const url = parseOptionalUrl(cell);
  return url ? [{ name: system, if: { systems: [system] }, url }] : [];
}

export function parseCountryRules(cell: string): Rule[] {
  const urls = isBlank(cell) ? {} : tryParseJson(cell);
  if (!isRecord(urls)) throw new RowError('is not a JSON object such as {"DE": "https://example.de"}.');
  return Object.entries(urls).map(([country, url]) => ({
    name: country.toLowerCase(),
    if: { countries: [country.toUpperCase()] },
    url: parseInnerUrl(toText(url)),
  }));
}

/** Some tools write every number as text. */
export const parseSplit = (cell: string): SplitVariant[] =>
  parseDestinationList<{ url: string; weight: unknown }>(cell).map(
    (variant) => ({ ...variant, weight: Number(variant.weight) }) as SplitVariant,
  );

export function parseCodeStyle(cell: string): CodeStyle | undefined {
  const style = codeStyles.find((each) => each === normaliseCell(cell));
  if (style ?? isBlank(cell)) return style;
  throw new RowError(`is not one of ${codeStyles.join(', ')}.`);
}
