import type { Link, LinkPatch } from '../../../lambdas/api/types.js';
import { wallClock } from '../format.js';

/** A link's settings as a form holds them. */
export interface Draft {
  readonly url: string;
  readonly title: string;
  /** `kept` are the link's own, which may hold commas. `typed` adds more, between commas. */
  readonly tags: { readonly kept: readonly string[]; readonly typed: string };
  /** On the viewer's wall clock, or empty. */
  readonly expires_at: string;
  readonly redirect_status: Link['redirect_status'];
  readonly forward_query: boolean;
  readonly owner: string;
}

export const blankDraft: Draft = {
  url: '',
  title: '',
  tags: { kept: [], typed: '' },
  expires_at: '',
  redirect_status: 302,
  forward_query: false,
  owner: '',
};

export const toDraft = (link: Link): Draft => ({
  url: link.url,
  title: link.title ?? '',
  tags: { kept: link.tags, typed: '' },
  expires_at: link.expires_at ? wallClock(new Date(link.expires_at)) : '',
  redirect_status: link.redirect_status,
  forward_query: link.forward_query,
  owner: link.owner,
});

function toSettings({ url, title, tags, expires_at, owner, ...rest }: Draft) {
  const typed = tags.typed.split(/[,，、]/).map((tag) => tag.trim());
  return {
    url: url.trim(),
    title: title.trim() || null,
    tags: [...new Set([...tags.kept, ...typed.filter(Boolean)])],
    expires_at: expires_at ? new Date(expires_at).toISOString() : null,
    owner: owner.trim(),
    ...rest,
  };
}

/** The fields that differ. What was left alone is not sent, so an expiry keeps the seconds that a form cannot show. */
export function diffDrafts(before: Draft, after: Draft): LinkPatch {
  const old: Record<string, unknown> = toSettings(before);
  return Object.fromEntries(
    Object.entries(toSettings(after)).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(old[name])),
  );
}

const fieldNames = new Map([
  ['url', 'destination'],
  ['expires_at', 'expiry'],
  ['redirect_status', 'redirect'],
  ['forward_query', 'query forwarding'],
]);

/** What the console calls a field of the API. */
export const fieldName = (field: string): string => fieldNames.get(field) ?? field.replaceAll('_', ' ');
