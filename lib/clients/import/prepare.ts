import type { Me } from '../../../lambdas/api/types.js';
import { can } from '../../../lambdas/contract/permissions.js';
import type { RetryingClient } from '../sdk/batches.js';
import { Domains } from '../sdk/domains.js';
import { quote } from '../sdk/text.js';
import { ImportError } from './errors.js';
import { listRemarks } from './file-remarks.js';
import { FileScan } from './file-scan.js';
import type { ImportOptions } from './options.js';
import { detectFormat } from './reading/detect-format.js';
import type { RowUnit } from './reading/row-reader.js';
import type { ImportFile } from './reading/source.js';
import type { Remark } from './remarks.js';
import { importRows, type ImportSummary, type RunOptions } from './run.js';
import { TargetDomain } from './target-domain.js';
import type { Row } from './values/row.js';
import { LinkWriter } from './writing/link-writer.js';
import { RowImporter } from './writing/row-importer.js';

export interface PreparedImport {
  readonly rows: number;
  /** What a result's `line` counts. */
  readonly unit: RowUnit;
  /** The names of the file's columns or fields, any of which can be `uniqueBy`. */
  readonly columns: readonly string[];
  /** How the file was understood, and warnings about it as a whole. */
  readonly remarks: readonly Remark[];
  /**
   * The result file is `heading`, and then each row's `output`. If it is secret, it holds passwords. If it is
   * converted, it has another format than the input.
   */
  readonly output: {
    readonly heading: string;
    readonly extension: string;
    readonly isSecret: boolean;
    readonly isConverted: boolean;
  };
  readonly domains: Domains;
  /** It may be called again: after a dry run, or to go on after a stop. No link is made twice. */
  run(options?: RunOptions): Promise<ImportSummary>;
}

/** Reads the whole file and changes nothing. An `ImportError` says what must be fixed or answered first. */
export async function prepareImport(
  file: ImportFile,
  client: RetryingClient,
  options: ImportOptions = {},
): Promise<PreparedImport> {
  const reader = await detectFormat(file, options);
  const me = await client.getMe();
  const domains = await Domains.load(client);
  const target = new TargetDomain(domains, options.domain);
  const scan = await FileScan.run(reader, target, options);
  const rules = {
    ...options,
    dateOrder: scan.dateOrder,
    unit: reader.unit,
    scan,
    target,
    chooseOwner: createOwnerChooser(me, options),
  };
  const { errorColumn } = options;
  const heading = reader.formatHeading({
    short_url: 'short_url',
    ...(errorColumn && { import_error: 'import_error', import_warning: 'import_warning' }),
  });
  return {
    rows: scan.rows,
    unit: reader.unit,
    columns: reader.names,
    remarks: [...listRemarks({ reader, scan, me, domains, options })],
    output: {
      heading,
      extension: heading ? 'csv' : 'jsonl',
      isSecret: scan.hasPasswords,
      isConverted: reader.isConverted,
    },
    domains,
    run(run = {}) {
      const writer = new LinkWriter(client, me, domains, run.dryRun ?? false, run.signal);
      return importRows(reader, scan.rows, new RowImporter(writer, rules), { ...run, errorColumn });
    },
  };
}

function createOwnerChooser(me: Me, options: ImportOptions): (row: Row) => string {
  if (!can(me, 'assign', { owner: options.owner ?? me.owner })) {
    throw new ImportError(`Only an admin can import for another owner. This key is for ${quote(me.owner)}.`);
  }
  return (row) => options.owner ?? (can(me, 'assign') ? row.owner : undefined) ?? me.owner;
}
