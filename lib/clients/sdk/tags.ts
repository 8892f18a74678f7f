import type { Link, LinkPatch } from '../../../lambdas/api/types.js';
import { limits } from '../../../lambdas/contract/limits.js';
import { hasTag } from '../../../lambdas/contract/search.js';
import type { ApiClient } from './api-client.js';
import { ApiResponseError, hasErrorCode, InputError } from './errors.js';
import { quote } from './text.js';

const MAX_CONFLICTS = 5;

export function parseTags(typed: readonly string[] = []): string[] {
  const tags = typed.map((tag) => tag.trim());
  if (tags.includes('')) throw new InputError('A tag is empty.', ['tags']);
  if (tags.some((tag) => Array.from(tag).length > limits.tag)) {
    throw new InputError(`A tag is over ${limits.tag} characters.`, ['tags']);
  }
  return tags.filter((tag, index) => !hasTag(tags.slice(0, index), tag));
}

/** Edits one link and keeps its other tags. A PATCH replaces all tags, so it is sent only for the version that was read. */
export async function editKeepingTags(
  client: ApiClient,
  id: string,
  { add_tags, remove_tags, ...patch }: LinkPatch & { add_tags?: string[]; remove_tags?: string[] },
): Promise<Link> {
  const [added, removed] = [parseTags(add_tags), parseTags(remove_tags)];
  const both = added.find((tag) => hasTag(removed, tag));
  if (both !== undefined) throw new InputError(`The tag ${quote(both)} cannot be both added and removed.`);
  for (let conflicts = 0; ; conflicts++) {
    const { link, etag } = await client.getVersionedLink(id);
    const kept = link.tags.filter((tag) => !hasTag(removed, tag));
    const tags = [...kept, ...added.filter((tag) => !hasTag(kept, tag))];
    try {
      return await client.editLink(id, { ...patch, tags }, etag);
    } catch (error) {
      if (!hasErrorCode(error, 'precondition_failed')) throw error;
      if (conflicts < MAX_CONFLICTS) continue;
      const body = { ...error.body, message: 'Someone else kept changing the link.' };
      throw new ApiResponseError(error.origin, error.status, body);
    }
  }
}
