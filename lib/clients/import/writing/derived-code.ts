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

let previous: Promise<unknown> = Promise.resolve();

/** Hashes finish in the order of their calls, so that of two rows with one URL the first in the file is sent first. */
function hashInTurn(text: string): Promise<ArrayBuffer> {
  const digest = crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  const inTurn = previous.then(() => digest);
  previous = inTurn.catch(() => undefined);
  return inTurn;
}

export async function deriveCode(identity: readonly unknown[], attempt: number): Promise<string> {
  const digest = new DataView(await hashInTurn(JSON.stringify([...identity, attempt])));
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
  if (byUrl.state !== 'found' || (hasLabels(byUrl.link, row) && hasRouting(byUrl.link, row))) return byUrl;

  const identity = [
    row.owner,
    url,
    title ?? null,
    tags?.toSorted() ?? [],
    expires_at ?? null,
    row.created_at ?? null,
    ...listRouting(row),
  ];
  if (shared) return ensureAtFirstFreeCode(writer, row, identity);
  // The row is the only one with its URL now. Either the others were removed from the file, or its title was changed.
  const link = await writer.find(await deriveCode(identity, 0), row);
  return link && belongsToRow(link, row) ? { state: 'found', code: link.code, link } : byUrl;
}

async function ensureAtFirstFreeCode(
  writer: LinkWriter,
  row: OwnedRow,
  identity: readonly unknown[],
): Promise<EnsureResult> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const result = await writer.ensureLink(await deriveCode(identity, attempt), row);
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

function hasRouting(link: Link, row: OwnedRow): boolean {
  const changes = diffSettings(link, row.settings);
  const hasPassword = wantsPassword(row) || (row.has_password ?? link.has_password);
  return !ROUTING.some((field) => field in changes) && hasPassword === link.has_password;
}

function hasLabels(link: Link, row: OwnedRow): boolean {
  const changes = diffSettings(link, row.settings);
  const relabelled = ['title', 'tags', 'expires_at'].some((field) => field in changes);
  return !relabelled && (row.created_at ?? link.created_at) === link.created_at;
}
