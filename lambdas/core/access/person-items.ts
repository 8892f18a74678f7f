import { limits } from '../../contract/limits.js';
import { expireIn } from '../../contract/tables.js';
import { DAY_SECONDS } from '../../contract/time.js';
import { digest } from '../platform/tokens.js';

/** The key of one of a signed-in person's items in the control table. */
export const toPersonKey = (address: string, sk: 'identity' | 'keys') => ({ pk: `person#${digest(address)}`, sk });

/** Later than the end of the last key that a session of today can make. */
export const getPersonTtl = (): number => expireIn((limits.personalKeyDays + 2) * DAY_SECONDS);
