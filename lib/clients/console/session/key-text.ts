/** The key in a sign-in link's `#key=…`. A `+` is part of the key, not a space. */
export function extractKeyFromLink(link: string): string | undefined {
  const fragment = /#(key=.*)/.exec(link)?.[1];
  return fragment && (new URLSearchParams(fragment.replaceAll('+', '%2B')).get('key') ?? undefined);
}

/** The key in what was pasted: bare, quoted, after `Bearer`, or a whole sign-in link. */
export function extractKey(text: string): string {
  const bare = text
    .replace(/\p{Cf}/gu, '')
    .trim()
    .replace(/^["'“‘](.*)["'”’]$/, '$1');
  return extractKeyFromLink(bare) ?? bare.replace(/^(authorization:\s*)?bearer\s+/i, '');
}
