import { createContext, h, type ComponentChildren, type VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';

export type OpenDialog = (dialog: VNode) => void;

export const CloseContext = createContext((): void => undefined);

/** Closes the dialog that the component is in. It does nothing once another dialog has taken that one's place. */
export const useClose = () => useContext(CloseContext);

/** A page's one dialog, and the function that opens it. It outlives the row that it was opened from. */
export function useDialog(): [shown: ComponentChildren, open: OpenDialog] {
  const [shown, setShown] = useState<ComponentChildren>(null);
  const open: OpenDialog = (dialog) => {
    const close = () => setShown((now: ComponentChildren) => (now === opened ? null : now));
    const opened = h(CloseContext.Provider, { value: close }, dialog);
    setShown(opened);
  };
  return [shown, open];
}
