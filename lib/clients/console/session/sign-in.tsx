import { useQuery } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { Checkbox, TextField } from '../controls/fields.js';
import { Form, FormProblem } from '../controls/form.js';
import { Brand } from '../controls/icon.js';
import { Failure, Loading, Problem } from '../loading/states.js';
import { useSubmit } from '../loading/use-submit.js';
import { useTitle } from '../shell/page.js';
import { identify, type Identity } from './identity.js';
import { extractKey } from './key-text.js';
import { KEY_REFUSED } from './sign-in-state.js';
import { startSignOn, withoutKey } from './single-sign-on.js';

interface Props {
  readonly notice: string | undefined;
  readonly onSignIn: (identity: Identity, remember: boolean) => void;
}

export function SignIn({ notice, onSignIn }: Props) {
  const [text, setText] = useState('');
  const [remember, setRemember] = useState(false);
  const signIn = useSubmit(async () => {
    const identity = await identify(extractKey(text));
    if (!identity) throw new Error(KEY_REFUSED);
    onSignIn(identity, remember);
  });
  const methods = useQuery({ queryKey: ['sign-on'], queryFn: () => withoutKey.hasSingleSignOn(), staleTime: 'static' });
  const hasSignOn = methods.data;
  useTitle('Sign in');
  if (methods.isLoading && !methods.isFetched) {
    return (
      <main class="stack signed-out">
        <Loading rows={2} />
      </main>
    );
  }

  const stay = <Checkbox label="Stay signed in on this device" checked={remember} onValue={setRemember} />;
  return (
    <main class="stack signed-out">
      <Brand />
      <Form class="card padded stack" error={signIn.error} onSubmit={signIn.run}>
        <div>
          <h1>Sign in</h1>
          <p class="muted">Use {hasSignOn ? 'your work account' : 'the API key that your admin gave you'}.</p>
        </div>
        {!signIn.error && !signIn.isPending && <Problem message={notice} />}
        {hasSignOn && (
          <>
            <button type="button" class="primary" autofocus onClick={() => startSignOn(remember, location.hash)}>
              Continue with single sign-on
            </button>
            {stay}
            <p class="strip gap-l small or muted">or</p>
          </>
        )}
        <TextField
          label="API key"
          type="password"
          autocomplete="current-password"
          required
          autofocus={!hasSignOn}
          value={text}
          onValue={setText}
        />
        {!hasSignOn && stay}
        <FormProblem />
        <button type="submit" class={hasSignOn ? undefined : 'primary'} aria-busy={signIn.isPending}>
          {hasSignOn ? 'Sign in with the key' : 'Sign in'}
        </button>
      </Form>
      <Failure error={methods.error} onRetry={methods.refetch} />
      {!hasSignOn && (
        <p class="hint">
          Running it on your own machine? Open the link that <code>npm start</code> printed.
        </p>
      )}
    </main>
  );
}
