import type { AccessRule } from '../../contract/oidc.js';
import { isStronger } from '../../contract/permissions.js';

/** Someone whose address the provider has verified. */
export interface Person {
  /** With its ASCII letters in lower case. */
  readonly address: string;
  /** Absent if the address does not show that they belong to the domain's organisation. */
  readonly domain?: string;
  readonly groups: readonly string[];
}

export type Team = Pick<AccessRule, 'owner' | 'role' | 'createsPerHour'>;

/** Not `toLowerCase`, which turns the Kelvin sign into a k, and so one mailbox into another. */
export const toLowerAscii = (text: string): string => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

export const isAddress = (text: unknown): text is string =>
  typeof text === 'string' && /^[^\s\p{C}]{1,64}@[^\s@\p{C}]{1,255}$/u.test(text);

export const getEmailDomain = (address: string): string => address.slice(address.lastIndexOf('@') + 1);

function matches({ group, email, emailDomain }: AccessRule, person: Person): boolean {
  if (group !== undefined) return person.groups.some((name) => name.toLowerCase() === group.toLowerCase());
  if (email !== undefined) return toLowerAscii(email) === person.address;
  return emailDomain !== undefined && toLowerAscii(emailDomain) === person.domain;
}

/** Of several rules for one team, the strongest role wins, and of equals the first. */
export function findTeams(rules: readonly AccessRule[], person: Person): Team[] {
  const teams = new Map<string, Team>();
  for (const { owner, role, createsPerHour } of rules.filter((rule) => matches(rule, person))) {
    const earlier = teams.get(owner);
    if (!earlier || isStronger(role, earlier.role)) teams.set(owner, { owner, role, createsPerHour });
  }
  return [...teams.values()];
}

/** No two teams differ only in letter case: the settings refuse that. */
export const findTeam = (teams: readonly Team[], name: string): Team | undefined =>
  teams.find(({ owner }) => owner.toLowerCase() === name.toLowerCase());
