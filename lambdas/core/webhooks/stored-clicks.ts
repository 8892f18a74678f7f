import type { ClickEvent } from '../../contract/click-event.js';
import { LinkId } from '../codes/link-id.js';
import { isLink, type Link, type LinkItem } from '../links/link.js';
import type { StoredClick } from '../clicks/click-list.js';

export interface EventContext {
  readonly links: { getMany(ids: readonly LinkId[]): Promise<ReadonlyMap<string, LinkItem>> };
  readonly baseUrl: string;
  /** Whether whoever gets the events may read the link as it is now. */
  readonly canRead: (link: Link) => boolean;
}

/**
 * Stored clicks as webhooks give them, without those of erased links. Rows hold no tags or external id, so those are
 * the link's present ones. A former owner gets those that they left, while the link still has them.
 */
export async function toClickEvents(
  clicks: readonly StoredClick[],
  { links, baseUrl, canRead }: EventContext,
): Promise<ClickEvent[]> {
  const items = await links.getMany(Array.from(new Set(clicks.map(({ key }) => key)), (key) => LinkId.fromKey(key)));
  const defaultDomain = new URL(baseUrl).hostname;
  return clicks.flatMap(({ id, time, key, owner, names: { variant, city, ...otherNames }, isScan }) => {
    const item = items.get(key);
    if (item && !isLink(item)) return [];
    const known = item && canRead(item) ? item : item?.handovers?.findLast((former) => former.owner === owner);
    const link = LinkId.fromKey(key);
    return {
      id,
      at: new Date(time).toISOString(),
      link_id: link.publicId,
      code: link.code,
      domain: link.domain ?? defaultDomain,
      owner: owner ?? null,
      external_id: known?.external_id ?? null,
      tags: known?.tags ?? [],
      variant,
      qr: isScan,
      ...otherNames,
      city,
    };
  });
}
