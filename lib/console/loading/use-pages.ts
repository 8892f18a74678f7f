import { useEffect, useMemo, useState, type Inputs } from 'preact/hooks';
import type { PageQuery } from '../../client/api-client.js';
import { loadPlace, usePlace } from './place.js';
import { asError } from './use-action.js';
import { useReturn } from './use-load.js';

const PAGE_SIZE = 25;

/** A search can return any number of empty pages, each costing reads. After this many the viewer must ask again. */
const SHORT_PAGES_AT_ONCE = 10;

type ReadPage<Item> = (page: PageQuery) => Promise<[items: Item[], next: string | null]>;

interface Progress<Item> {
  readonly items: readonly Item[];
  /** Undefined before the first page, and null after the last. */
  readonly cursor?: string | null;
}

export interface Pages<Item> {
  readonly items: readonly Item[];
  readonly complete: boolean;
  readonly loading: boolean;
  readonly error: Error | undefined;
  readonly more: () => void;
  /** Repeats the step that failed. */
  readonly retry: () => void;
  /** Reloads as many items as are shown. The old ones stay until the new ones have arrived. */
  readonly reload: () => void;
}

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

class PagedList<Item> implements Pages<Item> {
  loading = true;
  error: Error | undefined;
  retry = () => this.more();
  private shown: Progress<Item> = { items: [] };
  private turn = 0;

  constructor(
    private readonly read: ReadPage<Item>,
    private readonly changed: () => void,
  ) {}

  get items() {
    return this.shown.items;
  }

  get complete() {
    return this.shown.cursor === null;
  }

  get hasAnswer() {
    return this.shown.cursor !== undefined;
  }

  readonly load = (count: number) => void this.fill({ items: [] }, Math.max(count, PAGE_SIZE));
  readonly more = () => void this.fill(this.shown, PAGE_SIZE);
  readonly reload = () => this.load(this.items.length);
  readonly abandon = () => {
    this.turn++;
  };

  private async fill(from: Progress<Item>, count: number): Promise<void> {
    const turn = ++this.turn;
    this.retry = () => void this.fill(from, count);
    this.report(true);
    try {
      let { items, cursor } = from;
      for (let short = 0; cursor !== null && short < SHORT_PAGES_AT_ONCE;) {
        const [found, next] = await this.read({ limit: PAGE_SIZE, cursor });
        if (turn !== this.turn) return;
        items = [...items, ...found];
        cursor = next;
        if (found.length < PAGE_SIZE) short++;
        if (items.length >= from.items.length + count) break;
      }
      this.shown = { items, cursor };
      this.report(false);
    } catch (thrown) {
      if (turn === this.turn) this.report(false, asError(thrown));
    }
  }

  private report(loading: boolean, error?: Error): void {
    this.loading = loading;
    this.error = error;
    this.changed();
  }
}
