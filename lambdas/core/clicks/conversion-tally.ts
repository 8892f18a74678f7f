import { computeRate, addUpMoney, rankConversions, type ConversionFigures } from '../../contract/conversions.js';
import type { CountedConversion } from './conversion-items.js';

const listMoney = ({ money }: CountedConversion) => (money ? [money] : []);

/** The figures of some conversions, which followed some of this many clicks. */
export function tallyConversions(conversions: readonly CountedConversion[], clicks: number) {
  const converted_clicks = new Set(conversions.map(({ clicked, nonce }) => `${clicked} ${nonce}`)).size;
  return {
    conversions: conversions.length,
    converted_clicks,
    conversion_rate: computeRate(converted_clicks, clicks),
    revenue: addUpMoney(conversions.flatMap(listMoney)),
  };
}

export function summariseConversions(
  conversions: readonly CountedConversion[],
  clicks: number,
  mostNames: number,
): ConversionFigures {
  const named = conversions.map((each) => ({ name: each.name, conversions: 1, revenue: listMoney(each) }));
  return { ...tallyConversions(conversions, clicks), top_conversions: rankConversions(named, mostNames) };
}

export function countConversions(conversions: readonly CountedConversion[], by: 'link' | 'variant') {
  const counts = new Map<string, number>();
  for (const { [by]: name } of conversions) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}
