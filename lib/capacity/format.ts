import { CODE_ALPHABET, CODE_LENGTH } from '../../lambdas/contract/tables.js';
import { formatTable } from '../terminal/table.js';
import { estimateBill, PRICES_AS_OF } from './bill.js';
import { estimateLoad, storedGigabytes, type Load, type Scenario } from './load.js';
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
  'Lambda concurrency': ({ busy }) => busy.redirect + busy.api + busy.aggregate,
  'DynamoDB read units': (load) => load.linkReads + load.countingLinkReads + load.clickReads,
  'DynamoDB write units': (load) => load.linkWrites + load.controlWrites + load.clickWrites,
  'Kinesis shards': (load) => load.shards,
};

const describe = ({ name, used, limit }: Quota): string => `${name}: ${text(used)} of ${text(limit)}`;

export function formatEstimate(scenario: Scenario): string[] {
  const [average, peak] = [estimateLoad(scenario, 1), estimateLoad(scenario, scenario.peak)];
  const bill = Object.entries(estimateBill(scenario, average));
  bill.push(['Total', bill.reduce((sum, [, dollars]) => sum + dollars, 0)]);
  const quotas = compareWithQuotas(peak);
  const passed = quotas.filter(({ used, limit }) => used > limit);
  const codesUsed = (100 * 365 * scenario.linksPerDay) / CODE_ALPHABET.length ** CODE_LENGTH;

  return [
    'This is a model. Nothing in it was measured on AWS.',
    '',
    ...formatTable([
      ['', 'average', 'peak'],
      ...Object.entries(ROWS).map(([name, of]) => [name, rounded(of(average)), rounded(of(peak))]),
    ]),
    '',
    `After a year: ${text(storedGigabytes(average))} GB stored, and ${text(codesUsed)}% of the codes used.`,
    '',
    `Dollars a month, at us-east-1 list prices of ${PRICES_AS_OF}, without free tiers:`,
    ...formatTable(bill.map(([service, dollars]) => [`  ${service}`, Math.round(rounded(dollars))])),
    '',
    ...(passed.length > 0
      ? [
          'Limits passed at the peak, in the order in which they give way:',
          ...passed.map((quota) => `  ${describe(quota)} (${quota.fix})`),
        ]
      : quotas.slice(0, 1).map((quota) => `No default limit is passed. The nearest is ${describe(quota)}.`)),
  ];
}
