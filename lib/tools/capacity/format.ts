import { CODE_ALPHABET, CODE_LENGTH } from '../../../lambdas/contract/tables.js';
import { formatTable } from '../../clients/cli/terminal/table.js';
import { estimateBill, sum } from './bill.js';
import type { Deployment } from './deployment.js';
import { estimateLoad, storedGigabytes, type Load, type Scenario } from './load.js';
import { MILLION, monthly, PRICES_AS_OF } from './prices.js';
import { compareWithQuotas, type Quota } from './quotas.js';

/** The model is not accurate to more than three digits. */
const rounded = (value: number): number => Number(value.toPrecision(3));
const text = (value: number): string => rounded(value).toLocaleString('en-US', { maximumSignificantDigits: 3 });

const ROWS: Record<string, (load: Load) => number> = {
  'Redirects a second': (load) => load.clicks,
  'Creates a second': (load) => load.creates,
  'Edge hit ratio, %': (load) => Math.round(100 * (1 - load.origin / load.clicks)),
  'Redirects at the origin': (load) => load.origin,
  'Reads that reach DAX': (load) => load.daxReads,
  'Lambda concurrency': ({ busy }) => busy.redirect + busy.api + busy.aggregate + busy.deliver,
  'DynamoDB read units': (load) => load.linkReads + load.countingLinkReads + load.clickReads,
  'DynamoDB write units': (load) => load.linkWrites + load.controlWrites + load.clickWrites,
  'Kinesis shards': (load) => load.shards,
};

const describe = ({ name, used, limit }: Quota): string => `${name}: ${text(used)} of ${text(limit)}`;

const CAVEAT = 'This is a model. Nothing in it was measured on AWS.';
const PRICED = `at us-east-1 list prices of ${PRICES_AS_OF}, without free tiers:`;

/** The lines that cost anything, the largest first, and their total. Each of `columns` formats an amount. */
function formatBill(
  bill: Readonly<Record<string, number>>,
  columns: Record<string, (dollars: number) => string>,
): string[] {
  const lines = Object.entries(bill)
    .filter(([, dollars]) => dollars > 0)
    .sort((a, b) => b[1] - a[1]);
  lines.push(['Total', sum(Object.values(bill))]);
  const formatCells = (dollars: number) =>
    Object.entries(columns).map(([title, format]) => format(dollars).padStart(title.length));
  return formatTable([
    ['', ...Object.keys(columns)],
    ...lines.map(([line, dollars]) => [line, ...formatCells(dollars)]),
  ]);
}

const A_MONTH = { 'dollars a month': (dollars: number) => (dollars < 100 ? dollars.toFixed(2) : text(dollars)) };

export const formatIdle = ({ standing }: Deployment): string[] => [
  CAVEAT,
  '',
  `Without traffic, ${PRICED}`,
  ...formatBill(standing, A_MONTH),
];

export function formatEstimate(scenario: Scenario): string[] {
  const [average, peak] = [estimateLoad(scenario, 1), estimateLoad(scenario, scenario.peak)];
  const perMillion = (dollars: number) => ((dollars * MILLION) / monthly(average.clicks)).toFixed(2);
  const stored = storedGigabytes(scenario, average);
  const inTables = (1 + scenario.replicas) * stored.links + stored.clicks;
  const quotas = compareWithQuotas(peak);
  const passed = quotas.filter(({ used, limit }) => used > limit);
  const codesUsed = (100 * 365 * scenario.linksPerDay) / CODE_ALPHABET.length ** CODE_LENGTH;

  return [
    CAVEAT,
    '',
    ...formatTable([
      ['', 'average', 'peak'],
      ...Object.entries(ROWS).map(([name, of]) => [name, rounded(of(average)), rounded(of(peak))]),
    ]),
    '',
    `After a year: ${text(inTables)} GB in the tables, and ${text(codesUsed)}% of the codes used.`,
    '',
    `The bill, ${PRICED}`,
    ...formatBill(estimateBill(scenario, average), { ...A_MONTH, 'for a million redirects': perMillion }),
    'It leaves out purges, logs, Origin Shield, Web Risk and more: see docs/capacity.md#method',
    '',
    ...(passed.length > 0
      ? [
          'Limits passed at the peak, in the order in which they give way:',
          ...passed.map((quota) => `  ${describe(quota)} (${quota.fix})`),
        ]
      : quotas.slice(0, 1).map((quota) => `No default limit is passed. The nearest is ${describe(quota)}.`)),
  ];
}
