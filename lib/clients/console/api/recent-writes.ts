import type { Link } from '../../../../lambdas/api/types.js';

/** Far longer than the list's index is expected to lag. */
const SETTLED_MS = 30_000;

/** The links that this tab has changed. The API's list may lag behind a write, so these override what it returns. */
export class RecentWrites {
  /** How many there have been. */
  count = 0;
  private readonly writes = new Map<string, { readonly link: Link | undefined; readonly at: number }>();
  private readonly listeners = new Set<() => void>();

  /** `link` is undefined once it has been erased. */
  note(id: string, link: Link | undefined): void {
    this.count++;
    this.writes.set(id, { link, at: Date.now() });
    for (const listener of this.listeners) listener();
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Drops the writes that are old enough to be in a list that was requested at `time`. */
  settle(time: number): void {
    for (const [id, { at }] of this.writes) if (at < time - SETTLED_MS) this.writes.delete(id);
  }

  get links(): Link[] {
    return [...this.writes.values()].flatMap(({ link }) => link ?? []);
  }

  /** The later of `read` and what this tab wrote to it. */
  latest(read: Link): Link | undefined {
    const write = this.writes.get(read.id);
    if (!write) return read;
    if (!write.link) return undefined;
    return read.updated_at >= write.link.updated_at ? read : write.link;
  }
}
