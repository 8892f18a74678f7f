import { CLICK_LANES, clickBatch } from '../../lambdas/contract/click-log.js';
import { functions } from '../../lambdas/contract/functions.js';
import { LEASE_BLOCK_SIZE } from '../../lambdas/contract/tables.js';
import { countFilled, DAY_SECONDS, estimateCounting, ITEM_OVERHEAD } from './counting.js';
import { assumed, measured } from './footprint.js';
import { simulate, splitByZipf, total } from './traffic.js';

export interface Scenario {
  readonly linksPerDay: number;
  readonly clicksPerLink: number;
  /** The busiest hour's rate over the average. */
  readonly peak: number;
  /** Clicks go to the links of this many days. */
  readonly activeDays: number;
  readonly edges: number;
  /** Clicks are spread over them by Zipf's law. */
  readonly owners: number;
  readonly dax: boolean;
  /** Provisioned shards. Undefined for an on-demand stream. */
  readonly shards?: number;
  /** @default 24 */
  readonly streamRetentionHours?: number;
  /** @default false */
  readonly firewall?: boolean;
}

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
  const bands = simulate(clicks, links, { edges: scenario.edges, instances, shards, batchSeconds });

  const batchesWith = (rate: number): number => countFilled(shards / batchSeconds, rate);
  const rollups = [{ count: 1, share: 1 }, ...splitByZipf(scenario.owners)].map(({ count, share }) => ({
    count,
    scope: { isRollup: true, clicks: clicks * share, batches: batchesWith(clicks * share) },
  }));
  const scopes = [
    ...bands.map(({ links, flow }) => ({ count: links, scope: { isRollup: false, ...flow } })),
    ...rollups,
  ].map(({ count, scope }) => ({ count, ...estimateCounting(scope, shards, factor) }));
  const counting = (name: 'puts' | 'reads' | 'writes' | 'bytesPerDay'): number =>
    scopes.reduce((sum, scope) => sum + scope.count * scope[name], 0);

  const origin = total(bands, (flow) => flow.pastEdge);
  // For each, the link is read and its month is raised.
  const linksInBatches = total(bands, (flow) => flow.batches);
  const batches = batchesWith(clicks);
  const coreShare = Math.min(1, functions.aggregate.memoryMb / ONE_CORE_MB);
  const writeMs = ((counting('puts') + linksInBatches) * measured.aggregateMsPerLink) / 2;
  const aggregateMs = (writeMs + clicks * measured.aggregateMsPerLine) / coreShare;

  return {
    ...{ clicks, creates, origin, shards, batches },
    daxReads: scenario.dax ? total(bands, (flow) => flow.pastMemory) : 0,
    /** Functions running at once. */
    busy: {
      redirect: (origin * assumed.redirectMs) / 1000,
      api: (creates * assumed.createMs) / 1000,
      aggregate: (aggregateMs + batches * assumed.batchMs) / 1000,
    },
    /** DAX reads eventually consistently, for half a unit. */
    linkReads: total(bands, (flow) => (scenario.dax ? flow.pastDax / 2 : flow.pastMemory)),
    /** Once in the table and once in its index. */
    linkWrites: 2 * creates,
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
      months:
        total(bands, (flow) => countFilled(1, (30 * DAY_SECONDS * flow.clicks) / factor) / 30) *
        (measured.monthItemBytes + ITEM_OVERHEAD),
    },
  };
}

export type Load = ReturnType<typeof estimateLoad>;

/** After a year, which is within the default retention. */
export const storedGigabytes = ({ bytesPerDay: { links, days, months } }: Load): number =>
  (365 * (links + days + months)) / 2 ** 30;
