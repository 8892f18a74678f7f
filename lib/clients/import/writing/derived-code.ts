import { sha256 } from '@noble/hashes/sha2.js';
import type { Link } from '../../../../lambdas/api/types.js';
import { CODE_ALPHABET, CODE_LENGTH } from '../../../../lambdas/contract/tables.js';
import { RowError } from '../errors.js';
import type { EnsureResult, LinkWriter, OwnedRow } from './link-writer.js';
import { wantsPassword } from './protection.js';
import { diffSettings } from './reconcile.js';

// A row without a code gets one that is derived from the row, so that a later run finds the same link without any
// stored state. An idempotency key would expire after a day, and `reuse_existing` would create disabled and expired
// rows again. If the derivation ever changes, importing an old file again duplicates all its links.

const MAX_ATTEMPTS = 50;

const ROUTING = ['starts_at', 'before_url', 'expired_url', 'rules', 'split', 'max_clicks'] as const;

/** It does not wait, as Web Crypto would, so that of two rows with one URL the first in the file is sent first. */
export function deriveCode(identity: readonly unknown[], attempt: number): string {
  const digest = new DataView(sha256(new TextEncoder().encode(JSON.stringify([...identity, attempt]))).buffer);
  const digits = Array.from({ length: CODE_LENGTH }, (_, index) => digest.getUint32(index * 4));
  return digits.map((digit) => CODE_ALPHABET.charAt(digit % CODE_ALPHABET.length)).join('');
}

/**
 * A row is identified by its owner and URL. If the file has other rows with that URL (`shared`), such as a poster and a
 * flyer, its title, tags, dates, routing and protection are used too. An external id takes the place of all those.
 */
export async function ensureDerivedLink(writer: LinkWriter, row: OwnedRow, shared: boolean): Promise<EnsureResult> {
  const { url, title, tags, expires_at, external_id } = row.settings;
  if (external_id) return ensureAtFirstFreeCode(writer, row, [row.owner, url, external_id]);
  // A code that was derived from a password would be a way to guess it.
  if (shared && row.password !== undefined) {
    throw new RowError('has a password, and another row has its URL. Give it a code or an external_id.');
  }
  const byUrl = await ensureAtFirstFreeCode(writer, row, [row.owner, url]);
  if (byUrl.state !== 'found' || hasIdentity(byUrl.link, row)) return byUrl;

  const labels = [title ?? null, tags?.toSorted() ?? [], expires_at ?? null, row.created_at ?? null];
  const identity = [row.owner, url, ...labels, ...listRouting(row)];
  if (shared) return ensureAtFirstFreeCode(writer, row, identity);
  // The row is the only one with its URL now. Either the others were removed from the file, or its title was changed.
  const link = await writer.find(deriveCode(identity, 0), row);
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

/** A link that was deleted, handed over or pointed elsewhere is no longer the row's, and is never changed for it. */
const belongsToRow = (link: Link, row: OwnedRow): boolean =>
  link.owner === row.owner && link.url === row.settings.url && (link.status !== 'deleted' || row.ruling === 'deleted');

/** Empty for a plain link, whose identity therefore does not depend on which columns its file has. */
function listRouting(row: OwnedRow): unknown[] {
  const set = ROUTING.map((field) => [field, row.settings[field]] as const).filter(([, value]) =>
    Array.isArray(value) ? value.length > 0 : value,
  );
  return wantsPassword(row) ? [...set, 'password'] : set;
}

/** Whether the link has all that tells the row from others with its URL. */
function hasIdentity(link: Link, row: OwnedRow): boolean {
  const changes = diffSettings(link, row.settings);
  return (
    !['title', 'tags', 'expires_at', ...ROUTING].some((field) => field in changes) &&
    link.created_at === (row.created_at ?? link.created_at) &&
    link.has_password === (wantsPassword(row) || (row.has_password ?? link.has_password))
  );
}
