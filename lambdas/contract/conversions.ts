// The figures of conversions, which the service and the sum of a tag's pages work out in the same way.
import { OTHER } from './breakdowns.js';

/** In the currency's smallest unit. */
export interface Money {
  currency: string;
  value: number;
}

export interface ConversionCount {
  conversions: number;
  revenue: Money[];
}

export interface NamedConversions extends ConversionCount {
  name: string;
}

/** Each is null under a filter other than `variant`, because a click's token tells nothing else about it. */
export interface ConversionFigures {
  conversions: number | null;
  converted_clicks: number | null;
  conversion_rate: number | null;
  revenue: Money[] | null;
  top_conversions: NamedConversions[] | null;
}

export const UNKNOWN_CONVERSIONS = {
  conversions: null,
  converted_clicks: null,
  conversion_rate: null,
  revenue: null,
  top_conversions: null,
} satisfies ConversionFigures;

export const splitResults = ['significant', 'not_significant', 'too_few', 'changed'] as const;

export interface SplitSide extends ConversionCount {
  variant: string;
  former_names: string[];
  clicks: number;
  converted_clicks: number;
  conversion_rate: number | null;
}

export interface SplitTest {
  variants: SplitSide[];
  result: (typeof splitResults)[number];
  leader: string | null;
  p_value: number | null;
  changed_at: string | null;
}

/** One sum for each currency, in alphabetical order. */
export function addUpMoney(amounts: readonly Money[]): Money[] {
  const sums = new Map<string, number>();
  for (const { currency, value } of amounts) sums.set(currency, (sums.get(currency) ?? 0) + value);
  return Array.from(sums, ([currency, value]) => ({ currency, value })).sort((a, b) =>
    a.currency < b.currency ? -1 : 1,
  );
}

const addUpConversions = (parts: readonly ConversionCount[]): ConversionCount => ({
  conversions: parts.reduce((total, { conversions }) => total + conversions, 0),
  revenue: addUpMoney(parts.flatMap(({ revenue }) => revenue)),
});

/** A conversion is counted at once, and its click up to a minute later, so the rate is capped. */
export const computeRate = (convertedClicks: number, clicks: number): number | null =>
  clicks > 0 ? Math.min(convertedClicks / clicks, 1) : null;

/** The `most` names with the most conversions, and then `other` for the rest. A name may be among `parts` many times. */
export function rankConversions(parts: readonly NamedConversions[], most: number): NamedConversions[] {
  const byName = new Map<string, NamedConversions[]>();
  for (const part of parts) (byName.get(part.name) ?? byName.set(part.name, []).get(part.name))?.push(part);
  const all = Array.from(byName, ([name, named]) => ({ name, ...addUpConversions(named) }));
  const ranked = all
    .filter(({ name }) => name !== OTHER)
    .sort((a, b) => b.conversions - a.conversions || (a.name < b.name ? -1 : 1));
  const rest = [...ranked.slice(most), ...(byName.get(OTHER) ?? [])];
  return [...ranked.slice(0, most), ...(rest.length > 0 ? [{ name: OTHER, ...addUpConversions(rest) }] : [])];
}

/**
 * Gives each variant its conversions. One that has conversions and no clicks in the list gets an entry, unless the
 * list ends in `other`, which then takes them.
 */
export function addVariantConversions(
  listed: readonly { variant: string; clicks: number }[],
  counts: ReadonlyMap<string, number> | undefined,
): { variant: string; clicks: number; conversions: number | null }[] {
  if (!counts) return listed.map((entry) => ({ ...entry, conversions: null }));
  const entries = new Map(listed.map((entry) => [entry.variant, { ...entry, conversions: 0 }]));
  for (const [variant, conversions] of counts) {
    const entry = entries.get(variant) ?? entries.get(OTHER);
    if (entry) entry.conversions += conversions;
    else entries.set(variant, { variant, clicks: 0, conversions });
  }
  return [...entries.values()];
}
