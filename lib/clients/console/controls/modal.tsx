import type { ComponentChildren, RefObject } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from './button.js';

interface Props {
  readonly title: string;
  readonly role?: 'alertdialog';
  readonly element?: RefObject<HTMLDialogElement | null>;
  /** The viewer wants it gone. It stays open for as long as it is rendered. */
  readonly onDismiss: () => void;
  readonly children: ComponentChildren;
}

/** The browser's modal dialog, with a title. */
export function Modal({ title, role, element, onDismiss, children }: Props) {
  const own = useRef<HTMLDialogElement>(null);
  const dialog = element ?? own;
  const id = useId();
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown?.showModal();
    return () => {
      // Closing, unlike removal, hands the focus back to what opened it. If that is gone, the page takes it.
      shown?.close();
      const isLost = document.activeElement === document.body || shown?.contains(document.activeElement);
      if (isLost) document.querySelector('main')?.focus({ preventScroll: true });
    };
  }, []);

  // A browser lets a page refuse only one `cancel` event in a row, so the key is taken before it becomes one.
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== 'Escape' || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) onDismiss();
  }
  // The browser has closed it without a key, as for a phone's Back gesture.
  function onClose() {
    // The event also comes a frame after its removal, when it would dismiss the next question.
    if (!dialog.current?.isConnected) return;
    dialog.current.showModal();
    onDismiss();
  }
  // Only a form gives way to a click on the backdrop: a secret or a running task could not be brought back.
  function onMouseDown(event: MouseEvent) {
    const { left = 0, right = 0, top = 0, bottom = 0 } = dialog.current?.getBoundingClientRect() ?? {};
    const isOutside = event.x < left || event.x > right || event.y < top || event.y > bottom;
    // The second press of a double click on the button that opened it lands on the backdrop.
    if (event.target !== dialog.current || !isOutside || event.detail > 1) return;
    event.preventDefault();
    if (dialog.current?.querySelector('form')) onDismiss();
  }

  return (
    <dialog ref={dialog} role={role} aria-labelledby={id} {...{ onKeyDown, onClose, onMouseDown }}>
      <header class="strip spread">
        <h2 id={id}>{title}</h2>
        {!role && <Button icon="close" label="Close" subject="dialog" onClick={onDismiss} />}
      </header>
      {children}
    </dialog>
  );
}
