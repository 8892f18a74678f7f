import type { Link, LinkPatch } from '../../../lambdas/api/types.js';
import { settingNames, withDefaults, type ShownSettingName } from '../../../lambdas/contract/link-fields.js';
import { wallClock } from '../format.js';

type ShownSettings = Pick<Link, ShownSettingName>;

/** A link's settings as a form holds them. Those that are not listed here are as the API has them. */
export interface Draft extends Omit<ShownSettings, 'title' | 'tags' | 'expires_at'> {
  readonly title: string;
  /** `kept` are the link's own, which may contain commas. `typed` adds more, separated by commas. */
  readonly tags: { readonly kept: readonly string[]; readonly typed: string };
  /** In the viewer's time zone, or empty. */
  readonly expires_at: string;
}

const draftNames = settingNames.filter((name) => name !== 'disabled');

export const toDraft = (link: ShownSettings): Draft => ({
  ...(Object.fromEntries(draftNames.map((name) => [name, link[name]])) as ShownSettings),
  title: link.title ?? '',
  tags: { kept: link.tags, typed: '' },
  expires_at: link.expires_at ? wallClock(new Date(link.expires_at)) : '',
});

export const blankDraft = toDraft(withDefaults({ url: '', owner: '' }));

function toSettings({ url, title, tags, expires_at, owner, ...rest }: Draft): ShownSettings {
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

/** The settings that differ. An untouched one is not sent, so an expiry keeps the seconds that a form cannot show. */
export function diffDrafts(before: Draft, after: Draft): LinkPatch {
  const old: Record<string, unknown> = toSettings(before);
  return Object.fromEntries(
    Object.entries(toSettings(after)).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(old[name])),
  );
}
