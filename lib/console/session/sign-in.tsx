import { useState } from 'preact/hooks';
import { Checkbox, TextField } from '../controls/fields.js';
import { Form, Submit } from '../controls/form.js';
import { Brand } from '../controls/icon.js';
import { Problem } from '../loading/states.js';
import { useAction } from '../loading/use-action.js';
import { useTitle } from '../shell/page.js';
import { extractKey } from './key-text.js';
import { identify, KEY_REFUSED, type Identity } from './sign-in-state.js';

interface Props {
  readonly notice: string | undefined;
  readonly onSignIn: (identity: Identity, remember: boolean) => void;
}

export function SignIn({ notice, onSignIn }: Props) {
  const [text, setText] = useState('');
  const [remember, setRemember] = useState(false);
  const signIn = useAction(async () => {
    const identity = await identify(extractKey(text));
    if (!identity) throw new Error(KEY_REFUSED);
    onSignIn(identity, remember);
  });
  useTitle('Sign in');

  return (
    <main class="signed-out">
      <Brand />
      <Form class="card padded stack" onSubmit={signIn.run}>
        <div>
          <h1>Sign in</h1>
          <p class="muted">Use the API key that your admin gave you.</p>
        </div>
        <TextField
          label="API key"
          type="password"
          autocomplete="current-password"
          required
          autofocus
          value={text}
          onValue={setText}
        />
        <Checkbox label="Stay signed in on this device" checked={remember} onValue={setRemember} />
        {!signIn.busy && <Problem message={signIn.error?.message ?? notice} />}
        <Submit busy={signIn.busy}>Sign in</Submit>
      </Form>
      <p class="hint">
        Running it on your own machine? Open the link that <code>npm start</code> printed.
      </p>
    </main>
  );
}
