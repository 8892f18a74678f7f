// An import may add to a link's protection, and never takes a password or a click limit away.
import type { Link, LinkPatch } from '../../../../lambdas/api/types.js';
import { isUsedUp } from '../../../../lambdas/contract/link-status.js';
import { describeLinkId } from '../../sdk/link-id.js';
import type { Remark } from '../remarks.js';
import type { Row, RowSettings } from '../values/row.js';

export const wantsPassword = (row: Row): boolean => row.has_password === true || row.password !== undefined;

const hasSameProtection = (a: Row, b: Row): boolean =>
  wantsPassword(a) === wantsPassword(b) && a.password === b.password && a.settings.max_clicks === b.settings.max_clicks;

const describeAccess = ({ ruling, settings: { disabled, starts_at, expires_at, rules, split } }: Row): string =>
  JSON.stringify([ruling, disabled ?? false, starts_at, expires_at, rules ?? [], split ?? []]);

/** Why two rows with one code cannot share its link. */
export function findConflict(a: Row, b: Row): string | undefined {
  if (a.settings.url !== b.settings.url) return 'with another URL';
  if (!hasSameProtection(a, b)) return 'with another password or click limit';
  return describeAccess(a) === describeAccess(b) ? undefined : 'with another status, schedule or rules';
}

/** What the row is protected by, and the link is not. */
export const listMissingProtection = (link: Link, row: Row): string[] => [
  ...(wantsPassword(row) && !link.has_password ? ['password'] : []),
  ...(row.settings.max_clicks && link.max_clicks === null ? ['click limit'] : []),
];

/** The row's settings, as far as they may be applied to a link that exists. */
export function toSafeSettings(link: Link, { settings, used_clicks }: Row): RowSettings {
  const max_clicks = settings.max_clicks ?? undefined;
  // The API cannot change how many clicks a link has used, so a used-up row can only turn its link off.
  const isSpent = isUsedUp({ max_clicks, used_clicks }) && !isUsedUp({ ...link, max_clicks });
  return { ...settings, max_clicks, ...(isSpent && { disabled: true }) };
}

/** @param hasRowPassword The service has confirmed that the link's password is the row's. */
export function diffPassword(link: Link, row: Row, hasRowPassword = false): Pick<LinkPatch, 'password'> {
  if (row.password !== undefined) return hasRowPassword ? {} : { password: row.password };
  // A password that nobody knows locks the link.
  return row.has_password && !link.has_password ? { password: crypto.randomUUID() } : {};
}

/** Says what the link keeps although its row has none. */
export function describeKept(link: Link, row: Row): string | undefined {
  const kept = [
    ...(link.has_password && row.has_password === false && !wantsPassword(row) ? [['password', '--no-password']] : []),
    ...(link.max_clicks !== null && row.settings.max_clicks === null ? [['click limit', '--no-max-clicks']] : []),
  ];
  if (kept.length === 0) return undefined;
  const [what, flags] = [kept.map(([name]) => name).join(' and '), kept.map(([, flag]) => flag).join(' ')];
  return `${describeLinkId(link.id)} keeps its ${what}, which only "shortlink edit ${flags}" removes.`;
}

/** Warns about a link that was just given `has_password` without a password. */
export function describeLock(name: string, row: Row): Remark | undefined {
  if (!row.has_password || row.password !== undefined) return undefined;
  return {
    message: `${name} is locked: it had a password, which cannot be carried over. Nobody gets through until you set one.`,
    hint: `Run "shortlink edit --password-file - ${name.startsWith('-') ? '-- ' : ''}${name}".`,
  };
}
