import type { ClickNames } from './breakdowns.js';

/** One click, as webhooks and the export to S3 give it. It holds no address and no full user agent. */
export interface ClickEvent extends Readonly<ClickNames> {
  /** The same in every delivery of this click. */
  readonly id: string;
  readonly at: string;
  readonly link_id: string;
  readonly code: string;
  readonly domain: string;
  /** Who owned the link at that time. Null if the link's item is gone. */
  readonly owner: string | null;
  readonly external_id: string | null;
  readonly tags: readonly string[];
  readonly qr: boolean;
}

/** Added to the short URL in a QR code, so that scans can be told from other clicks. It is never forwarded. */
export const QR_MARKER = '_qr=1';
