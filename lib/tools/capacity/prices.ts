import { HOUR_SECONDS } from '../../../lambdas/contract/time.js';

export const PRICES_AS_OF = 'December 2026';

export const MILLION = 1e6;
export const GIGABYTE = 2 ** 30;
/** In a month. */
export const HOURS = 730;

export const monthly = (perSecond: number): number => perSecond * HOURS * HOUR_SECONDS;

/**
 * List prices in US dollars for us-east-1, at the first tier of each. Those without a period are for a month. They
 * were checked against published figures, mostly third parties' copies of AWS's price list, unless marked unconfirmed.
 */
export const prices = {
  /** `gigabyte` is for viewers in North America, like `request`. */
  cloudFront: { request: 1 / MILLION, logLine: 0.01 / MILLION, functionCall: 0.1 / MILLION, gigabyte: 0.085 },
  apiGateway: { request: 1 / MILLION },
  lambda: { request: 0.2 / MILLION, gigabyteSecond: 0.0000133334 },
  /** A replicated write costs the same, and replication has no transfer fee. Unconfirmed: `backupGigabyte`. */
  dynamoDb: { read: 0.125 / MILLION, write: 0.625 / MILLION, gigabyte: 0.25, backupGigabyte: 0.2 },
  /** Unconfirmed. */
  onDemandStream: { hour: 0.04, gigabyteIn: 0.08, gigabyteOut: 0.04, retainedGigabyte: 0.1 },
  provisionedStream: { shardHour: 0.015, put: 0.014 / MILLION, retainedShardHour: 0.02 },
  /** A request with a message group, as a webhook's has, is billed as fair queuing too. */
  sqs: { request: 0.4 / MILLION, fairRequest: 0.1 / MILLION },
  s3: { put: 5 / MILLION, gigabyte: 0.023 },
  /** From a function to the internet. */
  transferGigabyte: 0.09,
  /** Unconfirmed. */
  waf: { webAcl: 5, rule: 1, request: 0.6 / MILLION },
  /** A custom metric is billed only for the hours in which it is written. */
  cloudWatch: { alarmMetric: 0.1, dashboard: 3, customMetric: 0.3 },
  /** Unconfirmed. */
  secret: 0.4,
};

/** Unconfirmed but for the first. */
const DAX_NODE_HOURS: Readonly<Record<string, number>> = {
  'dax.t3.small': 0.04,
  'dax.t3.medium': 0.08,
  'dax.r5.large': 0.255,
};

/** A deployment that the model cannot price. */
export class UnpricedError extends Error {}

export function getDaxNodeHour(nodeType: string): number {
  const price = DAX_NODE_HOURS[nodeType];
  if (price !== undefined) return price;
  throw new UnpricedError(`There is no price for ${nodeType}, only for ${Object.keys(DAX_NODE_HOURS).join(', ')}.`);
}
