import { lifetimes } from '../../../lambdas/contract/lifetimes.js';
import { REPLICA_CACHE_SECONDS } from '../../../lambdas/contract/regions.js';
import { countFilled } from './counting.js';
import { seededRandom } from './random.js';

export interface Caches {
  /** Edge caches. Visitors are spread over them by Zipf's law too. */
  readonly edges: number;
  readonly edgeCacheSeconds: number;
  /** Regions besides home. The edges are dealt out to all regions in turn, the largest first and home first. */
  readonly replicas: number;
  /** Instances of the redirect function in all regions, each with its own memory. */
  readonly instances: number;
  readonly shards: number;
  /** How long a shard's batch gathers. */
  readonly batchSeconds: number;
}

type Flow = ReturnType<typeof simulateLink>;

/** Links of about the same popularity. The flow is that of one of them. */
export interface Band {
  readonly links: number;
  readonly flow: Flow;
}

const BAND_WIDTH = 1.5;
const SAMPLED_MISSES = 20_000;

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

/** One link at one edge. */
interface Edge {
  /** Home is 0. */
  readonly region: number;
  readonly clicks: number;
  readonly lifetime: number;
}

/** A cycle is one lifetime, and then the wait for the next click. */
const getMissRate = ({ clicks, lifetime }: Edge): number => 1 / (lifetime + 1 / clicks);

const sumMissRates = (edges: readonly Edge[]): number => edges.reduce((sum, edge) => sum + getMissRate(edge), 0);

/** The misses of some time in the steady state, in order. Hits need not be drawn, so a long lifetime takes no longer. */
function drawMisses(edges: readonly Edge[], random: () => number): { time: number; region: number }[] {
  const end = SAMPLED_MISSES / sumMissRates(edges);
  const misses = [];
  for (const edge of edges) {
    const { region, clicks, lifetime } = edge;
    const waitForClick = () => -Math.log(random()) / clicks;
    const freshFor = random() < lifetime * getMissRate(edge) ? random() * lifetime : 0;
    for (let time = freshFor + waitForClick(); time < end; time += lifetime + waitForClick())
      misses.push({ time, region });
  }
  return misses.sort((a, b) => a.time - b.time);
}

/** One link's events a second. */
function simulateLink(rate: number, caches: Caches, random: () => number) {
  const { edgeCacheSeconds, shards, batchSeconds } = caches;
  const regions = 1 + caches.replicas;
  const clicksAtLargest = rate / harmonic(caches.edges);
  const edges = Array.from({ length: caches.edges }, (_, index) => ({
    region: index % regions,
    clicks: clicksAtLargest / (index + 1),
    lifetime: index % regions === 0 ? edgeCacheSeconds : Math.min(edgeCacheSeconds, REPLICA_CACHE_SECONDS),
  }));

  const [memory, dax] = [layer(lifetimes.memory), layer(lifetimes.dax)];
  const instances = Math.ceil(caches.instances / regions);
  const misses = drawMisses(edges, random);
  const reads = misses.filter(({ time, region }) =>
    memory(region * instances + Math.floor(random() * instances), time),
  );
  const homeReads = reads.filter(({ region }) => region === 0);
  const pastEdge = sumMissRates(edges);
  const perSecond = (count: number): number => (count / misses.length) * pastEdge;
  return {
    clicks: rate,
    pastEdge,
    /** Those of `pastEdge` that go to the home region. Each of the next two is a subset of the one before. */
    atHome: sumMissRates(edges.filter(({ region }) => region === 0)),
    pastMemory: perSecond(homeReads.length),
    pastDax: perSecond(homeReads.filter(({ time }) => dax(0, time)).length),
    /** Reads of the replicas' tables, which have no DAX. */
    replicaReads: perSecond(reads.length - homeReads.length),
    /** The aggregator's batches that have the link. */
    batches: countFilled(shards / batchSeconds, rate),
  };
}
