import { createContext, type ComponentChildren } from 'preact';
import { useContext, useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Problem } from '../loading/states.js';
import { useAction, useMounted } from '../loading/use-action.js';
import { Button } from './button.js';
import { Form, Submit } from './form.js';

const Title = createContext('');

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** A modal dialog that is open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => {
      // Closing, unlike removal, hands the focus back to what opened it. If that is gone, the page takes it.
      element?.close();
      const isLost = document.activeElement === document.body || element?.contains(document.activeElement);
      if (isLost) document.querySelector('main')?.focus({ preventScroll: true });
    };
  }, []);

  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <header>
        <h2 id={id}>{title}</h2>
        <Button icon="close" label="Close" subject="dialog" onClick={onClose} />
      </header>
      <Title.Provider value={title}>{children}</Title.Provider>
    </dialog>
  );
}

interface FormProps extends Omit<DialogProps, 'title'> {
  readonly verb: string;
  readonly danger?: boolean;
  /** The dialog closes after this, unless it gives false. If it throws, the dialog says why and keeps what was typed. */
  readonly action: () => unknown;
  /** The action puts the dialog's next step in the form's place, so the dialog stays open. */
  readonly hasNextStep?: boolean;
}

export function DialogForm({ verb, danger, action, hasNextStep, onClose, children }: FormProps) {
  const name = `“${useContext(Title).replace(/\?$/, '')}”`;
  const mounted = useMounted();
  const submit = useAction(async () => {
    const result = await action();
    if (hasNextStep) return;
    if (result !== false) onClose();
    else if (!mounted.current) throw new Error('Nothing was done, because it needs another look. Open it again.');
  }, name);
  // An error makes a sticky footer taller, which may cover the field in which Enter was pressed.
  useLayoutEffect(() => {
    if (submit.error) document.querySelector('dialog input:focus')?.scrollIntoView({ block: 'nearest' });
  }, [submit.error]);
  return (
    <Form class="stack" onSubmit={submit.run}>
      {children}
      <footer>
        <Problem message={submit.error?.message} />
        {/* A request that has been sent cannot be called back. */}
        <button type="button" aria-disabled={submit.busy} onClick={submit.busy ? undefined : onClose}>
          Cancel
        </button>
        <Submit busy={submit.busy} danger={danger}>
          {verb}
        </Submit>
      </footer>
    </Form>
  );
}

export function FormDialog({ title, ...form }: DialogProps & FormProps) {
  return (
    <Dialog title={title} onClose={form.onClose}>
      <DialogForm {...form} />
    </Dialog>
  );
}

export function Confirm({ children, ...dialog }: DialogProps & FormProps) {
  return (
    <FormDialog {...dialog}>
      <p>{children}</p>
    </FormDialog>
  );
}
