import { expireIn } from '../../contract/tables.js';
import { HOUR_SECONDS } from '../../contract/time.js';
import { unavailable } from '../platform/api-error.js';
import { expr, type Expression } from '../platform/expression.js';
import type { Table } from '../platform/table.js';
import { randomToken } from '../platform/tokens.js';
import { ttlCache } from '../platform/ttl-cache.js';

// Times are whole microseconds, so that sums stay exact at any limit.
const SECOND = 1_000_000;
const HOUR = HOUR_SECONDS * SECOND;
const clock = (): number => Date.now() * 1000;

const toKey = (bucket: string) => ({ pk: `rate#${bucket}`, sk: 'bucket' });
const getCost = (perHour: number): number => Math.floor(HOUR / perHour);

/** The latest `full_at` that leaves a token. The slack, less than a token, is for clocks that differ a little. */
const getLatestAllowed = (cost: number, burst: number): number =>
  clock() + (burst - 1) * cost + Math.min(SECOND, Math.floor(cost / 2));

/** Each failed attempt means that another request has changed what is left. */
const MAX_ATTEMPTS = 20;

interface Bucket {
  readonly full_at: number;
  /** Marks the latest `takeMany` or `giveBack`, so that the SDK's retry of it changes nothing. */
  readonly write_id?: string;
}

interface Move {
  /** The new `full_at`. */
  readonly to: Expression;
  readonly when: Expression;
}

const fromFull = (start: number, cost: number): Move => ({
  to: expr`${start + cost}`,
  when: expr`attribute_not_exists(pk) OR full_at <= ${start}`,
});

const fromUsed = (start: number, cost: number, latest: number): Move => ({
  to: expr`full_at + ${cost}`,
  when: expr`full_at BETWEEN ${start} AND ${latest}`,
});

export interface Taken {
  readonly tokens: number;
  /** The seconds until there is one more. */
  readonly wait: number;
}

/**
 * Token buckets that all function instances share (GCRA). A bucket is one timestamp, `full_at`: when it will be full
 * again. Taking a token moves it forward with a conditional update, and needs no read.
 */
export class RateLimiter {
  /** The latest `full_at` that this instance saw for each bucket, to skip updates that would fail. */
  private readonly seen = ttlCache<number>(10_000, HOUR_SECONDS);

  constructor(private readonly control: Table) {}

  /**
   * Takes a token and returns 0, or returns the seconds to wait for one.
   *
   * @param burst How many tokens this caller may take from a full bucket.
   */
  async take(bucket: string, perHour: number, burst = perHour): Promise<number> {
    const cost = getCost(perHour);
    const start = clock();
    const latestAllowed = () => getLatestAllowed(cost, burst);
    const seen = this.seen.get(bucket) ?? 0;
    if (seen > latestAllowed()) return Math.ceil((seen - latestAllowed()) / SECOND);

    const taken =
      (seen <= start && (await this.move(bucket, fromFull(start, cost)))) ||
      (await this.move(bucket, fromUsed(start, cost, latestAllowed())));
    return taken ? 0 : Math.ceil(cost / SECOND);
  }

  /** Takes as many tokens as there are, up to `wanted`, with one read and one write. */
  async takeMany(bucket: string, perHour: number, wanted: number): Promise<Taken> {
    const cost = getCost(perHour);
    const writeId = randomToken();
    let taken: Taken = { tokens: 0, wait: 0 };
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const stored = await this.control.get<Bucket>(toKey(bucket));
      if (stored?.write_id === writeId) return taken;
      const [start, latest] = [clock(), getLatestAllowed(cost, perHour)];
      const from = Math.max(stored?.full_at ?? 0, start);
      const tokens = Math.max(Math.min(wanted, Math.floor((latest - from) / cost) + 1), 0);
      const total = tokens * cost;
      taken = { tokens, wait: Math.max(Math.ceil((from + total - latest) / SECOND), 1) };
      if (tokens === 0) return taken;
      const move = from === start ? fromFull(start, total) : fromUsed(start, total, latest - total + cost);
      if (await this.move(bucket, move, writeId)) return taken;
    }
    throw unavailable();
  }

  /** The seconds to wait for a token, without taking one. */
  async peek(bucket: string, perHour: number): Promise<number> {
    const fullAt = (await this.control.get<Bucket>(toKey(bucket)))?.full_at ?? 0;
    return Math.max(Math.ceil((fullAt - getLatestAllowed(getCost(perHour), perHour)) / SECOND), 0);
  }

  /** As `take`, from a bucket to which any instance may have given a token back. */
  borrow(bucket: string, perHour: number): Promise<number> {
    this.seen.delete(bucket);
    return this.take(bucket, perHour);
  }

  async giveBack(bucket: string, perHour: number, tokens = 1): Promise<void> {
    const to = expr`full_at - ${tokens * getCost(perHour)}`;
    await this.move(bucket, { to, when: expr`attribute_exists(pk)` }, randomToken());
  }

  private async move(bucket: string, { to, when }: Move, writeId?: string): Promise<boolean> {
    let change = expr`SET full_at = ${to}, #ttl = ${expireIn(2 * HOUR_SECONDS)}`;
    if (writeId) {
      change = expr`${change}, write_id = ${writeId}`;
      when = expr`(${when}) AND (attribute_not_exists(write_id) OR write_id <> ${writeId})`;
    }
    const moved = await this.control.update<Bucket>(toKey(bucket), change, { when, returns: 'UPDATED_NEW' });
    if (moved) this.seen.set(bucket, moved.full_at);
    return moved !== undefined;
  }
}
