// What comes along when a person copies a URL out of a sentence, an email or a list.
// The look-behinds keep a long run of one character from taking quadratic time.

const SURROUNDING_BLANKS = /^[\s\p{Cf}]+|(?<![\s\p{Cf}])[\s\p{Cf}]+$/gu;
/** Brackets or quotes at both ends, and what ends the sentence after them. `[::1]` is an IPv6 address. */
const ENCLOSED = /^(?!\[[\da-f:.]+\])[<([{"'`“„‘«](.*)[>)\]}"'`”“’»][.,;:!?]{0,3}$/isu;
/** Only after a host is punctuation surely no part of the URL. A path or a query may end with any of it. */
const ONLY_HOST = /^(?:https?:\/\/|(?=[^:]*\.))[^/\\?#:[]+(?::\d+)?$/iu;
const CLOSING_PUNCTUATION = /(?<![.,;:!)\]}>"'”’»…。，、])[.,;:!)\]}>"'”’»…。，、]+$/u;
/** As in `("example.com")`. */
const MOST_PAIRS = 2;

const trimBlanks = (text: string): string => text.replace(SURROUNDING_BLANKS, '');

/** Drops blanks, brackets and quotes around a URL, and punctuation after one that ends with its host. */
export function trimPastedUrl(input: string): string {
  let text = trimBlanks(input);
  for (let pair = 0; pair < MOST_PAIRS; pair++) text = trimBlanks(ENCLOSED.exec(text)?.[1] ?? text);
  const bare = trimBlanks(text.replace(CLOSING_PUNCTUATION, ''));
  return ONLY_HOST.test(bare) ? bare : text;
}

/** A space or a comma alone says nothing, because `/annual report.pdf` and `/@52.5,13.4` are paths. */
export function holdsSecondUrl(text: string): boolean {
  if (/\s[<(["'“‘«]?(?:https?:\/\/|www\.)/i.test(text)) return true;
  // A query may well list URLs, or search for a host's name.
  const [beforeQuery = ''] = text.split(/[?#]/, 1);
  if (/[,;|]https?:\/\//i.test(beforeQuery)) return true;
  const [first = '', ...others] = beforeQuery.split(/\s+/);
  const rest = first.replace(/^https?:\/\//i, '');
  const hosts = others.filter((word) => /^[a-z\d][a-z\d.-]*\.[a-z]{2,}(?:\/|$)/.test(word));
  // A file's name looks like a host's, so after a path it takes more: a common ending, or the same form as the first.
  return hosts.some(
    (word) =>
      rest.includes('.') &&
      (!rest.includes('/') || /\.(?:com|org|net)(?:\/|$)/.test(word) || (rest === first && word.includes('/'))),
  );
}
