import type { ComponentChildren } from 'preact';
import { CopyButton } from './button.js';
import { Dialog } from './dialog.js';

interface Props {
  readonly title: string;
  readonly secret: string;
  readonly onClose: () => void;
  /** What to do with the secret. */
  readonly children: ComponentChildren;
}

export function SecretDialog({ title, secret, onClose, children }: Props) {
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="stack">
        <p>This is the only time that it is shown. {children}</p>
        <code class="secret">{secret}</code>
        <footer>
          <CopyButton text={secret} class="primary" />
          <button type="button" onClick={onClose}>
            Done
          </button>
        </footer>
      </div>
    </Dialog>
  );
}
