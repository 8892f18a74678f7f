import { ApiError, quote } from '../platform/api-error.js';
import { toLowerAscii, type Person } from './teams.js';

export type Claims = Readonly<Record<string, unknown>>;

export const GOOGLE = 'https://accounts.google.com';

const ADDRESS = /^[^\s\p{C}]{1,64}@[^\s@\p{C}]{1,255}$/u;

/** Entra has no `email_verified`, but can say that the owner of the address's domain is verified. */
const getVerdict = (claims: Claims): unknown => claims.email_verified ?? claims.xms_edov;

export const hasAddress = (claims: Claims): boolean => claims.email !== undefined && getVerdict(claims) !== undefined;

function readAddress(claims: Claims): string {
  const { email } = claims;
  if (typeof email !== 'string' || !ADDRESS.test(email)) {
    throw new ApiError('forbidden', 'Your sign-in provider gave no email address for you. Ask an admin for help.');
  }
  // Cognito sends text.
  if (getVerdict(claims) !== true && getVerdict(claims) !== 'true') {
    const advice = 'Verify it there and try again, or ask an admin for help.';
    throw new ApiError('forbidden', `Your sign-in provider does not say that ${quote(email)} is verified. ${advice}`);
  }
  return toLowerAscii(email);
}

/** Throws unless there is a verified address. It names the person in the history and owns their keys, whatever matches. */
export function readPerson(idToken: Claims, userInfo: Claims, groupsClaim: string): Person {
  // An address and its verdict must come from the same answer.
  const address = readAddress(hasAddress(idToken) || userInfo.email === undefined ? idToken : userInfo);
  // A private Google account can have a company's address, and keeps it after its holder has left. It has no `hd`.
  const isPrivate = idToken.iss === GOOGLE && idToken.hd === undefined;
  const groups: unknown[] = [idToken[groupsClaim] ?? userInfo[groupsClaim]].flat();
  return {
    address,
    domain: isPrivate ? undefined : address.slice(address.lastIndexOf('@') + 1),
    groups: groups.filter((group) => typeof group === 'string'),
  };
}
