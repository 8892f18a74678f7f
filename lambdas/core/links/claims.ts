import { setTimeout as sleep } from 'node:timers/promises';
import { DAY_MS } from '../../contract/time.js';
import type { LinkId } from '../codes/link-id.js';
import { unavailable } from '../platform/api-error.js';
import { expr, type Expression } from '../platform/expression.js';
import { ifUnchanged, type ItemKey, type Table } from '../platform/table.js';
import { digest } from '../platform/tokens.js';
import type { StoredFingerprint } from './fingerprint.js';

const FRESH_MS = DAY_MS;

/** After this long, a pending claim's request is taken to have died. If it has not, both are charged. */
const PENDING_MS = 5000;
const POLL_MS = 50;

/** Reserves a link's key before the link is stored, so that a retry or a racing request creates the same link. */
export interface Claim extends StoredFingerprint {
  /** The link's key. An idempotency key's claim has none while it is pending, or until its link has been found. */
  readonly code?: string;
  /** The link that this claim creates gets the same token. */
  readonly token: string;
  /** Its request is still being checked and charged. Repeats wait for that. */
  readonly pending?: true;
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

  /** @param kind What else sets the link apart. It is empty for a plain link on the default domain. */
  static forReuse(control: Table, owner: string, url: string, kind: readonly unknown[] = []): ClaimStore {
    return new ClaimStore(control, { pk: `reuse#${digest(owner, url, ...kind)}`, sk: 'claim' }, false);
  }

  /** DynamoDB's TTL may be days late, so age is checked here. */
  async read(): Promise<Claim | undefined> {
    const claim = await this.control.get<Claim>(this.key);
    return claim && (!this.expires || isFresh(claim)) ? claim : undefined;
  }

  take(id: LinkId, token: string): Promise<Claim> {
    return this.write({ code: id.key, token, claimed_at: Date.now() }, IF_FREE);
  }

  /** A pending claim with this token, or else the confirmed claim of another request, for which it waits. */
  async hold(token: string, fingerprint: StoredFingerprint): Promise<Claim> {
    let current: Claim | undefined;
    do {
      const now = Date.now();
      if (current && now - current.claimed_at < PENDING_MS) await sleep(POLL_MS);
      else {
        const claim = { token, ...fingerprint, pending: true, claimed_at: now } as const;
        const hasDied = expr`attribute_exists(pending) AND claimed_at <= ${now - PENDING_MS}`;
        const isTaken = await this.put(claim, expr`${IF_FREE} OR claimed_at <= ${now - FRESH_MS} OR (${hasDied})`);
        if (isTaken) return claim;
      }
      current = await this.read();
    } while (!current || (current.pending && current.token !== token));
    return current;
  }

  /** Ends the wait of the repeats, unless one of them has taken the claim over. */
  confirm(held: Claim, id: LinkId | undefined): Promise<Claim> {
    return this.write({ ...held, code: id?.key, pending: undefined }, ifUnmoved(held));
  }

  /** Gives up a claim with this token if it is still pending. */
  async abandon(token: string): Promise<void> {
    await this.control.delete(this.key, expr`#token = ${token} AND attribute_exists(pending)`);
  }

  /** Points the claim at another link, unless someone else has moved it since `old` was read. */
  move(old: Claim, id: LinkId, token: string): Promise<Claim> {
    return this.write({ ...old, code: id.key, token, claimed_at: Date.now() }, ifUnmoved(old));
  }

  async release(claim: Claim): Promise<void> {
    await this.control.delete(this.key, ifUnmoved(claim));
  }

  private put(claim: Claim, condition: Expression): Promise<boolean> {
    const ttl = this.expires ? Math.ceil((claim.claimed_at + FRESH_MS) / 1000) : undefined;
    return this.control.put({ ...claim, ...this.key, ttl }, condition);
  }

  private async write(claim: Claim, condition: Expression): Promise<Claim> {
    if (await this.put(claim, condition)) return claim;
    const current = await this.read();
    if (current) return current;
    // The claim was released between the put and the read.
    if (condition !== IF_FREE) return this.write(claim, IF_FREE);
    throw unavailable();
  }
}

const IF_FREE = expr`attribute_not_exists(pk)`;

const ifUnmoved = ({ code, token }: Claim): Expression => expr`#token = ${token} AND ${ifUnchanged('code', code)}`;
