import type { Key, Me } from '../../../lambdas/api/types.js';
import { getKeyStatus } from '../sdk/keys.js';
import { formatMinute, formatTable } from './terminal/table.js';
import { pluralise } from './terminal/text.js';

export function formatKeys(keys: readonly Key[]): string[] {
  const rows = keys.map((key) => [
    key.id,
    key.owner,
    key.role,
    key.creates_per_hour,
    key.created_at.slice(0, 10),
    key.revoked_at?.slice(0, 10) ?? null,
    key.expires_at?.slice(0, 10) ?? null,
    getKeyStatus(key),
    key.person,
    key.name,
  ]);
  const columns = ['ID', 'OWNER', 'ROLE', 'PER HOUR', 'CREATED', 'REVOKED', 'EXPIRES', 'STATUS', 'PERSON', 'NAME'];
  return formatTable([columns, ...rows]);
}

export function formatSessions(sessions: readonly Key[]): string[] {
  const rows = sessions.map(({ id, owner, role, created_at, expires_at, person }) => [
    id,
    owner,
    role,
    formatMinute(created_at),
    expires_at && formatMinute(expires_at),
    person,
  ]);
  return formatTable([['ID', 'OWNER', 'ROLE', 'SIGNED IN', 'ENDS', 'PERSON'], ...rows]);
}

export function formatMe({ id, owner, role, creates_per_hour: perHour, expires_at, person, session }: Me): string {
  const limit = perHour === null ? 'no limit' : `${pluralise(perHour, 'create')} an hour`;
  const facts = [
    role,
    `${session ? 'session' : 'key'} ${id}`,
    role !== 'viewer' && limit,
    expires_at && `until ${formatMinute(expires_at)}`,
  ];
  return `${person ? `${person} for ` : ''}${owner} (${facts.filter(Boolean).join(', ')})`;
}
