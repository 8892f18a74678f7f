/** A name without its letter case, spacing and punctuation. A remark in brackets, as in "Created (UTC)", goes too. */
export const normaliseName = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\((utc|required|optional)\)|[^\p{L}\p{N}]/gu, '');

/** `maxVisits` and `MAX_VISITS` both become `max visits`. */
export const toWords = (name: string): string =>
  name
    .normalize('NFKC')
    .replace(/(?<=\p{Ll}{2})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .replace(/\P{L}+/gu, ' ')
    .trim();
