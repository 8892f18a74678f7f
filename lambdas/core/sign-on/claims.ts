import { ApiError, quote } from '../platform/api-error.js';
import { getEmailDomain, isAddress, toLowerAscii, type Person } from './teams.js';

export type Claims = Readonly<Record<string, unknown>>;

export const GOOGLE = 'https://accounts.google.com';

/** Entra has no `email_verified`, but can say that the owner of the address's domain is verified. */
function getVerdict({ email_verified, xms_edov }: Claims): boolean | undefined {
  // Cognito and Entra may send text.
  const verdict = email_verified ?? (xms_edov === '1' || xms_edov);
  return (email_verified ?? xms_edov) == null ? undefined : verdict === true || verdict === 'true';
}

export const hasAddress = (claims: Claims): boolean => claims.email !== undefined && getVerdict(claims) !== undefined;

function readAddress(idToken: Claims, userInfo: Claims, verifiedDomains: readonly string[]): string {
  // An address and its verdict must come from the same answer.
  const claims = hasAddress(idToken) || userInfo.email === undefined ? idToken : userInfo;
  const { email } = claims;
  if (!isAddress(email)) {
    throw new ApiError('forbidden', 'Your sign-in provider gave no email address for you. Ask an admin for help.');
  }
  const address = toLowerAscii(email);
  const isDenied = [idToken, userInfo].some((answer) => getVerdict(answer) === false);
  if (getVerdict(claims) ?? (!isDenied && verifiedDomains.includes(getEmailDomain(address)))) return address;
  const advice = 'Verify it there and try again, or ask an admin for help.';
  throw new ApiError('forbidden', `Your sign-in provider does not say that ${quote(email)} is verified. ${advice}`);
}

/** Throws unless there is a verified address. It names the person in the history and owns their keys, whatever matches. */
export function readPerson(
  idToken: Claims,
  userInfo: Claims,
  groupsClaim: string,
  verifiedDomains: readonly string[] = [],
): Person {
  const address = readAddress(idToken, userInfo, verifiedDomains);
  // A private Google account can have a company's address, and keeps it after its holder has left. It has no `hd`.
  const isPrivate = idToken.iss === GOOGLE && idToken.hd === undefined;
  const groups: unknown[] = [idToken[groupsClaim] ?? userInfo[groupsClaim]].flat();
  return {
    address,
    domain: isPrivate ? undefined : getEmailDomain(address),
    groups: groups.filter((group) => typeof group === 'string'),
  };
}
