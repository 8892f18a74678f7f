import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Confirm } from '../controls/dialog.js';
import { href, navigate, useRoute } from './route.js';

/** What leaving the present page would interrupt. */
let warning: string | undefined;

/** While there is a `text`, the viewer is asked before going to another page, signing out or closing the tab. */
export function useLeaveWarning(text: string | undefined): void {
  useLayoutEffect(() => {
    if (!text) return undefined;
    const ask = (event: Event) => event.preventDefault();
    warning = text;
    addEventListener('beforeunload', ask);
    return () => {
      warning = undefined;
      removeEventListener('beforeunload', ask);
    };
  }, [text]);
}

/** The route to show, which stays while a page warns against leaving. `guard` asks before any other way out. */
export function useGuardedRoute() {
  const wanted = useRoute();
  const shown = useRef(wanted);
  const [question, setQuestion] = useState<{ text: string; leave: () => void }>();
  if (!warning || wanted.path === shown.current.path) shown.current = wanted;

  function guard(leave: () => void) {
    if (warning) setQuestion({ text: warning, leave });
    else leave();
  }

  // A change of the hash cannot be cancelled, so it is undone, and made again if the viewer agrees.
  useLayoutEffect(() => {
    if (wanted === shown.current) return;
    navigate(href(shown.current.path, shown.current.query), null);
    guard(() => history.back());
  }, [wanted]);

  function agree() {
    warning = undefined;
    question?.leave();
  }
  const dialog = question && (
    <Confirm title="Leave this page?" verb="Leave" danger action={agree} onClose={() => setQuestion(undefined)}>
      {question.text}
    </Confirm>
  );
  return { route: shown.current, guard, dialog };
}
