import { ApiResponseError } from '../../sdk/errors.js';
import { adopt, identify, type Identity } from './identity.js';
import { forgetKey, isReplaced, keepInTab, readRememberedKey, readTabKey } from './key-store.js';
import { extractKeyFromLink } from './key-text.js';
import { askOpenTabs } from './open-tabs.js';
import { withoutKey, type Grant } from './single-sign-on.js';

export interface SignInState {
  readonly current?: Identity;
  /** A sign-in link's key, while another is in use. It waits for the viewer's consent. */
  readonly offered?: Identity;
  /** Why no one is signed in. */
  readonly notice?: string;
}

/** What the address that was opened brought along. */
export interface Arrival {
  readonly linkKey?: string;
  readonly grant?: Grant;
}

export const KEY_REFUSED = 'That key was not accepted. It may be mistyped, expired or revoked.';
export const NO_LONGER_ACCEPTED = 'Your sign-in is no longer accepted. Sign in again to come back to this page.';

/** Takes a sign-in link's key out of the address bar and the tab's history. */
export function takeLinkKey(): string | undefined {
  const key = extractKeyFromLink(location.hash);
  if (key !== undefined) history.replaceState(null, '', location.pathname);
  return key || undefined;
}

/** Whoever this tab, the browser or another open tab is signed in as. */
async function loadCurrent(): Promise<SignInState> {
  let notice: string | undefined;
  for (const readKey of [readTabKey, readRememberedKey, askOpenTabs]) {
    const key = await readKey();
    if (!key) continue;
    const current = await identify(key);
    if (current && !isReplaced(current.me.id)) {
      if (readKey === askOpenTabs) keepInTab(key);
      return { current };
    }
    forgetKey(key);
    if (!current) notice = NO_LONGER_ACCEPTED;
  }
  return { notice };
}

async function redeem({ remember, ...grant }: Grant, current: Identity | undefined): Promise<SignInState> {
  try {
    const next = await identify((await withoutKey.createSession(grant)).key);
    if (next) adopt(next, remember, current);
    return { current: next };
  } catch (error) {
    // Going back to the page of teams and choosing again leads here, and must not sign anyone out.
    if (error instanceof ApiResponseError && error.status < 500) return { current, notice: error.message };
    throw error;
  }
}

/** Who is signed in, given what the browser has stored and the address that was opened. */
export async function loadSignInState({ linkKey, grant }: Arrival): Promise<SignInState> {
  const { current, notice } = await loadCurrent();
  if (grant) return redeem(grant, current);
  if (!linkKey || linkKey === current?.key) return { current, notice };

  const offered = await identify(linkKey);
  if (!offered) return { current, notice: KEY_REFUSED };
  // Anyone can send a link with their own key in it, and would own whatever was shortened next.
  if (current) return { current, offered };
  adopt(offered, false);
  return { current: offered };
}
