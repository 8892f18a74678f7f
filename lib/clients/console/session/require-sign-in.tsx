import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Failure, Loading } from '../loading/states.js';
import { useLoad } from '../loading/use-load.js';
import { SessionProvider } from './session-provider.js';
import { loadSignInState, takeLinkKey, type Arrival } from './sign-in-state.js';
import { takeGrant } from './single-sign-on.js';

/** Shows its children when signed in, and the sign-in page otherwise. */
export function RequireSignIn({ children }: { children: ComponentChildren }) {
  const [opened, setOpened] = useState<Arrival>(() => ({ grant: takeGrant(), linkKey: takeLinkKey() }));
  const state = useLoad(() => loadSignInState(opened), [opened], { refresh: false });

  useEffect(() => {
    // Pasting a sign-in link into an open console changes only the hash, and does not reload the page.
    const check = () => {
      const linkKey = takeLinkKey();
      if (linkKey) setOpened({ linkKey });
    };
    check();
    addEventListener('hashchange', check);
    return () => removeEventListener('hashchange', check);
  }, []);

  if (state.loading || !state.data) {
    return (
      <main class="signed-out">
        {state.error ? <Failure error={state.error} onRetry={state.reload} /> : <Loading rows={2} />}
      </main>
    );
  }
  return <SessionProvider initial={state.data}>{children}</SessionProvider>;
}
