import type { Link, LinkPatch } from '../../../../lambdas/api/types.js';
import { limits } from '../../../../lambdas/contract/limits.js';
import { hasTag } from '../../../../lambdas/contract/search.js';
import { InputError } from '../errors.js';

/** The API takes only a future expiry, so "now" must allow for the request's way there and for the clocks. */
const SOON_MS = 10_000;
const EXPIRY = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d[\d:.]*) ?(Z|[+-]\d\d:?\d\d))?$/;

export interface TagChange {
  readonly addTags?: readonly string[];
  readonly removeTags?: readonly string[];
}

export interface BulkEdit extends TagChange {
  readonly disabled?: boolean;
  /** `now`, a date or a time. Null removes the expiry. */
  readonly expires?: string | null;
}

export type BulkChange = BulkEdit | 'delete' | 'restore';

/** What a change means for one link. */
export type Step =
  | { readonly kind: 'none' | 'delete' | 'restore' }
  | { readonly kind: 'edit'; readonly patch: LinkPatch }
  | { readonly kind: 'refuse'; readonly reason: string };

export const isNow = (expiry: string | null | undefined): boolean => expiry?.trim().toLowerCase() === 'now';

export const getEarliestExpiry = (): string => new Date(Date.now() + SOON_MS).toISOString();

export function parseTags(typed: readonly string[] = []): string[] {
  const tags = typed.map((tag) => tag.trim());
  if (tags.includes('')) throw new InputError('A tag is empty.', ['tags']);
  if (tags.some((tag) => Array.from(tag).length > limits.tag)) {
    throw new InputError(`A tag is over ${limits.tag} characters.`, ['tags']);
  }
  return tags.filter((tag, index) => !hasTag(tags.slice(0, index), tag));
}

/** As the API reads it, so that a link that has this expiry is recognised. */
function parseExpiry(typed: string): string {
  if (isNow(typed)) return 'now';
  const text = typed.trim().toUpperCase();
  const [, date = '', time = '23:59:59.999', offset = 'Z'] = EXPIRY.exec(text) ?? [];
  const expiry = new Date(`${date}T${time}${offset.replace(/(?<=^.\d\d)(?=\d)/, ':')}`);
  // Date reads 30 February as a day in March.
  if (Number.isNaN(expiry.getTime()) || new Date(date).toJSON().slice(0, 10) !== date) {
    throw new InputError('The expiry must be "now", a date such as 2031-06-30, or a time such as 2031-06-30T09:00Z.');
  }
  if (expiry.getTime() <= Date.now())
    throw new InputError('The expiry is in the past. Give a later one, or "now".', ['expires']);
  return expiry.toISOString();
}

/** Refuses, before any link is touched, what the API would refuse for each of them. */
export function parseBulkEdit({ expires, disabled, ...typed }: BulkEdit): BulkEdit {
  const [addTags, removeTags] = [parseTags(typed.addTags), parseTags(typed.removeTags)];
  const both = addTags.find((tag) => hasTag(removeTags, tag));
  if (both !== undefined) throw new InputError(`The tag "${both}" cannot be both added and removed.`);
  return { addTags, removeTags, disabled, expires: expires == null ? expires : parseExpiry(expires) };
}

/** Undefined if the tags stay as they are. */
export function changeTags(
  tags: readonly string[],
  { addTags = [], removeTags = [] }: TagChange,
): string[] | undefined {
  const kept = tags.filter((tag) => !hasTag(removeTags, tag));
  const added = addTags.filter((tag) => !hasTag(kept, tag));
  return added.length > 0 || kept.length < tags.length ? [...kept, ...added] : undefined;
}

function changeExpiry({ expires_at }: Link, expires: BulkEdit['expires']): string | null | undefined {
  if (expires !== 'now') return expires === expires_at ? undefined : expires;
  const soon = getEarliestExpiry();
  return expires_at !== null && expires_at <= soon ? undefined : soon;
}

/** @param change An edit must come from `parseBulkEdit`. */
export function planStep(link: Link, change: BulkChange): Step {
  const isDeleted = link.status === 'deleted';
  if (typeof change === 'string') return { kind: isDeleted === (change === 'delete') ? 'none' : change };

  const isBlocked = link.statuses.includes('blocked');
  // Enabling a link that is deleted or blocked must fail, and not pass as needing no change.
  const isDisabled = isDeleted || isBlocked ? undefined : link.status === 'disabled';
  const patch = {
    tags: changeTags(link.tags, change),
    disabled: change.disabled === isDisabled ? undefined : change.disabled,
    expires_at: changeExpiry(link, change.expires),
  };
  if (Object.values(patch).every((value) => value === undefined)) return { kind: 'none' };
  if (isDeleted) return { kind: 'refuse', reason: 'The link is deleted. Restore it first.' };
  if (isBlocked) return { kind: 'refuse', reason: 'The link is blocked. An admin must clear it first.' };
  if (patch.tags && patch.tags.length > limits.tags) {
    return { kind: 'refuse', reason: `The link would have more than ${limits.tags} tags.` };
  }
  if (link.starts_at && patch.expires_at && link.starts_at >= patch.expires_at) {
    return { kind: 'refuse', reason: 'The link would expire before it starts.' };
  }
  return { kind: 'edit', patch };
}
