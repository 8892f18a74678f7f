import { useLayoutEffect, useRef } from 'preact/hooks';
import { href, navigate, useRoute } from './route.js';

type Warning = string | undefined;

/** Each says what leaving the present page would interrupt or lose at this moment, if anything. */
const warnings = new Set<() => Warning>();

const findWarning = () => [...warnings].map((read) => read()).find(Boolean);

/** From the viewer's agreement to leave, until the next page is shown. */
let hasAgreed = false;

export const mayLeave = (): boolean => hasAgreed || !findWarning();

/** While there is a `text`, the viewer is asked before going to another page, signing out or closing the tab. */
export function useLeaveWarning(text: Warning | (() => Warning)): void {
  useLayoutEffect(() => {
    if (!text) return undefined;
    const read = typeof text === 'string' ? () => text : text;
    const ask = (event: Event) => {
      if (read()) event.preventDefault();
    };
    warnings.add(read);
    addEventListener('beforeunload', ask);
    return () => {
      warnings.delete(read);
      removeEventListener('beforeunload', ask);
    };
  }, [text]);
}

/** The route to show, which stays while a page warns against leaving. `guard` asks before any other way out. */
export function useGuardedRoute(ask: (warning: string, leave: () => void) => void) {
  const wanted = useRoute();
  const shown = useRef(wanted);
  if (wanted.path === shown.current.path || mayLeave()) shown.current = wanted;

  function guard(leave: () => void) {
    const text = findWarning();
    if (text) ask(text, leave);
    else leave();
  }

  // A change of the hash cannot be cancelled, so it is undone, and made again if the viewer agrees.
  useLayoutEffect(() => {
    hasAgreed = false;
    if (wanted === shown.current) return;
    navigate(href(shown.current.path, shown.current.query), null);
    guard(() => {
      hasAgreed = true;
      history.back();
    });
  }, [wanted]);

  return { route: shown.current, guard };
}
