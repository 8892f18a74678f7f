import { ImportError } from '../errors.js';

const SQL =
  /^(\xef\xbb\xbf)?\s*((--|\/\*|#)[^]*?[\r\n]\s*)?(CREATE (TABLE|DATABASE)|DROP TABLE|INSERT INTO|COPY \S+ .*FROM stdin|PRAGMA \w+=|BEGIN( TRANSACTION)?;|SET \w+ ?=)/i;

const FROM_DATABASE =
  'and write its table of links as CSV with a header. PostgreSQL: \\copy links to links.csv csv header. ' +
  'SQLite: sqlite3 -csv -header DATABASE "select * from links" > links.csv. ' +
  'MySQL: mysql --batch -e "select * from links" DATABASE > links.csv, or Export as CSV in phpMyAdmin.';

const DUMP = `This is an SQL dump. Load it into a database, ${FROM_DATABASE}`;

/** Files that people bring and import does not read, by how they start, with a character for each byte. */
const FORMATS = {
  '\xd0\xcf\x11\xe0':
    'This is an .xls workbook, or one with a password. Save it as .xlsx without a password, or as "CSV UTF-8".',
  '\x1f\x8b': 'This file is compressed with gzip. Unpack it first.',
  '%PDF': 'This is a PDF. Export the links as CSV.',
  'SQLite format': `This is a database. Open it, ${FROM_DATABASE}`,
  PGDMP: DUMP,
};

/** Names the true cause, where reading the file as text would give a false one. */
export function rejectOtherFormats(start: string): void {
  for (const [mark, message] of Object.entries(FORMATS)) if (start.startsWith(mark)) throw new ImportError(message);
  if (SQL.test(start)) throw new ImportError(DUMP);
}
