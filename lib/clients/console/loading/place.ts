import { useLayoutEffect, useMemo, type Inputs } from 'preact/hooks';
import { getEntryState, setEntryState } from '../shell/route.js';

/** Safari limits how often the history may be written. */
const SCROLL_PAUSE_MS = 150;

/** How far the viewer has got in a page's list. */
export interface Place {
  /** The page's address, with its filters. */
  readonly hash: string;
  readonly count: number;
  /** How far the page is scrolled past the list's start, so that what is above may change. Undefined at its top. */
  readonly offset?: number;
}

let latest: Place | undefined;

/** The place in the list that was last on screen. */
export const getLatestPlace = (): Place | undefined => latest;

const measureOffset = () => -(document.querySelector('main .rows')?.getBoundingClientRect().top ?? 0);

/** The place that this entry of the browser's history had, before Back or a reload. */
export const loadPlace = (): Place | undefined => getEntryState('place') as Place | undefined;

/** Scrolls to `saved` once the rows are there, and from then on keeps the place in the browser's history. */
export function usePlace(saved: Place | undefined, count: number | undefined, inputs: Inputs): void {
  const visit = useMemo(() => ({ restored: false }), inputs);
  const { hash } = location;
  useLayoutEffect(() => {
    if (count === undefined) return undefined;
    if (!visit.restored && saved?.offset !== undefined) scrollBy(0, saved.offset - measureOffset());
    visit.restored = true;

    function save() {
      if (location.hash !== hash || count === undefined) return;
      latest = { hash, count, offset: scrollY > 0 ? measureOffset() : undefined };
      setEntryState('place', latest);
    }
    let timer: ReturnType<typeof setTimeout>;
    function saveSoon() {
      clearTimeout(timer);
      timer = setTimeout(save, SCROLL_PAUSE_MS);
    }
    save();
    const listening = new AbortController();
    addEventListener('scroll', saveSoon, { signal: listening.signal });
    // A click may leave the page before the pause is over.
    addEventListener('click', save, { signal: listening.signal, capture: true });
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, [visit, count, hash]);
}
