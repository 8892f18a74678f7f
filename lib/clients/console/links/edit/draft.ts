import type { Link, LinkPatch } from '../../../../../lambdas/api/types.js';
import { withDefaults, type ShownSettingName } from '../../../../../lambdas/contract/link-fields.js';
import { splitTags, uniqueTags } from '../../controls/tags.js';
import { readTime, toTypedTime } from '../../controls/typed-time.js';
import { toRule, toRuleDraft } from '../../routing/rule-draft.js';
import { toVariant, toVariantDraft } from '../../routing/variant-draft.js';

export type Settings = Pick<Link, ShownSettingName>;

/** A link's settings as a form holds them. */
export const toDraft = (link: Settings) =>
  ({
    url: link.url,
    owner: link.owner,
    title: link.title ?? '',
    // `kept` are the link's own, which may contain commas. `typed` adds more, separated by commas.
    tags: { kept: link.tags, typed: '' },
    redirect_status: link.redirect_status,
    forward_query: link.forward_query,
    expires_at: toTypedTime(link.expires_at),
    starts_at: toTypedTime(link.starts_at),
    before_url: link.before_url ?? '',
    expired_url: link.expired_url ?? '',
    rules: link.rules.map(toRuleDraft),
    split: link.split.map(toVariantDraft),
    max_clicks: link.max_clicks?.toString() ?? '',
    external_id: link.external_id ?? '',
  }) satisfies Record<ShownSettingName, unknown>;

export interface Draft extends Readonly<ReturnType<typeof toDraft>> {
  /** Null removes the link's password. Undefined or empty leaves it as it is. */
  readonly password?: string | null;
}

export const blankSettings: Settings = withDefaults({ url: '', owner: '' });
export const blankDraft: Draft = toDraft(blankSettings);

type ReadUrl = (typed: string) => string;

/** By default URLs stay as typed, so that the API's errors quote what is on screen. */
export function toSettings(draft: Draft, readUrl: ReadUrl = (typed) => typed.trim()): Settings {
  return {
    url: readUrl(draft.url),
    owner: draft.owner.trim(),
    title: draft.title.trim() || null,
    tags: uniqueTags([...draft.tags.kept, ...splitTags(draft.tags.typed).filter(Boolean)]),
    redirect_status: draft.redirect_status,
    forward_query: draft.forward_query,
    expires_at: readTime(draft.expires_at) ?? null,
    starts_at: readTime(draft.starts_at) ?? null,
    before_url: readUrl(draft.before_url) || null,
    expired_url: readUrl(draft.expired_url) || null,
    rules: draft.rules.map((rule) => ({ ...toRule(rule), url: readUrl(rule.url) })),
    split: draft.split.map((variant) => ({ ...toVariant(variant), url: readUrl(variant.url) })),
    max_clicks: draft.max_clicks ? Number(draft.max_clicks) : null,
    external_id: draft.external_id.trim() || null,
  };
}

/** The fields that were touched, so that they can be applied to a newer version of the link. */
export type Edits = Partial<Draft>;

/** The settings that `edits` would change. */
export function diffSettings(link: Settings, edits: Edits, readUrl?: ReadUrl): Partial<Settings> {
  const before = toDraft(link);
  const old: Record<string, unknown> = toSettings(before, readUrl);
  const isChanged = ([name, value]: [string, unknown]) => JSON.stringify(value) !== JSON.stringify(old[name]);
  return Object.fromEntries(Object.entries(toSettings({ ...before, ...edits }, readUrl)).filter(isChanged));
}

/** What to send, which is only what was changed. */
export function buildPatch(link: Settings, edits: Edits): LinkPatch {
  const { password = '' } = edits;
  return { ...diffSettings(link, edits), ...(password !== '' && { password }) };
}
