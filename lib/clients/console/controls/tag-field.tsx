import { noop, useQuery } from '@tanstack/preact-query';
import { hasTag } from '../../../../lambdas/contract/search.js';
import { tagsQuery } from '../api/queries.js';
import { useSession } from '../session/session.js';
import { TextField, type TextProps } from './fields.js';

const splitTags = (typed: string): string[] => typed.split(/[,，、]/).map((tag) => tag.trim());

export const readTags = (typed: string): string[] => splitTags(typed).filter(Boolean);

interface Props extends TextProps {
  /** Whose tags are offered: by default the viewer's, and with `*` everyone's. */
  readonly owner?: string;
  /** For a field that takes several tags, with commas between: those that the link has already. */
  readonly kept?: readonly string[];
}

/** Offers the tags that are in use. It takes any other too, and so works without them if they cannot be loaded. */
export function TagField({ owner, kept, ...field }: Props) {
  const { api, me } = useSession();
  const query = tagsQuery(api, owner === me.owner ? undefined : owner);
  // Listing tags reads the owner's links, so it waits until the field is used.
  const list = useQuery({ ...query, enabled: false });
  const ask = () => void api.cache.query(query).catch(noop);
  const tags = list.data?.tags.map(({ tag }) => tag) ?? [];
  return <TextField {...field} suggestions={kept ? complete(field.value ?? '', tags, kept) : tags} onFocus={ask} />;
}

/** A suggestion replaces the whole text, so each repeats what comes before the tag that is being typed. */
function complete(typed: string, tags: readonly string[], kept: readonly string[]): string[] {
  const earlier = splitTags(typed).slice(0, -1);
  const start = /^.*[,，、]\s*/.exec(typed)?.[0] ?? '';
  return tags
    .filter((tag) => splitTags(tag).length === 1 && !hasTag([...kept, ...earlier], tag))
    .map((tag) => start + tag);
}
