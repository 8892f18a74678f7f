import { tryParseLinkId } from '../link-id.js';

/** File systems allow 255 bytes. The rest is for a number and the ending. */
const MAX_STEM_BYTES = 240;

/** Windows takes these for devices, whatever follows a dot. A dash would read as an option. */
const NEEDS_PREFIX = /^(-|(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i;

/** Two names are one file on some system if these are equal. */
const fold = (name: string): string => name.normalize('NFKD').toLowerCase().toUpperCase().normalize('NFKD');

/** No code holds `+`, `@` or `~`, so no two links get the same stem. */
function toStem(id: string): string {
  const { code, domain } = tryParseLinkId(id) ?? { code: encodeURIComponent(id) };
  const stem = code.replaceAll('/', '+') + (domain ? `@${domain}` : '');
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(MAX_STEM_BYTES));
  return (NEEDS_PREFIX.test(stem) ? '+' : '') + stem.slice(0, read);
}

/**
 * A file name for each link's id, such as `sale.png`, `docs+setup.png` or `jobs@b.example.png`. Names that differ only
 * in case get a number: `aB.png` and `ab~2.png`.
 *
 * @param existing The names in the folder. A link takes one only if it is spelt exactly as its own.
 */
export function nameFiles(
  ids: readonly string[],
  ending: string,
  existing: readonly string[] = [],
): Map<string, string> {
  const own = new Set(existing.map((name) => name.normalize('NFC')));
  const inFolder = new Set(existing.map(fold));
  const given = new Set<string>();
  const isFree = (name: string) => own.has(name) || (!inFolder.has(fold(name)) && !given.has(fold(name)));
  const names = new Map<string, string>();
  for (const id of ids.toSorted()) {
    const stem = toStem(id);
    let name = `${stem}.${ending}`;
    for (let number = 2; !isFree(name); number++) name = `${stem}~${number}.${ending}`;
    own.delete(name);
    given.add(fold(name));
    names.set(id, name);
  }
  return names;
}
