import { useLayoutEffect, useRef } from 'preact/hooks';

/**
 * The button that loads more rows ends up below them, or goes away. `keepFocus` wraps its action, so that the keyboard
 * goes on at the first new row. `marker` is for an element between the rows and that button.
 */
export function useFocusOnNewRows(loading: boolean) {
  const marker = useRef<HTMLSpanElement>(null);
  const earlierRows = useRef<number>(undefined);
  function getRows() {
    const list = marker.current?.previousElementSibling;
    return [...((list instanceof HTMLTableElement ? list.tBodies[0] : list)?.children ?? [])];
  }

  useLayoutEffect(() => {
    if (loading || earlierRows.current === undefined) return;
    const firstNew = getRows()[earlierRows.current];
    earlierRows.current = undefined;
    const end = marker.current?.nextElementSibling;
    const hasMovedOn = document.activeElement !== document.body && !end?.contains(document.activeElement);
    const place = firstNew ?? end ?? getRows().at(-1);
    if (hasMovedOn || !(place instanceof HTMLElement)) return;
    const control = place.querySelector<HTMLElement>('input, a, button');
    if (!control) place.tabIndex = -1;
    (control ?? place).focus();
  }, [loading]);

  const keepFocus = (load: () => void) => () => {
    earlierRows.current = getRows().length;
    load();
  };
  return { marker, keepFocus };
}
