/** The domain in what was typed: a bare name, `*.name`, or a whole URL. It goes in a path, so a slash must not stay. */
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
