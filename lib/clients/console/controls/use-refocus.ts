import { useLayoutEffect, useRef } from 'preact/hooks';

/**
 * For a change that adds, moves or removes controls, after which the keyboard would lose its place. `refocus` takes an
 * element or a selector within `root`, and focuses it after the next render.
 */
export function useRefocus<Root extends HTMLElement>() {
  const root = useRef<Root>(null);
  const wanted = useRef<string | Element | null>(null);
  useLayoutEffect(() => {
    const target = typeof wanted.current === 'string' ? root.current?.querySelector(wanted.current) : wanted.current;
    wanted.current = null;
    if (!(target instanceof HTMLElement)) return;
    target.focus();
    target.scrollIntoView({ block: 'nearest' });
  });
  const refocus = (target: string | Element | null) => {
    wanted.current = target;
  };
  return [root, refocus] as const;
}
