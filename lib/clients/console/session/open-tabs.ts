// A new tab starts with no session storage, so it asks the open tabs for their key.
const NAME = 'shortlink.sign-in';
const QUESTION = null;

/** For a tab that holds the lock but is too busy to answer. */
const ANSWER_MS = 3000;

/** Answers new tabs until the returned function is called. The lock tells them that there is someone to ask. */
export function shareKey(key: string): () => void {
  const channel = new BroadcastChannel(NAME);
  channel.onmessage = ({ data }) => {
    if (data === QUESTION) channel.postMessage(key);
  };
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  void withLocks((locks) => locks.request(NAME, { mode: 'shared' }, () => released));
  return () => {
    channel.close();
    release();
  };
}

export async function askOpenTabs(): Promise<string | undefined> {
  const state = await withLocks((locks) => locks.query());
  if (!state?.held?.some(({ name }) => name === NAME)) return undefined;
  const channel = new BroadcastChannel(NAME);
  return new Promise<string | undefined>((resolve) => {
    channel.onmessage = ({ data }) => {
      if (typeof data === 'string') resolve(data);
    };
    channel.postMessage(QUESTION);
    setTimeout(() => resolve(undefined), ANSWER_MS);
  }).finally(() => channel.close());
}

/** There are no locks without https or localhost, or where site data is blocked. */
async function withLocks<Result>(use: (locks: LockManager) => Promise<Result>): Promise<Result | undefined> {
  try {
    return await use(navigator.locks);
  } catch {
    return undefined;
  }
}
