import pMap from 'p-map';
import { shareLimits } from '../../contract/shares.js';
import { DAY_SECONDS } from '../../contract/time.js';
import { LinkId } from '../codes/link-id.js';
import type { LinkStore } from '../links/store.js';
import { ApiError } from '../platform/api-error.js';
import { expr } from '../platform/expression.js';
import { listSlots, takeSlot } from '../platform/slots.js';
import type { Table } from '../platform/table.js';
import { isShareId, toOpenShare, type OpenShare, type Share } from './share.js';

const SHARES = 'share';
const CONCURRENT_WRITES = 10;

const toKey = (id: string) => ({ pk: SHARES, sk: id });
const toSlotsKey = (owner: string) => ({ pk: 'share-slots', sk: owner });

const computeTtl = (end: string): number => Math.ceil(Date.parse(end) / 1000) + shareLimits.endedDays * DAY_SECONDS;

/** Each share is an item, and one more item for each owner lists that owner's shares and keeps their limit. */
export class ShareStore {
  constructor(
    private readonly control: Table,
    private readonly links: LinkStore,
  ) {}

  /** Throws a 409 if its owner has too many. */
  async insert(share: Share): Promise<void> {
    const known = await this.list(share.owner);
    const working = new Set((await this.open(known)).map(({ id }) => id));
    // This gives a TTL to those whose link has gone.
    await this.end(known.filter(({ id, ttl }) => !working.has(id) && ttl === undefined));
    const isInUse = async (id: string) => {
      if (working.has(id)) return true;
      const other = await this.get(id);
      return other && (await this.open([other])).length > 0;
    };
    const slots = { key: toSlotsKey(share.owner), limit: shareLimits.perOwner, isInUse };
    if (!(await takeSlot(this.control, slots, share.id))) {
      throw new ApiError('too_many_shares', `An owner can have ${shareLimits.perOwner} shares. End one first.`);
    }
    const item = { ...toKey(share.id), ...share, ttl: share.expires_at && computeTtl(share.expires_at) };
    // The id is random, so the condition can only fail when the SDK retries this same put.
    await this.control.put(item, expr`attribute_not_exists(pk)`);
  }

  async get(id: string): Promise<Share | undefined> {
    return isShareId(id) ? this.control.get<Share>(toKey(id)) : undefined;
  }

  /** An owner's, or everyone's, in no order. Some may no longer work. */
  async list(owner?: string): Promise<Share[]> {
    if (owner === undefined) return this.control.list<Share>(SHARES);
    return this.control.getMany<Share>((await listSlots(this.control, toSlotsKey(owner))).map(toKey));
  }

  /** Those that still work. Their links are read now, so a handover or an erasure needs no write here. */
  async open(shares: readonly Share[]): Promise<OpenShare[]> {
    const codes = new Set(shares.flatMap(({ link, ended_at }) => (link && !ended_at ? link.code : [])));
    const links = await this.links.getMany(Array.from(codes, (code) => LinkId.fromKey(code)));
    return shares.flatMap((share) => toOpenShare(share, links) ?? []);
  }

  async end(shares: readonly Pick<Share, 'id'>[]): Promise<void> {
    const now = new Date().toISOString();
    const when = expr`attribute_exists(pk) AND attribute_not_exists(ended_at)`;
    await pMap(
      shares,
      ({ id }) => this.control.setAttributes(toKey(id), { ended_at: now, ttl: computeTtl(now) }, when),
      {
        concurrency: CONCURRENT_WRITES,
      },
    );
  }
}
