import type { LinkId } from '../codes/link-id.js';
import { unavailable } from '../platform/api-error.js';
import type { Condition, ItemKey, Table } from '../platform/table.js';
import { digest } from '../platform/tokens.js';

const FRESH_MS = 24 * 3_600_000;

/** Reserves a link's key before the link is stored, so that a retry or a racing request creates the same link. */
export interface Claim {
  /** The link's key. Absent until `reuse_existing` has chosen the link for an idempotency key. */
  readonly code?: string;
  /** The link that this claim creates gets the same token. */
  readonly token: string;
  /** A hash of the request that first used the idempotency key. */
  readonly fingerprint?: string;
  readonly claimed_at: number;
}

export const isFresh = (claim: Claim): boolean => Date.now() - claim.claimed_at < FRESH_MS;

/** Reads and writes one claim. A write returns the claim that is stored afterwards, which may be another request's. */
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
        ConditionExpression: 'attribute_not_exists(pk) OR claimed_at <= :expired',
        ExpressionAttributeValues: { ':expired': this.expires ? Date.now() - FRESH_MS : 0 },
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
    // The claim was released between the put and the read.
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
