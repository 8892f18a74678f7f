// There is no index of tags, so both of these read an owner's links, up to a limit.
import { limits } from '../../contract/limits.js';
import { hasTag, normaliseTag } from '../../contract/search.js';
import type { ListCursor, Listing, TaggedLink } from './listing.js';

/** Tags that differ only in letter case are one, in the spelling that is met first. */
export async function countTags(listing: Listing, owner: string | undefined) {
  const found = new Map<string, { tag: string; links: number }>();
  let isWhole = true;
  for await (const { links, next } of listing.readTagged(owner, limits.tagListSearch)) {
    isWhole = !next;
    for (const { tags = [] } of links.filter((link) => !link.deleted_at)) {
      for (const [name, tag] of new Map(tags.toReversed().map((each) => [normaliseTag(each), each]))) {
        const known = found.get(name) ?? { tag, links: 0 };
        found.set(name, { ...known, links: known.links + 1 });
      }
    }
  }
  const tags = [...found.values()].sort((a, b) => b.links - a.links || (a.tag < b.tag ? -1 : 1));
  return { tags: tags.slice(0, limits.tagList), complete: isWhole && tags.length <= limits.tagList };
}

/**
 * The links that have a tag, and where to go on if it reached either bound. Deleted links are among them, because their
 * clicks happened.
 */
export async function findTagged(
  listing: Listing,
  { owner, tag }: { owner?: string; tag: string },
  most: { found: number; read: number },
  after?: ListCursor,
): Promise<{ links: TaggedLink[]; next?: ListCursor }> {
  const links: TaggedLink[] = [];
  let next;
  for await (const page of listing.readTagged(owner, most.read, after)) {
    links.push(...page.links.filter(({ tags }) => hasTag(tags, tag)));
    if (links.length > most.found) return { links: links.slice(0, most.found), next: links[most.found - 1] };
    next = page.next;
  }
  return { links, next };
}
