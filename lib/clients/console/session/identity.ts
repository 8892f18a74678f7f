import type { DomainList, Me } from '../../../../lambdas/api/types.js';
import { hasErrorCode } from '../../sdk/errors.js';
import { ConsoleClient } from '../api/client.js';
import { storeKey } from './key-store.js';

export interface Identity extends DomainList {
  readonly key: string;
  readonly me: Me;
}

/** Undefined if the service rejects the key. An outage throws, so that it never signs anyone out. */
export async function identify(key: string): Promise<Identity | undefined> {
  // No header can carry other characters, and fetch would report them as a network failure.
  if (!/^[ -~]+$/.test(key)) return undefined;
  try {
    const api = new ConsoleClient(key);
    return { key, me: await api.getMe(), ...(await api.listDomains()) };
  } catch (error) {
    if (hasErrorCode(error, 'unauthorized')) return undefined;
    throw error;
  }
}

/** Ends a session at the service, and leaves an API key as it is. False if the service could not be told. */
export async function endSession({ key, me }: Identity): Promise<boolean> {
  try {
    if (me.session) await new ConsoleClient(key).endSession();
    return true;
  } catch (error) {
    return hasErrorCode(error, 'unauthorized');
  }
}

/** Signs the browser in as `next`. Nobody holds the earlier session after that, so it is ended. */
export function adopt(next: Identity, remember: boolean, earlier?: Identity): void {
  storeKey(next.key, next.me.id, remember);
  if (earlier && earlier.key !== next.key) void endSession(earlier);
}
