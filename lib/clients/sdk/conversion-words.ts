// How the command and the console word conversions. The service works out the figures and the result of a split.
import type { Money, SplitTest } from '../../../lambdas/contract/conversions.js';

/** ISO 4217's decimal places, where they are not 2. `Intl` has its own for some currencies, and those vary by runtime. */
const DECIMALS = {
  0: 'BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF',
  3: 'BHD IQD JOD KWD LYD OMR TND',
  4: 'CLF UYW',
};

function formatMoney({ currency, value }: Money, locale?: string): string {
  const digits = Number(Object.entries(DECIMALS).find(([, codes]) => codes.includes(currency))?.[0] ?? 2);
  const options = { style: 'currency', currency, currencyDisplay: 'code', minimumFractionDigits: digits } as const;
  return (value / 10 ** digits).toLocaleString(locale, options);
}

/** One amount for each currency. */
export const formatRevenue = (revenue: readonly Money[], locale?: string): string[] =>
  revenue.map((money) => formatMoney(money, locale));

export const formatRate = (rate: number | null, locale?: string): string =>
  rate?.toLocaleString(locale, { style: 'percent', minimumFractionDigits: 1, maximumFractionDigits: 2 }) ?? '–';

export const SPLIT_METHOD =
  'The rate is the share of clicks that converted. A two-sided z-test at the 5% level compares the best rate with each other one.';

const formatChance = (p: number): string => (p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`);

export function describeSplitTest(test: SplitTest, formatTime: (time: string) => string): string {
  const { result, leader, p_value, changed_at } = test;
  const chance = formatChance(p_value ?? 1);
  return {
    significant: `“${leader ?? ''}” converts best, by more than chance would explain (${chance}).`,
    not_significant: `No variant is clearly best: the difference could be chance (${chance}).`,
    too_few: 'There are too few clicks or conversions to tell a difference from chance.',
    changed: `The split’s destinations changed on ${changed_at ? formatTime(changed_at) : ''}, and this period has clicks from before then. Choose a later period to compare the variants.`,
  }[result];
}
