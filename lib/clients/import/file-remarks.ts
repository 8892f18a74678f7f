import type { Me } from '../../../lambdas/api/types.js';
import type { Domains } from '../sdk/domains.js';
import { pluralise, quote } from '../sdk/text.js';
import type { FileScan } from './file-scan.js';
import type { ImportOptions } from './options.js';
import { findField } from './reading/columns.js';
import type { RowReader } from './reading/row-reader.js';
import type { Remark } from './remarks.js';

interface Context {
  readonly reader: RowReader;
  readonly scan: FileScan;
  readonly me: Me;
  readonly domains: Domains;
  readonly options: ImportOptions;
}

/** How the file was understood, and warnings about it as a whole. */
export function* listRemarks(context: Context): Generator<Remark> {
  const { reader, scan, me, domains, options } = context;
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
  if (reader.product?.ignoresCase && [...scan.domains].some((domain) => !domains.ignoresCase(domain))) {
    yield {
      message:
        `The file looks like ${reader.product.name}'s, where a code works in any letter case. Here /Sale and /sale ` +
        "differ, so a printed link may stop working. Turn on the domain's ignoreCase setting before you import.",
      isWarning: true,
    };
  }
  if (scan.sharingRows > 0) yield describeSharing(context);
  const limit = me.creates_per_hour ?? Infinity;
  if (scan.rows > limit) {
    const time = pluralise(Math.ceil(scan.rows / limit - 1), 'hour');
    yield {
      message: `This key may create ${pluralise(limit, 'link')} an hour, so this can take ${time}. An admin's key is faster.`,
    };
  }
}

function describeSharing({ reader, scan, options: { uniqueBy } }: Context): Remark {
  const rows = `${pluralise(scan.sharingRows, 'row')} ${scan.sharingRows === 1 ? 'repeats' : 'repeat'}`;
  const what = uniqueBy === undefined ? 'URL' : `URL and ${quote(uniqueBy)}`;
  const message = `${rows} the ${what} of an earlier row. Their recipients share a link, and their clicks are counted together.`;
  const columns = reader.names.filter((name) => name && findField(name) !== 'url');
  if (uniqueBy !== undefined || reader.names.length < 2) return { message, isWarning: true };
  return {
    message,
    isWarning: true,
    hint: 'For a link each, give --unique-by and the column that tells them apart.',
    question: {
      text: 'For a link each, which column tells the rows apart?',
      choices: columns.map((name) => ({ label: name, answer: { uniqueBy: name } })),
    },
  };
}
