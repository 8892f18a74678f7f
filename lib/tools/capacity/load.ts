import { CLICK_LANES, clickBatch } from '../../../lambdas/contract/click-log.js';
import { functions } from '../../../lambdas/contract/functions.js';
import { LEASE_BLOCK_SIZE } from '../../../lambdas/contract/tables.js';
import { DAY_SECONDS } from '../../../lambdas/contract/time.js';
import { countFilled, estimateCounting, ITEM_OVERHEAD } from './counting.js';
import type { Deployment } from './deployment.js';
import { assumed, measured } from './footprint.js';
import { GIGABYTE } from './prices.js';
import { simulate, splitByZipf, total } from './traffic.js';
import { estimateWebhooks } from './webhooks.js';

export interface Traffic {
  readonly linksPerDay: number;
  readonly clicksPerLink: number;
  /** The busiest hour's rate over the average. */
  readonly peak: number;
  /** Clicks go to the links of this many days. */
  readonly activeDays: number;
  readonly edges: number;
  /** Clicks are spread over them by Zipf's law. */
  readonly owners: number;
  /** How many webhooks an owner has on average. Each wants every event. */
  readonly webhooks: number;
}

export type Scenario = Traffic & Deployment;

/** An on-demand stream starts with 4 shards, and keeps room for twice its peak. */
const ON_DEMAND = { shards: 4, recordsPerShard: 500 };
const EVENT_BYTES = 6 * 1024 * 1024;
/** Lambda gives a whole core at this size, and a share below it. */
const ONE_CORE_MB = 1769;

const averageClickRate = ({ linksPerDay, clicksPerLink }: Scenario): number =>
  (linksPerDay * clicksPerLink) / DAY_SECONDS;

const countShards = (scenario: Scenario): number =>
  scenario.shards ??
  Math.max(ON_DEMAND.shards, Math.ceil((averageClickRate(scenario) * scenario.peak) / ON_DEMAND.recordsPerShard));

/** What the service does each second, at `factor` times the average rate. */
export function estimateLoad(scenario: Scenario, factor: number) {
  const clicks = averageClickRate(scenario) * factor;
  const creates = (scenario.linksPerDay / DAY_SECONDS) * factor;
  const shards = countShards(scenario);
  const batchRecords = Math.min(clickBatch.size, EVENT_BYTES / assumed.eventRecordBytes);
  const batchSeconds = Math.min(clickBatch.windowSeconds, (batchRecords * shards) / clicks);
  // Assumes enough instances for every click to reach the origin, which underestimates the hits in their memory.
  const instances = Math.ceil((clicks * assumed.redirectMs) / 1000);
  const links = Math.ceil(scenario.linksPerDay * scenario.activeDays);
  const bands = simulate(clicks, links, { ...scenario, instances, shards, batchSeconds });

  const batchesWith = (rate: number): number => countFilled(shards / batchSeconds, rate);
  const toRollup = ({ count, share }: { count: number; share: number }) => ({
    count,
    scope: { isRollup: true, clicks: clicks * share, batches: batchesWith(clicks * share) },
  });
  const owners = splitByZipf(scenario.owners).map(toRollup);
  const webhooks = estimateWebhooks(scenario.webhooks, creates, owners);
  const scopes = [
    ...bands.map(({ links, flow }) => ({ count: links, scope: { isRollup: false, ...flow } })),
    toRollup({ count: 1, share: 1 }),
    ...owners,
  ].map(({ count, scope }) => ({ count, ...estimateCounting(scope, shards, factor, scenario.clickDetailDays > 0) }));
  const counting = (name: 'puts' | 'reads' | 'writes' | 'bytesPerDay' | 'pageBytesPerDay'): number =>
    scopes.reduce((sum, scope) => sum + scope.count * scope[name], 0);

  const origin = total(bands, (flow) => flow.pastEdge);
  // For each, the link is read and its month is raised.
  const linksInBatches = total(bands, (flow) => flow.batches);
  const batches = batchesWith(clicks);
  const coreShare = Math.min(1, functions.aggregate.memoryMb / ONE_CORE_MB);
  const writeMs = ((counting('puts') + linksInBatches) * measured.aggregateMsPerLink) / 2;
  const aggregateMs = (writeMs + clicks * measured.aggregateMsPerLine) / coreShare;
  // DAX reads eventually consistently, for half a unit.
  const homeLinkReads = total(bands, (flow) => (scenario.dax ? flow.pastDax / 2 : flow.pastMemory));

  return {
    ...{ clicks, creates, origin, shards, batches, webhooks, homeLinkReads },
    homeOrigin: total(bands, (flow) => flow.atHome),
    daxReads: scenario.dax ? total(bands, (flow) => flow.pastMemory) : 0,
    /** Functions running at once. */
    busy: {
      redirect: (origin * assumed.redirectMs) / 1000,
      api: (creates * assumed.createMs) / 1000,
      aggregate: (aggregateMs + batches * assumed.batchMs) / 1000,
      deliver: (webhooks.messages * assumed.deliveryMs) / 1000,
    },
    linkReads: homeLinkReads + total(bands, (flow) => flow.replicaReads),
    /** In each region, once in the table and once in its index. */
    linkWrites: 2 * creates,
    /** What the owner's webhooks want. */
    controlReads: creates,
    controlWrites: creates * (1 + 1 / LEASE_BLOCK_SIZE),
    countingLinkReads: linksInBatches,
    clickReads: counting('reads'),
    clickWrites: counting('writes') + linksInBatches,
    /** Write units for the busiest scope, whose items share a partition key. */
    hottestWrites: Math.max(...scopes.map(({ writes }) => writes)),
    /** Batches that write one lane of everyone's day item. */
    laneBatches: batches / Math.min(shards, CLICK_LANES),
    bytesPerDay: {
      links: 2 * scenario.linksPerDay * (measured.linkBytes + ITEM_OVERHEAD),
      days: counting('bytesPerDay'),
      pages: counting('pageBytesPerDay'),
      months:
        total(bands, (flow) => countFilled(1, (30 * DAY_SECONDS * flow.clicks) / factor) / 30) *
        (measured.monthItemBytes + ITEM_OVERHEAD),
      exported: scenario.clickExport ? (clicks / factor) * DAY_SECONDS * measured.exportedClickBytes : 0,
    },
  };
}

export type Load = ReturnType<typeof estimateLoad>;

/** After a year. `links` is one region's. */
export function storedGigabytes(
  { retentionDays, clickDetailDays }: Scenario,
  { bytesPerDay: { links, days, pages, months, exported } }: Load,
) {
  const kept = Math.min(365, retentionDays);
  return {
    links: (365 * links) / GIGABYTE,
    clicks: (kept * days + Math.min(kept, clickDetailDays) * pages + 365 * months) / GIGABYTE,
    exported: (kept * exported) / GIGABYTE,
  };
}
