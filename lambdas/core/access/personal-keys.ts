import { limits } from '../../contract/limits.js';
import { isStronger, type Role } from '../../contract/permissions.js';
import { DAY_MS } from '../../contract/time.js';
import { quote } from '../platform/api-error.js';
import { fieldError } from '../platform/field-error.js';
import type { Caller } from './caller.js';
import type { KeyOptions } from './keys.js';

export type KeyRequest = Partial<Pick<KeyOptions, 'owner' | 'role' | 'name' | 'creates_per_hour' | 'expires_at'>>;

export const getDefaultRole = (maker: Role): Role => (isStronger('author', maker) ? maker : 'author');

function chooseExpiry(wanted: string | undefined): string {
  const latest = Date.now() + limits.personalKeyDays * DAY_MS;
  if (wanted === undefined) return new Date(latest).toISOString();
  // A date stands for the end of its day, in the caller's zone or in UTC, so the last day is cut short and not refused.
  if (Date.parse(wanted) <= latest + DAY_MS) return new Date(Math.min(Date.parse(wanted), latest)).toISOString();
  const fault = `is too late. A key of your own lasts at most ${limits.personalKeyDays} days`;
  const time = new Date(latest).toISOString();
  throw fieldError('invalid_request', { path: ['expires_at'], code: 'too_late', time, fault });
}

/** The key that a session gets for `request`. Throws if it would be stronger than the session. */
export function planPersonalKey(session: Caller, request: KeyRequest): KeyOptions {
  const { owner = session.owner, role = getDefaultRole(session.role), creates_per_hour } = request;
  const limit = session.createsPerHour;
  const refuse = (field: string, message: string) =>
    fieldError('forbidden', { path: [field], code: 'not_allowed', message });
  if (owner !== session.owner)
    throw refuse('owner', `You can make keys only for your own team, ${quote(session.owner)}.`);
  if (isStronger(role, session.role))
    throw refuse('role', `Your role is ${session.role}, so a key of yours cannot be ${role}.`);
  if (limit !== undefined && (creates_per_hour ?? 0) > limit) {
    const fault = `cannot be above your own limit of ${limit}`;
    throw fieldError('forbidden', { path: ['creates_per_hour'], code: 'too_large', maximum: limit, fault });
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
