const KEY = 'shortlink.key';

/**
 * The id of the one key that this browser is signed in with, or `NOBODY`. A tab's own key counts only while this names
 * it, so signing out also reaches a tab that is asleep, at another site, or reopened later.
 */
const SIGNED_IN = 'shortlink.signed-in';
const NOBODY = 'nobody';

/** A browser that blocks site data throws on any use of storage. The key then lasts until the page is reloaded. */
export function withStorage<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export const readTabKey = (): string | undefined => withStorage(() => sessionStorage.getItem(KEY)) ?? undefined;

export const readRememberedKey = (): string | undefined => withStorage(() => localStorage.getItem(KEY)) ?? undefined;

/** Whether the browser has signed out, or in with another key, since it signed in with this one. */
export function isReplaced(keyId: string): boolean {
  return (withStorage(() => localStorage.getItem(SIGNED_IN)) ?? keyId) !== keyId;
}

function replaceSignIn(keyId: string): void {
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(KEY);
  localStorage.setItem(SIGNED_IN, keyId);
}

/** Signs the browser in, in place of whoever was. Only with `remember` does the key outlast the open tabs. */
export function storeKey(key: string, keyId: string, remember: boolean): void {
  withStorage(() => {
    replaceSignIn(keyId);
    (remember ? localStorage : sessionStorage).setItem(KEY, key);
  });
}

/** Keeps a key that another tab has shared. */
export const keepInTab = (key: string): void => withStorage(() => sessionStorage.setItem(KEY, key));

export const signOutEverywhere = (): void => withStorage(() => replaceSignIn(NOBODY));

/** Forgets `key`, and leaves another that has taken its place. */
export function forgetKey(key: string): void {
  withStorage(() => {
    for (const storage of [sessionStorage, localStorage]) if (storage.getItem(KEY) === key) storage.removeItem(KEY);
  });
}

/** Calls `listener` once another tab has replaced the key. A page that Back restores has missed the storage event. */
export function whenReplaced(keyId: string, listener: () => void): () => void {
  const check = () => {
    if (isReplaced(keyId)) listener();
  };
  const watching = new AbortController();
  for (const name of ['storage', 'pageshow']) addEventListener(name, check, { signal: watching.signal });
  check();
  return () => watching.abort();
}
