import type { Me } from '../../../lambdas/api/types.js';
import { pluralise, quote } from '../sdk/text.js';
import type { FileScan } from './file-scan.js';
import { ask } from './questions.js';
import { findField } from './reading/columns.js';
import type { Advice, Remark } from './remarks.js';

/** How the file was understood, and warnings about it as a whole. */
export function* listRemarks(scan: FileScan, me: Me): Generator<Remark> {
  const { reader, target, options } = scan;
  yield* reader.notes;
  if (scan.dateOrder && !options.dateOrder) {
    yield { message: `Reading dates as ${scan.dateOrder}, the one order that fits them all.` };
  }
  const hosts = [...scan.unknownHosts].map(quote);
  if (hosts.length > 0) {
    yield {
      message: `Links of ${hosts.join(' and ')} go to the default domain, because the service has no such domain.`,
      isWarning: hosts.length > 1,
    };
  }
  if (reader.product?.ignoresCase && [...scan.domains].some((domain) => !target.domains.ignoresCase(domain))) {
    yield {
      message:
        `The file looks like ${reader.product.name}'s, where a code works in any letter case. Here /Sale and /sale ` +
        "differ, so a printed link may stop working. Turn on the domain's ignoreCase setting before you import.",
      isWarning: true,
    };
  }
  if (scan.census.sharingRows > 0 && !options.shareLinks) yield describeSharing(scan);
  const limit = me.creates_per_hour ?? Infinity;
  if (scan.rows > limit) {
    const time = pluralise(Math.ceil(scan.rows / limit - 1), 'hour');
    yield {
      message: `This key may create ${pluralise(limit, 'link')} an hour, so this can take ${time}. An admin's key is faster.`,
    };
  }
}

function describeSharing({ reader, census: { sharingRows }, options: { uniqueBy } }: FileScan): Remark {
  const rows = `${pluralise(sharingRows, 'row')} ${sharingRows === 1 ? 'repeats' : 'repeat'}`;
  const what = uniqueBy === undefined ? 'URL' : `URL and ${quote(uniqueBy)}`;
  const message = `${rows} the ${what} of an earlier row. Their recipients share a link, and their clicks are counted together.`;
  const columns = reader.names.filter((name) => name && findField(name) !== 'url');
  if (uniqueBy !== undefined || reader.names.length < 2) return { message, isWarning: true };
  return { message, isWarning: true, ...askForRecipients(columns) };
}

export const askForRecipients = (columns: readonly string[]): Advice =>
  ask(
    'For a link each, which column tells the rows apart?',
    [...columns.map((name) => [name, { uniqueBy: name }] as const), ['None, they share a link', { shareLinks: true }]],
    'For a link each, give --unique-by and the column that tells them apart. For one link, give --share-links.',
  );
