import { useEffect } from 'preact/hooks';
import type { Key } from '../../../../lambdas/api/types.js';
import { DAY_MS } from '../../../../lambdas/contract/time.js';
import { isActive } from '../../sdk/keys.js';
import { useLoad } from '../loading/use-load.js';
import { useSession } from '../session/session.js';

/** A timer cannot wait for more than 24 days. */
const LONGEST_WAIT_MS = DAY_MS;

const activeThenNewest = (a: Key, b: Key) =>
  Number(isActive(b)) - Number(isActive(a)) || b.created_at.localeCompare(a.created_at);

/** The keys and sessions, loaded again whenever one expires. */
export function useKeys() {
  const { api } = useSession();
  const list = useLoad(async () => (await api.listKeys()).keys.toSorted(activeThenNewest), []);
  useEffect(() => {
    const waits = list.data?.filter(isActive).map(({ expires_at }) => Date.parse(expires_at ?? '') - Date.now());
    const wait = waits?.reduce((least, each) => (each < least ? each : least), LONGEST_WAIT_MS);
    const timer = setTimeout(list.update, wait ?? LONGEST_WAIT_MS);
    return () => clearTimeout(timer);
  }, [list.data]);
  const markRevoked = (id: string) =>
    list.amend((keys) => keys.map((key) => (key.id === id ? { ...key, revoked_at: new Date().toISOString() } : key)));
  return { ...list, markRevoked };
}
