import { hasTag } from '../../../../lambdas/contract/search.js';

/** Each tag once, in the spelling that comes first. */
export const uniqueTags = (tags: readonly string[]): string[] =>
  tags.filter((tag, index) => !hasTag(tags.slice(0, index), tag));

export const splitTags = (typed: string): string[] => typed.split(/[,，、]/).map((tag) => tag.trim());
