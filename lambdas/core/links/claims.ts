import type { LinkId } from '../codes/link-id.js';
import { unavailable } from '../platform/api-error.js';
import type { Condition, ItemKey, Table } from '../platform/table.js';
import { digest } from '../platform/tokens.js';

const FRESH_MS = 24 * 3_600_000;

/** Names a link before it is written, so that a retry or a racing request completes the same one. */
export interface Claim {
  /** Absent while an idempotency key waits for `reuse_existing` to choose the link. */
  readonly code?: string;
  /** The claimed link's row carries the same token. */
  readonly token: string;
  /** Of the request that first used an idempotency key. */
  readonly fingerprint?: string;
  readonly claimed_at: number;
}

export const isFresh = (claim: Claim): boolean => Date.now() - claim.claimed_at < FRESH_MS;

/** The place of one claim. A write answers with the claim as it then stands, whoever wrote it. */
export class ClaimStore {
  private constructor(
    private readonly control: Table,
    private readonly key: ItemKey,
    private readonly expires: boolean,
  ) {}

  static forIdempotency(control: Table, owner: string, key: readonly unknown[]): ClaimStore {
    return new ClaimStore(control, { pk: `idempotency#${digest(owner, ...key)}`, sk: 'claim' }, true);
  }

  static forReuse(control: Table, owner: string, url: string): ClaimStore {
    return new ClaimStore(control, { pk: `reuse#${digest(owner, url)}`, sk: 'claim' }, false);
  }

  /** DynamoDB's TTL may be days late, so age is checked here. */
  async read(): Promise<Claim | undefined> {
    const claim = await this.control.get<Claim>(this.key);
    return claim && (!this.expires || isFresh(claim)) ? claim : undefined;
  }

  take(claim: Omit<Claim, 'claimed_at'>): Promise<Claim> {
    return this.write(
      { ...claim, claimed_at: Date.now() },
      {
        ConditionExpression: 'attribute_not_exists(pk) OR claimed_at <= :lapsed',
        ExpressionAttributeValues: { ':lapsed': this.expires ? Date.now() - FRESH_MS : 0 },
      },
    );
  }

  /** Points the claim at another link, unless someone else has moved it since `old` was read. */
  move(old: Claim, id: LinkId, token: string): Promise<Claim> {
    return this.write({ ...old, code: id.key, token, claimed_at: Date.now() }, ifUnmoved(old));
  }

  async release(claim: Claim): Promise<void> {
    await this.control.delete(this.key, ifUnmoved(claim));
  }

  private async write(claim: Claim, condition: Condition): Promise<Claim> {
    const ttl = this.expires ? Math.ceil((claim.claimed_at + FRESH_MS) / 1000) : undefined;
    if (await this.control.put({ ...claim, ...this.key, ttl }, condition)) return claim;
    const current = await this.read();
    if (current) return current;
    // It was released in between.
    const free = { ConditionExpression: 'attribute_not_exists(pk)' };
    if (condition.ConditionExpression !== free.ConditionExpression) return this.write(claim, free);
    throw unavailable();
  }
}

const ifUnmoved = ({ code, token }: Claim): Condition => ({
  ConditionExpression: `#token = :token AND ${code === undefined ? 'attribute_not_exists(code)' : 'code = :code'}`,
  ExpressionAttributeNames: { '#token': 'token' },
  ExpressionAttributeValues: { ':token': token, ':code': code },
});
