// A row without a code gets one that is derived from the row, so that a later run finds the same link without any
// stored state. Released versions derived `plain` and `whole`: a change to either duplicates the links of old files.
import { sha256 } from '@noble/hashes/sha2.js';
import type { Link } from '../../../../lambdas/api/types.js';
import { CODE_ALPHABET, CODE_LENGTH } from '../../../../lambdas/contract/tables.js';
import type { Census, Standing } from '../census.js';
import { RowError } from '../errors.js';
import { subtract, wantsPassword, type OwnedRow } from './edits.js';
import type { Found, LinkWriter } from './link-writer.js';

const MAX_ATTEMPTS = 50;

const ROUTING = ['starts_at', 'before_url', 'expired_url', 'rules', 'split', 'max_clicks'] as const;

export function deriveCode(identity: readonly unknown[], attempt = 0): string {
  const digest = new DataView(sha256(new TextEncoder().encode(JSON.stringify([...identity, attempt]))).buffer);
  const digits = Array.from({ length: CODE_LENGTH }, (_, index) => digest.getUint32(index * 4));
  return digits.map((digit) => CODE_ALPHABET.charAt(digit % CODE_ALPHABET.length)).join('');
}

/** What a code can be derived from. No password is in it, because the code would be a way to guess that. */
export function listIdentities(row: OwnedRow) {
  const { url, external_id, title = null, tags = [], expires_at = null } = row.settings;
  const plain = [row.owner, url, ...(external_id ? [external_id] : [])];
  const routing = ROUTING.map((field) => [field, row.settings[field]] as const).filter(([, value]) =>
    Array.isArray(value) ? value.length > 0 : value,
  );
  const labels = [title, tags.toSorted(), expires_at, row.created_at ?? null];
  const whole = [...plain, ...labels, ...routing, ...(wantsPassword(row) ? ['password'] : [])];
  return { plain, titled: [...plain, { title }], whole };
}

type Place = Found & { readonly code: string };

/** A link that was deleted, handed over or pointed elsewhere is no longer the row's, and is never changed for it. */
async function findPlace(writer: LinkWriter, row: OwnedRow, identity: readonly unknown[]): Promise<Place> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const code = deriveCode(identity, attempt);
    const found = await writer.find({ code, domain: row.domain }, 1);
    const { link } = found;
    const fits =
      link?.owner === row.owner && link.url === row.settings.url && (link.status !== 'deleted' || row.deleted);
    if (fits || !(link ?? found.isTaken)) return { code, ...found };
  }
  throw new RowError('found no free code for this URL. Give the row a code.');
}

/** Whether the link was created from just this row. Its first version says so, whatever was edited since. */
function isMadeFrom({ earlier }: Place, row: OwnedRow): boolean {
  if (!earlier) return false;
  const unsaid = { starts_at: null, before_url: null, expired_url: null, rules: [], split: [], max_clicks: null };
  const said = Object.entries<unknown>(row.settings).filter(([, value]) => value !== undefined);
  const changes = subtract(
    { title: null, tags: [], expires_at: null, ...unsaid, ...Object.fromEntries(said) },
    earlier,
  );
  return (
    !['title', 'tags', 'expires_at', ...ROUTING].some((field) => field in changes) &&
    earlier.created_at === (row.created_at ?? earlier.updated_at) &&
    earlier.has_password === wantsPassword(row)
  );
}

const isWithin = (some: readonly string[], all: readonly string[]): boolean => some.every((tag) => all.includes(tag));

/**
 * The row's link, or else the code for a new one. A row may have been fixed since it made its link, so a link with its
 * title is its own too, unless the file has other rows with that title, or each has a tag that the other lacks.
 */
export async function placeRow(
  writer: LinkWriter,
  row: OwnedRow,
  census: Census,
  { sharesUrl, hasTwin, hasTitle }: Standing,
): Promise<Place & { readonly neighbour?: Link }> {
  const identities = listIdentities(row);
  const find = (identity: readonly unknown[]) => findPlace(writer, row, identity);
  if (row.settings.external_id && !row.recipient) return find(identities.plain);
  const [plain, titled, whole] = await Promise.all([
    find(identities.plain),
    find(identities.titled),
    find(identities.whole),
  ]);

  function isFixedFrom({ link, earlier, code }: Place): boolean {
    if (!link || !earlier || census.addresses.has(writer.domains.toAliasId({ code, domain: row.domain }))) return false;
    const { title = sharesUrl ? null : earlier.title, tags = [] } = row.settings;
    const isNamed = title === earlier.title || (title === link.title && !hasTitle(earlier.title));
    return isNamed && [earlier, link].some((each) => isWithin(tags, each.tags) || isWithin(each.tags, tags));
  }
  const own = [plain, titled].find((place) => isMadeFrom(place, row)) ?? (whole.link && whole);
  const fixed = hasTwin ? undefined : [titled, plain].find(isFixedFrom);
  const free = hasTwin ? whole : ([...(sharesUrl ? [] : [plain]), titled].find(({ link }) => !link) ?? whole);
  return own ?? fixed ?? { ...free, neighbour: sharesUrl || row.recipient ? undefined : plain.link };
}
