import { limits } from '../../contract/limits.js';
import { isStronger, type Role } from '../../contract/permissions.js';
import { DAY_MS } from '../../contract/time.js';
import { ApiError, quote } from '../platform/api-error.js';
import type { Caller } from './caller.js';
import type { KeyOptions } from './keys.js';

export type KeyRequest = Partial<Pick<KeyOptions, 'owner' | 'role' | 'name' | 'creates_per_hour' | 'expires_at'>>;

export const getDefaultRole = (maker: Role): Role => (isStronger('author', maker) ? maker : 'author');

function chooseExpiry(wanted: string | undefined): string {
  const latest = Date.now() + limits.personalKeyDays * DAY_MS;
  if (wanted === undefined) return new Date(latest).toISOString();
  // A date stands for the end of its day, in the caller's zone or in UTC, so the last day is cut short and not refused.
  if (Date.parse(wanted) <= latest + DAY_MS) return new Date(Math.min(Date.parse(wanted), latest)).toISOString();
  throw new ApiError(
    'invalid_request',
    `"expires_at" is too late. A key of your own lasts at most ${limits.personalKeyDays} days.`,
  );
}

/** The key that a session gets for `request`. Throws if it would be stronger than the session. */
export function planPersonalKey(session: Caller, request: KeyRequest): KeyOptions {
  const { owner = session.owner, role = getDefaultRole(session.role), creates_per_hour } = request;
  const limit = session.createsPerHour;
  const refuse = (message: string) => new ApiError('forbidden', message);
  if (owner !== session.owner) throw refuse(`You can make keys only for your own team, ${quote(session.owner)}.`);
  if (isStronger(role, session.role))
    throw refuse(`Your role is ${session.role}, so a key of yours cannot be ${role}.`);
  if (limit !== undefined && (creates_per_hour ?? 0) > limit) {
    throw refuse(`"creates_per_hour" cannot be above your own limit of ${limit}.`);
  }
  return {
    owner,
    role,
    name: request.name,
    creates_per_hour: creates_per_hour ?? limit,
    expires_at: chooseExpiry(request.expires_at),
    kind: 'personal',
    person: session.person,
    person_creates_per_hour: limit,
  };
}
