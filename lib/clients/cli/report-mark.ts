// `shortlink reports` prints a mark for each link, and `--seen` takes it. A mark is a hash of the link's version and of
// the reports that were listed, so nothing has to be kept between the two commands.
import { createHash } from 'node:crypto';
import type { Link, Ruling } from '../../../lambdas/api/types.js';
import type { ApiClient } from '../sdk/api-client.js';
import { ApiResponseError, hasErrorCode } from '../sdk/errors.js';
import { describeLinkId } from '../sdk/link-id.js';
import { findReportedLink, type ReportedLink } from '../sdk/reports.js';

export const MARK_LENGTH = 10;

export const computeMark = ({ id, etag, reasons }: ReportedLink): string =>
  createHash('sha256')
    .update(JSON.stringify([id, etag, reasons.map((report) => report.id)]))
    .digest('hex')
    .slice(0, MARK_LENGTH);

/** The link as it was listed with `mark`: without the reports that have come since, which are first in the list. */
function findListing(link: ReportedLink, mark: string): ReportedLink | undefined {
  return link.reasons
    .map((_, newer) => ({ ...link, reasons: link.reasons.slice(newer) }))
    .find((listing) => computeMark(listing) === mark);
}

/** Rules only if the link is as it was listed with `mark`, and closes only the reports that were listed. */
export async function moderateAsSeen(client: ApiClient, id: string, ruling: Ruling, mark: string): Promise<Link> {
  const changed = new ApiResponseError(client.service.origin, 412, {
    error: 'precondition_failed',
    message: `${describeLinkId(id)} has changed, its reports were closed, or ${mark} is not its mark. Run "shortlink reports" again.`,
  });
  const current = await findReportedLink(client, id);
  const seen = current && findListing(current, mark);
  if (!seen) throw changed;
  try {
    return await client.moderateLink(id, { ...ruling, reports: seen.reasons.map((report) => report.id) }, seen.etag);
  } catch (error) {
    throw hasErrorCode(error, 'precondition_failed') ? changed : error;
  }
}
