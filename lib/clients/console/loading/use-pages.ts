import { useEffect, useMemo, useState, type Inputs } from 'preact/hooks';
import { PagedList, type Pages, type ReadPage } from './paged-list.js';
import { loadPlace, usePlace } from './place.js';
import { useReturn } from './use-load.js';

/**
 * A list that the API gives in pages, of which any but the last may be short or empty. With `keepPlace`, which is for a
 * page's main list, Back and a reload bring back as many rows and the scroll position.
 */
export function usePages<Item>(read: ReadPage<Item>, inputs: Inputs, { keepPlace = true } = {}): Pages<Item> {
  const [, repaint] = useState({});
  const list = useMemo(() => new PagedList(read, () => repaint({})), inputs);
  const saved = useMemo(() => (keepPlace ? loadPlace() : undefined), [list]);
  useEffect(() => {
    list.load(saved?.count ?? 0);
    return list.abandon;
  }, [list]);
  usePlace(saved, keepPlace && list.hasAnswer ? list.items.length : undefined, [list]);
  useReturn(list.reload);
  return list;
}
