// Tags are typed with commas between. One that has a comma of its own stands in quotes, as in CSV.

const COMMA = /[,，、]/;
/** A phone's keyboard makes curly quotes. */
const QUOTED = /^\s*(?:"((?:[^"]|"")*)"|[“„]([^“”]*)[“”])\s*(?=[,，、]|$)/;

/** Quotes around a tag without a comma are part of the tag. */
function matchQuoted(text: string): { typed: string; tag: string } | undefined {
  const [typed = '', straight, curly] = QUOTED.exec(text) ?? [];
  const tag = straight?.replaceAll('""', '"') ?? curly ?? '';
  return COMMA.test(tag) ? { typed, tag } : undefined;
}

/** The text of each tag as it was typed, with its spaces and quotes. */
export function splitTags(typed: string): string[] {
  const parts: string[] = [];
  for (let at = 0; at <= typed.length; at += (parts.at(-1) ?? '').length + 1) {
    const rest = typed.slice(at);
    parts.push(matchQuoted(rest)?.typed ?? rest.split(COMMA, 1).join(''));
  }
  return parts;
}

export const readTags = (typed: string): string[] =>
  splitTags(typed)
    .map((part) => (matchQuoted(part)?.tag ?? part).trim())
    .filter(Boolean);

/** A tag as it must be typed. */
export const spellTag = (tag: string): string => (COMMA.test(tag) ? `"${tag.replaceAll('"', '""')}"` : tag);
