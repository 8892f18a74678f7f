import { InvalidArgumentError, Option, type Command } from 'commander';
import { IANAZone } from 'luxon';
import { dateOrders, fields, type Field } from '../../import/index.js';
import { importLinks, type CommandOptions } from '../import/run.js';
import type { Session } from '../session.js';
import { examples, notBlank, repeated } from './arguments.js';

const ABOUT = `
It reads exports of Bitly, Shlink, Dub, YOURLS, Kutt, Polr, Sink, tiny.cc and
Shortlink, WordPress's Redirection plugin, .htaccess, Netlify's _redirects, nginx
maps, any table with a column of URLs, and plain lists.
A bad row is reported and the others go in.
Running it again makes no link twice. Its changes to existing links can be undone.`;

export function addImport(program: Command, session: Session): void {
  program
    .command('import')
    .description('create links from CSV, a workbook, JSON or a list of URLs')
    .argument('<file>', 'the file, or - for standard input')
    .option('--dry-run', 'say what would happen, and change nothing', false)
    .option('--update', "change existing links: by an export's edited cells, or else to match their rows", false)
    .option('--reopen', 'let a file without versions enable a disabled link, or extend an expired one')
    .option('--owner <name>', 'whose links they become (admins only)', notBlank)
    .option('--domain <name>', "the domain for all of them (default: the file's own, or the default domain)")
    .option('--unique-by <column>', 'a link for each value of this column, which becomes its external_id')
    .option('--share-links', 'let equal rows share a link, even if their URL was used with --unique-by')
    .option('--verify', 'then check that each code redirects to its URL; this counts no clicks', false)
    .addOption(
      new Option('-o, --out <file>', 'write the input again, with short_url added; .xlsx gives a workbook').conflicts(
        'dryRun',
      ),
    )
    .optionsGroup('Reading the file:')
    .option('--base <url>', 'the site that destinations such as /shop are on')
    .option('--sheet <name>', 'the sheet of a workbook that has links on several')
    .option(
      '--encoding <name>',
      'of a file without a byte-order mark, such as windows-1252 (default: utf-8)',
      parseEncoding,
    )
    .addOption(new Option('--date-order <order>', 'how to read 03/04/2024').choices(dateOrders))
    .option('--tz <zone>', 'the time zone of times without an offset (default: UTC)', parseZone)
    .addOption(new Option('--decimal-mark <mark>', 'how to read 1.000').choices(['.', ',']))
    .option('--column <field=name>', `read a field from this column; fields: ${fields.join(', ')}`, parseColumn)
    .option('--ignore <name>', 'do not read this column, even if it may restrict links', repeated)
    .option('--header <names>', 'the columns of a file without a header, such as code,url', (text) => text.split(','))
    .addHelpText('after', ABOUT)
    .addHelpText(
      'after',
      examples(
        'import bitly.csv --verify',
        'import orders.xlsx --unique-by order_id --out merge.xlsx',
        'import edited.xlsx --update --dry-run',
      ),
    )
    .action((file: string, options: CommandOptions) => importLinks(session, file, options));
}

function parseEncoding(name: string): string {
  try {
    return new TextDecoder(name).encoding;
  } catch {
    throw new InvalidArgumentError('It must be an encoding such as windows-1252, utf-16le or shift_jis.');
  }
}

function parseZone(name: string): string {
  if (IANAZone.isValidZone(name)) return name;
  throw new InvalidArgumentError('It must be an IANA time zone such as Europe/Berlin.');
}

function parseColumn(text: string, earlier: [Field, string][] = []): [Field, string][] {
  const [, left = '', name = ''] = /^([^=]*)=(.*\S.*)$/.exec(text) ?? [];
  const field = fields.find((each) => each === left.trim().toLowerCase());
  if (field) return [...earlier, [field, name]];
  throw new InvalidArgumentError(`It must be FIELD=COLUMN, where FIELD is one of ${fields.join(', ')}.`);
}
