// There is no index of tags, so both of these read an owner's links, up to a limit.
import { limits } from '../../contract/limits.js';
import { hasTag, normaliseTag } from '../../contract/search.js';
import type { LinkId } from '../codes/link-id.js';
import { ApiError, quote } from '../platform/api-error.js';
import { getLinkId } from './link.js';
import type { Listing } from './listing.js';

/** Tags that differ only in letter case are one, in the spelling that is met first. */
export async function countTags(listing: Listing, owner: string | undefined) {
  const found = new Map<string, { tag: string; links: number }>();
  const isWhole = await listing.visitTagged(owner, limits.tagListSearch, ({ tags = [], deleted_at }) => {
    if (deleted_at) return;
    for (const [name, tag] of new Map(tags.toReversed().map((each) => [normaliseTag(each), each]))) {
      const known = found.get(name) ?? { tag, links: 0 };
      found.set(name, { ...known, links: known.links + 1 });
    }
  });
  const tags = [...found.values()].sort((a, b) => b.links - a.links || (a.tag < b.tag ? -1 : 1));
  return { tags: tags.slice(0, limits.tagList), complete: isWhole && tags.length <= limits.tagList };
}

/** Deleted links are among them: their clicks happened. */
export async function findTagged(listing: Listing, owner: string | undefined, tag: string): Promise<LinkId[]> {
  const tooMany = (what: string) =>
    new ApiError('invalid_request', `${what} \`shortlink stats --tag\` has no such limit, but takes longer.`);
  const ids: LinkId[] = [];
  const isWhole = await listing.visitTagged(owner, limits.statsTagSearch, (link) => {
    if (hasTag(link.tags, tag) && ids.push(getLinkId(link)) > limits.statsTagLinks) {
      throw tooMany(
        `More than ${limits.statsTagLinks} links have the tag ${quote(tag)}, which is too many for a report.`,
      );
    }
  });
  if (!isWhole)
    throw tooMany(`There are more than ${limits.statsTagSearch} links, which is too many to search for a tag.`);
  return ids;
}
