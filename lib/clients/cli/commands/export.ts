import { Option, type Command } from 'commander';
import type { Link } from '../../../../lambdas/api/types.js';
import { chooseColumns, formatCsvHeader, formatCsvRows, toExportRecord } from '../../export/format.js';
import { paginateExport } from '../../export/pages.js';
import { toJson } from '../terminal/json.js';
import { withProgress, type Advance } from '../terminal/progress.js';
import type { Session } from '../session.js';
import { examples } from './arguments.js';
import { addFilterOptions } from './filter-options.js';

const jsonLines = (links: Link[]): string => links.map((link) => `${toJson(toExportRecord(link))}\n`).join('');

interface ExportOptions {
  readonly format?: 'csv' | 'jsonl';
  readonly deleted?: true;
  readonly bom?: true;
}

export function addExport(program: Command, session: Session): void {
  const command = program
    .command('export')
    .description('write links to standard output, in a form that import reads (for admins, all links)')
    .addOption(new Option('--format <format>', 'default: csv, or jsonl with --json').choices(['csv', 'jsonl']));
  const readFilter = addFilterOptions(command);
  command
    .addOption(new Option('--deleted', 'deleted links too, so that their codes stay taken').conflicts('status'))
    .option('--bom', 'start CSV with a byte-order mark, which Excel needs to read it as UTF-8')
    .addHelpText('after', examples('export > links.csv', 'export --deleted --format jsonl > everything.jsonl'))
    .action(async ({ format, deleted, bom }: ExportOptions) => {
      const client = session.connect();
      const filter = await session.widen(readFilter());
      const asCsv = (format ?? (session.json ? 'jsonl' : 'csv')) === 'csv';
      const columns = chooseColumns(deleted ? 'deleted' : filter.status);

      async function copy(advance?: Advance): Promise<void> {
        // The header waits for the first links, so that a refused export does not look like one that found none.
        let header = asCsv ? formatCsvHeader(columns, bom) : '';
        for (const status of deleted ? [undefined, 'deleted'] : [filter.status]) {
          for await (const links of paginateExport(client, { ...filter, status })) {
            if (header) await session.write(header);
            header = '';
            await session.writeData(asCsv ? formatCsvRows(links, columns) : jsonLines(links));
            if (session.isOutputClosed) return;
            advance?.(links.length);
          }
        }
        if (header) await session.write(header);
      }
      await (session.io.stdout.isTTY ? copy() : withProgress(session, 'Links exported:', undefined, copy));
    });
}
