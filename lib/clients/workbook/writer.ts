import { strToU8, Zip, ZipDeflate } from 'fflate';
import { MAX_ROWS, toColumnName } from './addresses.js';
import { escapeText } from './escapes.js';

/** Only a number becomes a number. A string is text whatever it looks like, and is never run as a formula. */
export type WrittenCell = string | number | null | undefined;

const MAX_CELL_LENGTH = 32_767;
const CUT = '… [cut, because a cell holds no more]';
/** Compressing each row alone would take several times as long. */
const BUFFER_LENGTH = 100_000;

const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

/** Positions in `cellXfs`. The number format 49 is "Text". */
const STYLES = { text: 1, header: 2 };

const relate = (targets: Record<string, string>): string =>
  `<Relationships xmlns="${PACKAGE}/relationships">${Object.entries(targets)
    .map(([type, target]) => `<Relationship Id="${type}" Type="${OFFICE}/${type}" Target="${target}"/>`)
    .join('')}</Relationships>`;

const FIXED_PARTS = {
  '[Content_Types].xml': `<Types xmlns="${PACKAGE}/content-types">
    <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
    <Default Extension="xml" ContentType="application/xml"/>
    <Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>
    <Override PartName="/xl/styles.xml" ContentType="${TYPE}.styles+xml"/>
    <Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPE}.worksheet+xml"/>
  </Types>`,
  '_rels/.rels': relate({ officeDocument: 'xl/workbook.xml' }),
  'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${OFFICE}">
    <bookViews><workbookView/></bookViews>
    <sheets><sheet name="Links" sheetId="1" r:id="worksheet"/></sheets>
  </workbook>`,
  'xl/_rels/workbook.xml.rels': relate({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
  'xl/styles.xml': `<styleSheet ${MAIN}>
    <fonts count="2">
      <font><sz val="11"/><name val="Calibri"/></font>
      <font><b/><sz val="11"/><name val="Calibri"/></font>
    </fonts>
    <fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
    <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
    <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
    <cellXfs count="3">
      <xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
      <xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
      <xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>
    </cellXfs>
  </styleSheet>`,
};

/** Whole columns are formatted as text, so that what is typed into an empty cell or a new row stays as typed too. */
const startSheet = (columns: number): string => `${XML}<worksheet ${MAIN}>
  <sheetViews><sheetView workbookViewId="0">
    <pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
  </sheetView></sheetViews>
  <cols><col min="1" max="${Math.max(columns, 1)}" width="24" customWidth="1" style="${STYLES.text}"/></cols>
  <sheetData>`;

/** Excel would otherwise offer to turn each id into a number. */
const END_OF_SHEET = `</sheetData>
  <ignoredErrors><ignoredError sqref="A1:XFD${MAX_ROWS}" numberStoredAsText="1"/></ignoredErrors>
</worksheet>`;

function formatCell(cell: WrittenCell, address: string, style: number): string {
  if (typeof cell === 'number') return `<c r="${address}"><v>${cell}</v></c>`;
  if (!cell) return '';
  // Excel takes a workbook with a longer cell for damaged.
  const text = cell.length > MAX_CELL_LENGTH ? cell.slice(0, MAX_CELL_LENGTH - CUT.length) + CUT : cell;
  const space = /\s/.test(text) ? ' xml:space="preserve"' : '';
  return `<c r="${address}" s="${style}" t="inlineStr"><is><t${space}>${escapeText(text)}</t></is></c>`;
}

/** Writes an .xlsx workbook with one sheet, and keeps no rows. The file is the bytes of each `add`, and then of `end`. */
export class WorkbookWriter {
  private readonly ready: Uint8Array[] = [];
  private readonly zip = new Zip((error, bytes) => {
    if (error) throw error;
    this.ready.push(bytes);
  });
  private readonly sheet: ZipDeflate;
  private xml: string;
  private rows = 0;

  constructor(header: readonly string[]) {
    for (const [name, xml] of Object.entries(FIXED_PARTS)) this.open(name).push(strToU8(XML + xml), true);
    this.sheet = this.open('xl/worksheets/sheet1.xml');
    this.xml = startSheet(header.length) + this.formatRow(header, STYLES.header);
  }

  /** The next bytes of the file, which may be none. */
  add(rows: readonly (readonly WrittenCell[])[]): Uint8Array<ArrayBuffer> {
    for (const row of rows) {
      this.xml += this.formatRow(row, STYLES.text);
      if (this.xml.length < BUFFER_LENGTH) continue;
      this.sheet.push(strToU8(this.xml));
      this.xml = '';
    }
    return this.takeBytes();
  }

  end(): Uint8Array<ArrayBuffer> {
    this.sheet.push(strToU8(this.xml + END_OF_SHEET), true);
    this.zip.end();
    return this.takeBytes();
  }

  private open(name: string): ZipDeflate {
    const part = new ZipDeflate(name, { level: 3 });
    this.zip.add(part);
    return part;
  }

  private formatRow(cells: readonly WrittenCell[], style: number): string {
    const row = ++this.rows;
    if (row > MAX_ROWS) throw new Error('A workbook holds only 1,048,575 rows under its header. Use CSV.');
    return `<row r="${row}">${cells.map((cell, at) => formatCell(cell, `${toColumnName(at)}${row}`, style)).join('')}</row>`;
  }

  private takeBytes(): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(this.ready.reduce((size, { length }) => size + length, 0));
    let offset = 0;
    for (const chunk of this.ready.splice(0)) {
      bytes.set(chunk, offset);
      offset += chunk.length;
    }
    return bytes;
  }
}
