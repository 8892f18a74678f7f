/** Parses a bare name, `*.name` or a whole URL. The result goes into a request's path, so it must have no slash. */
export function parseDomain(text: string): string {
  const address = text
    .replace(/\p{Cf}/gu, '')
    .trim()
    .replace(/^(?:[a-z]+:\/\/)?(?:\*?\.)?/i, 'https://');
  const host = URL.canParse(address) ? new URL(address).hostname.replace(/\.$/, '') : '';
  if (/\s/.test(address) || !/^(\[.+\]|[\w-]+(\.[\w-]+)*)$/.test(host)) {
    throw new Error(`“${text.trim()}” is not a domain. Enter one at a time, such as example.com.`);
  }
  return host;
}
