import { lifetimes } from '../../lambdas/contract/lifetimes.js';
import { seededRandom, zipfSampler } from './random.js';

export interface Caches {
  /** Edge caches. Visitors are spread over them by Zipf's law too. */
  readonly edges: number;
  /** Instances of the redirect function, each with its own memory. */
  readonly instances: number;
  readonly shards: number;
  /** How long a shard's batch gathers. */
  readonly batchSeconds: number;
}

/** Events a second. Each of the first four is a subset of the one before. */
export interface Flow {
  clicks: number;
  pastEdge: number;
  pastMemory: number;
  pastDax: number;
  /** The aggregator's batches that have the link. */
  batches: number;
}

/** Links of about the same popularity. The flow is that of one of them. */
export interface Band {
  readonly links: number;
  readonly flow: Flow;
}

const BAND_WIDTH = 1.5;
const LEAST_CLICKS = 20_000;
const WARM_UP_SECONDS = 2 * lifetimes.edge;
const LEAST_SECONDS = 5 * lifetimes.edge;

/**
 * Sends `rate` clicks a second over `links` links, by Zipf's law with s = 1. No cache is shared between links, so one
 * link can stand for each band of ranks, and billions take no longer than thousands.
 */
export function simulate(rate: number, links: number, caches: Caches): Band[] {
  const random = seededRandom(1);
  return splitByZipf(links).map(({ count, share }) => ({
    links: count,
    flow: simulateLink(rate * share, caches, random),
  }));
}

/** Bands of ranks of about the same popularity, each with the share of one member. */
export function splitByZipf(members: number): { count: number; share: number }[] {
  const bands = [];
  for (let first = 1; first <= members;) {
    const last = Math.min(members, Math.floor(first * BAND_WIDTH));
    const count = last - first + 1;
    bands.push({ count, share: (harmonic(last) - harmonic(first - 1)) / harmonic(members) / count });
    first = last + 1;
  }
  return bands;
}

export const total = (bands: readonly Band[], each: (flow: Flow) => number): number =>
  bands.reduce((sum, { links, flow }) => sum + links * each(flow), 0);

function harmonic(count: number): number {
  if (count > 100) return Math.log(count) + 0.5772156649 + 1 / (2 * count);
  return count === 0 ? 0 : 1 / count + harmonic(count - 1);
}

/** A set of caches, as a function that says whether one of them lacks a fresh copy, and fills it if so. */
function layer(seconds: number): (cache: number, now: number) => boolean {
  const freshUntil = new Map<number, number>();
  return (cache, now) => {
    const misses = now >= (freshUntil.get(cache) ?? -Infinity);
    if (misses) freshUntil.set(cache, now + seconds);
    return misses;
  };
}

function simulateLink(rate: number, { edges, instances, shards, batchSeconds }: Caches, random: () => number): Flow {
  const [edge, memory, dax] = [layer(lifetimes.edge), layer(lifetimes.memory), layer(lifetimes.dax)];
  const batch = layer(1);
  const pickEdge = zipfSampler(edges, random);
  const randomBelow = (count: number): number => Math.floor(random() * count);
  const seen = { clicks: 0, pastEdge: 0, pastMemory: 0, pastDax: 0, batches: 0 };
  const end = Math.max(LEAST_SECONDS, LEAST_CLICKS / rate);
  for (let now = -WARM_UP_SECONDS; now < end; now -= Math.log(random()) / rate) {
    const counted = now < 0 ? 0 : 1;
    seen.clicks += counted;
    if (batch(randomBelow(shards), Math.floor(now / batchSeconds))) seen.batches += counted;
    if (!edge(pickEdge(), now)) continue;
    seen.pastEdge += counted;
    if (!memory(randomBelow(instances), now)) continue;
    seen.pastMemory += counted;
    if (dax(0, now)) seen.pastDax += counted;
  }
  const perSecond = (count: number): number => (count / seen.clicks) * rate;
  return {
    clicks: rate,
    pastEdge: perSecond(seen.pastEdge),
    pastMemory: perSecond(seen.pastMemory),
    pastDax: perSecond(seen.pastDax),
    batches: perSecond(seen.batches),
  };
}
