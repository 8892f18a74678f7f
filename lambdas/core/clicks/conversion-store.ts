import { limits } from '../../contract/limits.js';
import { DAY_MS } from '../../contract/time.js';
import { unavailable } from '../platform/api-error.js';
import { expr } from '../platform/expression.js';
import type { Table } from '../platform/table.js';
import { digest, randomToken } from '../platform/tokens.js';
import { claimKey, listCopyKeys, type ConversionId, type CountedConversion } from './conversion-items.js';
import { toUtcDate, type StoredItem } from './day-item.js';
import type { Retention } from './retention.js';

/** The one item that decides what an owner's id stands for. */
interface ClaimItem extends StoredItem, ConversionId {
  readonly conversion: CountedConversion;
  /** When it was first reported, in epoch milliseconds. */
  readonly reported: number;
  /** Random, so that we can recognise our own write after the SDK has retried it. */
  readonly token: string;
}

export interface Claim {
  readonly item: ClaimItem;
  readonly isRepeat: boolean;
}

/** 132 bits. It is in every copy's key. */
const hashId = (owner: string, id: string): string => digest(owner, id).slice(0, 22);

/** The link's own copy goes last, so that a removal that is run again still finds the others. */
export async function removeConversion(table: Table, id: ConversionId, conversion: CountedConversion): Promise<void> {
  const { own, rollups } = listCopyKeys(id, conversion);
  await Promise.all([...rollups, claimKey(id.hash)].map((key) => table.delete(key)));
  await table.delete(own);
}

/** Writes conversions. Each is an item of its own in each scope, so writing it again changes no figure. */
export class ConversionStore {
  constructor(
    private readonly table: Table,
    private readonly retention: Retention,
  ) {}

  /** Gives the id to this conversion, unless an earlier one has it. */
  async claim(owner: string, id: string, conversion: CountedConversion): Promise<Claim> {
    const [hash, reported] = [hashId(owner, id), Date.now()];
    // It outlives the figures that it guards, and every token that could be sent with it again.
    const tokensEnd = Math.ceil((reported + limits.clickTokenDays * DAY_MS) / 1000);
    const ttl = Math.max(this.getTtl(conversion, reported), tokensEnd);
    const item = { ...claimKey(hash), owner, hash, conversion, reported, token: randomToken(), ttl };
    if (await this.table.put(item, expr`attribute_not_exists(code)`)) return { item, isRepeat: false };
    const found = await this.findClaim(owner, id);
    if (!found) throw unavailable();
    return { item: found.item, isRepeat: found.item.token !== item.token };
  }

  async findClaim(owner: string, id: string): Promise<Claim | undefined> {
    const item = await this.table.get<ClaimItem>(claimKey(hashId(owner, id)));
    return item && { item, isRepeat: true };
  }

  /** The link's own copy comes first, because it is how an erasure finds the others. */
  async count(claim: ClaimItem): Promise<void> {
    const { owner, conversion, reported } = claim;
    const { own, rollups } = listCopyKeys(claim, conversion);
    const copy = { ...conversion, owner, ttl: this.getTtl(conversion, reported) };
    await this.table.put({ ...own, ...copy });
    await Promise.all(rollups.map((key) => this.table.put({ ...key, ...copy })));
  }

  remove(claim: ClaimItem): Promise<void> {
    return removeConversion(this.table, claim, claim.conversion);
  }

  private getTtl({ clicked }: CountedConversion, now: number): number {
    return this.retention.getCountsTtl(toUtcDate(clicked), now);
  }
}
