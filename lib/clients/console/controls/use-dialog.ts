import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

export type OpenDialog = (dialog: (close: () => void) => ComponentChildren) => void;

/** A page's one dialog, and the function that opens it. It outlives the row that it was opened from. */
export function useDialog(): [shown: ComponentChildren, open: OpenDialog] {
  const [shown, setShown] = useState<ComponentChildren>(null);
  const open: OpenDialog = (dialog) => {
    const opened: ComponentChildren = dialog(() => setShown((now: ComponentChildren) => (now === opened ? null : now)));
    setShown(opened);
  };
  return [shown, open];
}
