// What a row's version means in this service. In an export of another deployment it means nothing.
import type { Link } from '../../../../lambdas/api/types.js';
import { tryParseWebAddress } from '../../../../lambdas/contract/urls.js';
import { holdsTime, type OwnedRow } from './edits.js';
import type { Found, LinkWriter } from './link-writer.js';

/** Whether the row's short URL is one of this service. */
export function isFromHere({ cells }: OwnedRow, { domains, origin }: LinkWriter): boolean {
  const url = tryParseWebAddress(cells.short_url ?? '');
  return url?.port === new URL(origin).port && domains.find(url.host) !== undefined;
}

/** The link as the row's author saw it, if the service knows that. `earlier` is the link at the row's version. */
export async function findExported(
  writer: LinkWriter,
  { link, earlier }: Found,
  row: OwnedRow,
): Promise<Link | undefined> {
  const { updated_at, created_at, short_url } = row.cells;
  if (!link || !row.version) return undefined;
  if (earlier && updated_at === earlier.updated_at) return earlier;
  // A move to another deployment keeps when a link was created, and can keep its short URL too.
  if (created_at && !holdsTime(created_at, link.created_at) && !isFromHere(row, writer)) return undefined;
  const isHere = short_url ? isFromHere(row, writer) : !created_at || holdsTime(created_at, link.created_at);
  if (earlier && isHere && (!updated_at || holdsTime(updated_at, earlier.updated_at))) return earlier;
  // The link came with an earlier import of this export, so its first version is what the file said then.
  return created_at ? (await writer.find({ code: link.code, domain: row.domain }, 1)).earlier : undefined;
}
