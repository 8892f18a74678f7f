import type { PageQuery } from '../../sdk/api-client.js';
import { asError } from './use-action.js';

const PAGE_SIZE = 25;

/** A search can return any number of empty pages, each costing reads. After this many the viewer must ask again. */
const SHORT_PAGES_AT_ONCE = 10;

export type ReadPage<Item> = (page: PageQuery) => Promise<[items: Item[], next: string | null]>;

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

export class PagedList<Item> implements Pages<Item> {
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
