/** Matches a CloudFront path pattern: `*` is any text, `?` is one character, and the first slash is optional. */
export function pathMatcher(pattern: string): (path: string) => boolean {
  const source = pattern
    .replace(/^\//, '')
    .replace(/[^\w/-]/g, (sign) => (sign === '*' ? '.*' : sign === '?' ? '.' : `\\${sign}`));
  const expression = new RegExp(`^/${source}$`, 's');
  return (path) => expression.test(path);
}
