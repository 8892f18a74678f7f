import { can } from '../../../lambdas/contract/permissions.js';
import type { RetryingClient } from '../sdk/batches.js';
import { Domains } from '../sdk/domains.js';
import { quote } from '../sdk/text.js';
import { ImportError } from './errors.js';
import { listRemarks } from './file-remarks.js';
import { FileScan } from './file-scan.js';
import type { ImportOptions } from './options.js';
import { detectFormat } from './reading/detect-format.js';
import type { ImportFile } from './reading/source.js';
import { importRows, type RunOptions } from './run.js';
import { TargetDomain } from './target-domain.js';
import { LinkWriter } from './writing/link-writer.js';
import { RowImporter } from './writing/row-importer.js';

export type PreparedImport = Awaited<ReturnType<typeof prepareImport>>;

/** Reads the whole file and changes nothing. An `ImportError` says what must be fixed or answered first. */
export async function prepareImport(file: ImportFile, client: RetryingClient, options: ImportOptions = {}) {
  const reader = await detectFormat(file, options);
  const me = await client.getMe();
  const domains = await Domains.load(client);
  const scan = await FileScan.run(reader, new TargetDomain(domains, options.domain), options);
  if (!can(me, 'assign', { owner: options.owner ?? me.owner })) {
    throw new ImportError(`Only an admin can import for another owner. This key is for ${quote(me.owner)}.`);
  }
  const heading = reader.formatHeading({
    short_url: 'short_url',
    ...(options.errorColumn && { import_error: 'import_error', import_warning: 'import_warning' }),
  });
  return {
    rows: scan.rows,
    /** What a result's `line` counts. */
    unit: reader.unit,
    /** The names of the file's columns or fields, any of which can be `uniqueBy`. */
    columns: reader.names,
    remarks: [...listRemarks(scan, me)],
    /** The result file is `heading`, and then each row's `output`. If it is secret, it holds passwords. */
    output: {
      heading,
      extension: heading ? 'csv' : 'jsonl',
      isSecret: scan.hasPasswords,
      isConverted: reader.isConverted,
    },
    domains,
    /** It may be called again: after a dry run, or to go on after a stop. No link is made twice. */
    run(run: RunOptions) {
      const writer = new LinkWriter(client, me, domains, run.dryRun, run.signal);
      return importRows(scan, new RowImporter(writer, scan), run);
    },
  };
}
