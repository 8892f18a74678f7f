const HOST = /^(?:https?:\/\/([^/]*)|([^/]*[.:][^/]*)(?=\/))/i;

/** A path as people paste it, without its query, its percent-encoding and the slashes at its ends. */
export function toCode(path: string): string {
  const bare = path
    .trim()
    .replace(/[?#].*/, '')
    .replace(/^\/|\/$/g, '');
  try {
    return decodeURIComponent(bare).normalize('NFC');
  } catch {
    // The stray "%" is reported when the code is checked.
    return bare;
  }
}

/** Reads text as a short URL, with or without its scheme. Text that does not start with a host is all code. */
export function splitShortUrl(text: string): { host?: string; code: string } {
  const [start = '', afterScheme, bare] = HOST.exec(text.trim()) ?? [];
  return { host: afterScheme ?? bare, code: toCode(text.trim().slice(start.length)) };
}
