/** Tags that differ only in letter case are one, as they are to the API. */
export const foldTag = (tag: string): string => tag.normalize('NFC').toLowerCase();

export const hasTag = (tags: readonly string[], tag: string): boolean =>
  tags.some((each) => foldTag(each) === foldTag(tag));

/** Each tag once, in the spelling that comes first. */
export const uniqueTags = (tags: readonly string[]): string[] =>
  tags.filter((tag, index) => !hasTag(tags.slice(0, index), tag));

export const splitTags = (typed: string): string[] => typed.split(/[,，、]/).map((tag) => tag.trim());
