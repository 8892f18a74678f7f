import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { ConsoleClient } from '../api/client.js';
import { Confirm } from '../controls/dialog.js';
import { CloseContext } from '../controls/use-dialog.js';
import { adopt, endSession, type Identity } from './identity.js';
import { forgetKey, readRememberedKey, signOutEverywhere, whenReplaced } from './key-store.js';
import { shareKey } from './open-tabs.js';
import { SessionContext, type Session } from './session.js';
import { NO_LONGER_ACCEPTED, type SignInState } from './sign-in-state.js';
import { SignIn } from './sign-in.js';
import { startSignOn } from './single-sign-on.js';

const REPLACED = 'You signed out, or in as someone else, in another tab.';
const SESSION_ENDED = 'Your session has ended. Sign in again to come back to this page.';
const NOT_ENDED = 'You are signed out here, but the service did not answer. Your session will end when it expires.';

export function SessionProvider({ initial, children }: { initial: SignInState; children: ComponentChildren }) {
  const [{ current, offered, notice }, setState] = useState(initial);

  function signIn(identity: Identity, remember: boolean) {
    adopt(identity, remember, current);
    setState({ current: identity });
  }

  function leave(identity: Identity, reason?: string) {
    forgetKey(identity.key);
    // A late 401 for an earlier key must not sign out the current one.
    setState((now) => (now.current === identity ? { notice: reason } : now));
  }

  async function signOut(identity: Identity) {
    signOutEverywhere();
    leave(identity);
    if (!(await endSession(identity))) setState((now) => (now.current ? now : { notice: NOT_ENDED }));
  }

  const session = useMemo(
    (): Session | undefined =>
      current && {
        me: current.me,
        domains: current.domains,
        api: new ConsoleClient(current.key, () =>
          leave(current, current.me.session ? SESSION_ENDED : NO_LONGER_ACCEPTED),
        ),
        signOut: () => void signOut(current),
        switchTeam: () => startSignOn(readRememberedKey() === current.key, ''),
      },
    [current],
  );

  useLayoutEffect(() => current && shareKey(current.key), [current]);
  useLayoutEffect(() => current && whenReplaced(current.me.id, () => leave(current, REPLACED)), [current]);

  if (!session) return <SignIn notice={notice} onSignIn={signIn} />;
  return (
    <SessionContext.Provider key={session.me.id} value={session}>
      {children}
      {offered && (
        <CloseContext.Provider value={() => setState((now) => ({ ...now, offered: undefined }))}>
          <Confirm title="Switch to another key?" verb="Switch" action={() => signIn(offered, false)}>
            You are signed in as <bdi class="strong">{session.me.owner}</bdi>. The link you opened holds a key of{' '}
            <bdi class="strong">{offered.me.owner}</bdi>, who would own the links you make. Switching signs you out in
            your other tabs.
          </Confirm>
        </CloseContext.Provider>
      )}
    </SessionContext.Provider>
  );
}
