import { Owners } from '../sdk/owners.js';
import { usageError } from './terminal/errors.js';
import { quote } from './terminal/text.js';
import type { Session } from './session.js';

/** @param except A look-alike that is no sign of a typo. */
export function checkSpelling(owners: Owners, name: string, except?: string): void {
  const meant = owners.findRightSpelling(name);
  if (!meant || meant === except) return;
  throw usageError(`The owner is spelt ${quote(meant)}, not ${quote(name)}. Nothing was changed.`);
}

/** Refuses an owner that links would be lost to. Returns a warning if nobody can act for it yet. */
export function checkNewOwner(owners: Owners, name: string, allowUnknown: boolean): string | undefined {
  checkSpelling(owners, name);
  if (!owners.find(name) && !allowUnknown) {
    throw usageError(`${quote(name)} is not a known owner. See "shortlink owners", or add --new-owner if it is new.`);
  }
  return owners.describeAccess(name) ? undefined : describeUnreachable(name);
}

const describeUnreachable = (name: string): string =>
  `warning: ${quote(name)} has no working key, so only admins can manage its links.`;

/**
 * A warning for a command that takes any owner. Call it before the change, which makes the name known.
 *
 * @param isGettingKey A new name is then no cause for doubt.
 */
export async function findOwnerWarning(
  session: Session,
  typed: string,
  { isGettingKey = false } = {},
): Promise<string | undefined> {
  if (session.json) return undefined;
  const { service } = session.connect();
  // The command must not fail or wait for advice, as with an author's key or an outage.
  const owners = await Owners.load(session.open(service, 0)).catch(() => undefined);
  const name = typed.trim();
  const meant = owners?.findRightSpelling(name);
  if (meant) return `warning: ${quote(name)} and ${quote(meant)} are different owners, and do not share their links.`;
  return !owners || isGettingKey || owners.describeAccess(name) ? undefined : describeUnreachable(name);
}
