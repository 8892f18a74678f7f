import type { JobResult, Link } from '../../../lambdas/api/types.js';
import { linkFields } from '../../../lambdas/contract/link-fields.js';
import { formatMinute, quote } from './text.js';

/** By any name, because a newer service may have further fields. */
const fields: Partial<Record<string, { label: string; default?: unknown }>> = {
  ...linkFields,
  has_password: linkFields.password_hash,
  deleted_at: { label: 'deleted' },
};

/** What people call a field of the API, such as "expiry" for `expires_at`. */
export const nameField = (field: string): string => fields[field]?.label ?? field.replaceAll('_', ' ');

export const nameFields = (names: readonly string[]): string =>
  new Intl.ListFormat('en-GB').format(names.map(nameField));

/** A tag with a comma is quoted, so that it does not read as two. */
export const formatTags = (tags: readonly string[]): string =>
  tags.map((tag) => (tag.includes(',') ? quote(tag) : tag)).join(', ');

export function formatRule({ name, if: { query = {}, from, until, ...lists }, url }: Link['rules'][number]): string {
  const conditions = [
    ...Object.entries(lists).map(([kind, values]) => `${kind} ${values.join(', ')}`),
    ...Object.entries(query).map(([parameter, value]) => `?${parameter}=${value}`),
    ...(from ? [`from ${formatMinute(from)}`] : []),
    ...(until ? [`until ${formatMinute(until)}`] : []),
  ];
  return `${name} (${conditions.join('; ')}) → ${url}`;
}

export function formatSplit(split: Link['split']): string[] {
  const total = split.reduce((sum, { weight }) => sum + weight, 0);
  return split.map(({ name, weight, url }) => `${name} (${Number(((100 * weight) / total).toFixed(1))}%) → ${url}`);
}

/** @param given Null for a field at its default. */
export function formatValue(field: string, given: unknown): string {
  if (field === 'expires_at') return typeof given === 'string' ? formatMinute(given) : 'never';
  if (field === 'starts_at') return typeof given === 'string' ? formatMinute(given) : 'right away';
  const value = field === 'deleted_at' ? Boolean(given) : (given ?? fields[field]?.default ?? []);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (!Array.isArray(value)) return typeof value === 'string' ? value : JSON.stringify(value);
  if (value.length === 0) return 'none';
  if (field === 'rules') return `[${(value as Link['rules']).map(formatRule).join(' | ')}]`;
  return field === 'split' ? `[${formatSplit(value as Link['split']).join(' | ')}]` : formatTags(value.map(String));
}

/** A line for each field, such as "expiry: never → 2031-06-30 23:59 UTC". */
export const describeChanges = (changes: JobResult['changes']): string[] =>
  Object.entries(changes).map(([field, { from, to }]) =>
    field === 'has_password'
      ? `password: ${to ? (from ? 'changed' : 'set') : 'removed'}`
      : `${nameField(field)}: ${formatValue(field, from)} → ${formatValue(field, to)}`,
  );
