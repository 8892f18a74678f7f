import { useLayoutEffect } from 'preact/hooks';
import { getEntryState, setEntryState } from './route.js';

/** A link of the page: its address, and which of the links with that address it is. */
type Followed = readonly [href: string, index: number];

const listLinks = (href: string) => [...document.querySelectorAll('a')].filter((link) => link.href === href);

function noteFollowed({ target }: Event): void {
  const link = target instanceof Element && target.closest('a');
  if (link) setEntryState('followed', [link.href, listLinks(link.href).indexOf(link)] satisfies Followed);
}

/** Focuses the link once it has been rendered, unless the viewer has done something by then. */
function returnTo([href, index]: Followed, main: HTMLElement, signal: AbortSignal): void {
  const rendering = new MutationObserver(focus);
  const stop = () => rendering.disconnect();
  function focus() {
    const link = listLinks(href)[index];
    link?.focus({ preventScroll: true });
    if (link) stop();
  }
  rendering.observe(main, { childList: true, subtree: true });
  for (const name of ['keydown', 'pointerdown', 'input']) addEventListener(name, stop, { signal });
  signal.addEventListener('abort', stop);
  // After the page's own effects, one of which may focus a field.
  queueMicrotask(focus);
}

/**
 * A new page starts at its top with the focus there, as after a page load. After Back, the focus returns to the link by
 * which the page was left. This is rendered before the page, so that the page's own scrolling and focus come later.
 */
export function Arrival() {
  useLayoutEffect(() => {
    const main = document.querySelector('main');
    if (!main) return undefined;
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
    const visit = new AbortController();
    const followed = getEntryState('followed') as Followed | undefined;
    if (followed) returnTo(followed, main, visit.signal);
    addEventListener('click', noteFollowed, { signal: visit.signal, capture: true });
    return () => visit.abort();
  }, []);
  return null;
}
