/** One click, as webhooks and the export to S3 give it. It holds no address and no full user agent. */
export interface ClickEvent {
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
  readonly variant: string;
  readonly qr: boolean;
  readonly country: string;
  readonly referrer: string;
  readonly browser: string;
  readonly system: string;
  readonly device: string;
}

/** Added to the short URL in a QR code, so that scans can be told from other clicks. It is never forwarded. */
export const QR_MARKER = '_qr=1';
