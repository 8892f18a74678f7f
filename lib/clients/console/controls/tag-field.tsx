import { noop, useQuery } from '@tanstack/preact-query';
import { hasTag } from '../../../../lambdas/contract/search.js';
import { tagsQuery } from '../api/queries.js';
import { useSession } from '../session/session.js';
import { TextField, type TextProps } from './fields.js';
import { readTags, spellTag, splitTags } from './typed-tags.js';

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
  const start = typed.slice(0, typed.length - (splitTags(typed).at(-1) ?? '').trimStart().length);
  const taken = [...kept, ...readTags(start)];
  return tags.filter((tag) => !hasTag(taken, tag)).map((tag) => start + spellTag(tag));
}
