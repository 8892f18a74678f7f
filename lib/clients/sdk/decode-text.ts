import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';

export const hasBom = (start: Uint8Array): boolean => getBOMEncoding(start) !== null;

/**
 * A decoder for a file that begins with the bytes `start`. A byte-order mark overrules `encoding`. The decoder throws
 * on bytes that are not valid, so that they never become wrong text.
 */
export const createDecoder = (start: Uint8Array, encoding = 'utf-8') =>
  new TextDecoder(getBOMEncoding(start) ?? encoding, { fatal: true });

/** A whole file as text: UTF-8, or UTF-16 if it has a byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  const decoder = createDecoder(bytes);
  try {
    return decoder.decode(bytes);
  } catch (cause) {
    throw new Error(`It is not ${decoder.encoding.toUpperCase()} text. Save it as UTF-8.`, { cause });
  }
}
