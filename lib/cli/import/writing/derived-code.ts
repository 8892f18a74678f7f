import { createHash } from 'node:crypto';
import type { Link } from '../../../../lambdas/api/types.js';
import { CODE_ALPHABET, CODE_LENGTH } from '../../../../lambdas/contract/tables.js';
import { RowError } from '../row-error.js';
import type { EnsureResult, LinkWriter, OwnedRow } from './link-writer.js';
import { diffSettings } from './reconcile.js';

// A row without a code gets one that follows from the row, so any later run arrives at the same link, with no record
// kept. An idempotency key would lapse in a day, and `reuse_existing` would make disabled and expired rows again.
// Changing how codes are derived makes every file that was ever imported come in a second time.

const MAX_ATTEMPTS = 50;

export function deriveCode(identity: readonly unknown[], attempt: number): string {
  const digest = createHash('sha256')
    .update(JSON.stringify([...identity, attempt]))
    .digest();
  const digits = Array.from({ length: CODE_LENGTH }, (_, index) => digest.readUInt32BE(index * 4));
  return digits.map((digit) => CODE_ALPHABET.charAt(digit % CODE_ALPHABET.length)).join('');
}

/**
 * The row is known by its owner and URL. Where the file has other rows for that URL (`shared`), such as a poster and a
 * flyer, its title, tags and dates tell it from them.
 */
export async function ensureDerivedLink(writer: LinkWriter, row: OwnedRow, shared: boolean): Promise<EnsureResult> {
  const { url, title, tags, expires_at } = row.settings;
  const byUrl = await ensureAtFirstFreeCode(writer, row, [row.owner, url]);
  if (byUrl.state !== 'found' || hasLabels(byUrl.link, row)) return byUrl;

  const identity = [row.owner, url, title ?? null, tags?.toSorted() ?? [], expires_at ?? null, row.created_at ?? null];
  if (shared) return ensureAtFirstFreeCode(writer, row, identity);
  // Alone in the file, it is either what is left of such a group, or the first link with a new title.
  const link = await writer.find(deriveCode(identity, 0));
  return link && belongsToRow(link, row) ? { state: 'found', code: link.code, link } : byUrl;
}

async function ensureAtFirstFreeCode(
  writer: LinkWriter,
  row: OwnedRow,
  identity: readonly unknown[],
): Promise<EnsureResult> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const result = await writer.ensureLink(deriveCode(identity, attempt), row);
    if (result.state === 'made' || (result.state === 'found' && belongsToRow(result.link, row))) return result;
  }
  throw new RowError('found no free code for this URL. Give the row a code.');
}

/** A link that was deleted, given away or pointed elsewhere is no longer this row's, and is never changed for it. */
const belongsToRow = (link: Link, row: OwnedRow): boolean =>
  link.owner === row.owner && link.url === row.settings.url && (link.status !== 'deleted' || row.ruling === 'deleted');

function hasLabels(link: Link, row: OwnedRow): boolean {
  const changes = diffSettings(link, row.settings);
  const relabelled = ['title', 'tags', 'expires_at'].some((field) => field in changes);
  return !relabelled && (row.created_at ?? link.created_at) === link.created_at;
}
