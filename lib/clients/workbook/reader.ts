// Here, memory follows the cells that hold something. No library that was tried does that and reads hyperlinks too:
// read-excel-file 9 drops hyperlinks and fills in each row to the sheet's width, exceljs 4 fills in every cell of a merged
// range, and @borgar/xlsx-convert 5 takes five times the memory. SheetJS no longer publishes its fixes on npm.
import { Archive } from './archive.js';
import { CellBudget, SheetReader, type Rows } from './sheet.js';
import { readFormats, readStrings } from './values.js';

export interface Sheet {
  readonly name: string;
  readonly rows: Rows;
}

const EPOCHS = { from1900: 25_569, from1904: 24_107 };

/** The sheets of an .xlsx file. It throws a `TooLargeError`, or any other error if the file is no sound workbook. */
export function readWorkbook(bytes: Uint8Array): Sheet[] {
  const archive = new Archive(bytes);
  const main = [...archive.readRelationships('').values()].find(({ type }) => type === 'officeDocument');
  const path = main?.target ?? 'xl/workbook.xml';
  const parts = archive.readRelationships(path);
  const sheets: { name: string; path: string }[] = [];
  let epoch = EPOCHS.from1900;
  archive.parse(path, {
    open(element, { name = '', date1904, ...attributes }) {
      if (element === 'workbookPr' && (date1904 === '1' || date1904 === 'true')) epoch = EPOCHS.from1904;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      if (element === 'sheet') sheets.push({ name, path: parts.get(id)?.target ?? '' });
    },
  });
  if (sheets.length === 0) throw new Error('The file has no sheets.');

  const findPart = (wanted: string) => [...parts.values()].find(({ type }) => type === wanted)?.target;
  const [strings, styles] = [findPart('sharedStrings'), findPart('styles')];
  const shared = {
    strings: strings ? readStrings(archive, strings) : [],
    formats: styles ? readFormats(archive, styles) : [],
    epoch,
  };
  const budget = new CellBudget();
  return sheets.map(({ name, path }) => ({ name, rows: new SheetReader(archive, path, shared, budget).read() }));
}
