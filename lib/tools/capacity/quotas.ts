import { assumed } from './footprint.js';
import type { Load } from './load.js';

export interface Quota {
  readonly name: string;
  readonly limit: number;
  readonly used: number;
  readonly fix: string;
}

const RAISE = 'ask AWS to raise it';
const FEWER_SHARDS = 'fewer shards, or several deployments; until then, counts lag';
const MORE_SHARDS = 'raise streamShards, to at most double in each deployment';
const FEWER_EVENTS = 'take clicks from the export; until then, events wait';

/** Two invocations at once, each with a batch of ten. */
const DELIVERIES_A_SECOND = 20 / (assumed.deliveryMs / 1000);

/** AWS's default quotas and the design's own limits, the most used first. A regional one is that of the home region. */
export function compareWithQuotas(peak: Load): Quota[] {
  const { api, aggregate } = peak.busy;
  const redirect = (peak.busy.redirect * peak.homeOrigin) / peak.origin;
  const calls = peak.homeOrigin + peak.creates;
  const quota = (name: string, limit: number, used: number, fix = RAISE): Quota => ({ name, limit, used, fix });
  return [
    quota('CloudFront requests a second', 250_000, peak.clicks + peak.creates),
    quota('API Gateway requests a second', 10_000, calls, `${RAISE}, or set originShieldRegion`),
    quota('Lambda concurrency', 1000, redirect + api + aggregate),
    quota('Lambda requests a second', 10_000, calls, 'it is ten times the concurrency: ask AWS to raise that'),
    quota('links table, reads a second', 40_000, peak.homeLinkReads + peak.countingLinkReads),
    quota('links table, writes a second', 40_000, peak.linkWrites / 2),
    quota('clicks table, reads a second', 40_000, peak.clickReads),
    quota('clicks table, writes a second', 40_000, peak.clickWrites),
    quota("one owner's creates a second", 1000, peak.creates, 'spread creates over several owners and keys'),
    quota("one link's or rollup's write units a second", 1000, peak.hottestWrites, FEWER_SHARDS),
    quota("everyone's day item, % of the time", 100, (peak.laneBatches * assumed.rollupWriteMs) / 10, FEWER_SHARDS),
    quota('records a second in a shard', 1000, peak.clicks / peak.shards, MORE_SHARDS),
    quota("a shard's aggregator, % of the time", 100, (100 * aggregate) / peak.shards, MORE_SHARDS),
    quota('webhook messages a second', DELIVERIES_A_SECOND, peak.webhooks.messages, FEWER_EVENTS),
    quota('Kinesis shards', 20_000, peak.shards),
  ].sort((a, b) => b.used / b.limit - a.used / a.limit);
}
