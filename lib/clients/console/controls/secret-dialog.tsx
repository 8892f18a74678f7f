import type { ComponentChildren } from 'preact';
import { Button, CopyButton } from './button.js';
import { Dialog } from './dialog.js';
import { useClose } from './use-dialog.js';

interface Props {
  readonly title: string;
  readonly secret: string;
  /** What to do with the secret. */
  readonly children: ComponentChildren;
}

export function SecretDialog({ title, secret, children }: Props) {
  const close = useClose();
  return (
    <Dialog title={title}>
      <div class="stack">
        <p>This is the only time that it is shown. {children}</p>
        <code class="secret">{secret}</code>
        <footer>
          <CopyButton text={secret} class="primary" />
          <Button label="Done" onClick={close} />
        </footer>
      </div>
    </Dialog>
  );
}
