import { useLayoutEffect, useRef } from 'preact/hooks';

/** Tells, also after the fact, whether the component is still on screen. */
export function useMounted(): { readonly current: boolean } {
  const mounted = useRef(true);
  useLayoutEffect(() => () => (mounted.current = false), []);
  return mounted;
}
