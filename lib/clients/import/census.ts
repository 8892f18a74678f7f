import { limits } from '../../../lambdas/contract/limits.js';
import { DuplicateDetector } from './duplicates.js';
import type { Cells } from './reading/row-reader.js';

/** A row without a code is known by its URL, its recipient and its title. */
function toKeys(domain: string | undefined, href: string, { url, clicks, ...cells }: Cells) {
  const urlKey = JSON.stringify([domain ?? '', href, cells.external_id ?? '']);
  // Titles that are stored alike must give one key.
  const title = (cells.title ?? '').normalize().replace(/\s+/g, ' ');
  return { urlKey, nameKey: `${urlKey} ${title.slice(0, limits.title - 1)}`, rowKey: urlKey + JSON.stringify(cells) };
}

export type Standing = ReturnType<Census['describe']>;

/** What a file's rows have in common. It is known before any row is sent, so no result depends on which comes first. */
export class Census {
  /** The rows without a code that get the link of an earlier row. */
  sharingRows = 0;
  hasSharedUrls = false;
  hasTwins = false;
  readonly addresses = new DuplicateDetector();
  readonly externalIds = new DuplicateDetector();
  private readonly rows = new DuplicateDetector();
  private readonly names = new DuplicateDetector();

  addCodeless(domain: string | undefined, href: string, cells: Cells): void {
    const { urlKey, nameKey, rowKey } = toKeys(domain, href, cells);
    const isRepeat = this.rows.add(rowKey);
    if (isRepeat) this.sharingRows++;
    if (isRepeat || this.names.add(urlKey)) this.hasSharedUrls = true;
    if (!isRepeat && this.names.add(nameKey)) this.hasTwins = true;
  }

  /** How a row without a code stands among the others. */
  describe(domain: string | undefined, href: string, cells: Cells) {
    const { urlKey, nameKey, rowKey } = toKeys(domain, href, cells);
    return {
      isRepeated: this.rows.repeats(rowKey),
      sharesUrl: this.names.repeats(urlKey),
      /** Another row has its URL and its title, and differs in something else. */
      hasTwin: this.names.repeats(nameKey),
      /** Whether any row with this URL has this title. */
      hasTitle: (title: string | null) =>
        this.names.has(toKeys(domain, href, { ...cells, title: title ?? '' }).nameKey),
    };
  }
}
