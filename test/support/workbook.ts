import { strToU8, zipSync } from 'fflate';
import { createGrid } from '../../lib/clients/workbook/grid.js';
import { readWorkbook } from '../../lib/clients/workbook/reader.js';

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

function formatCell(value, address) {
  if (value === null) return '';
  if (value instanceof Date) return `<c r="${address}" s="1"><v>${value.getTime() / 86_400_000 + 25_569}</v></c>`;
  if (value.xml) return value.xml.replace('<c', `<c r="${address}"`);
  if (typeof value === 'boolean') return `<c r="${address}" t="b"><v>${Number(value)}</v></c>`;
  if (typeof value !== 'string') return `<c r="${address}"><v>${value}</v></c>`;
  if (value.startsWith('#')) return `<c r="${address}" t="e"><v>${value}</v></c>`;
  const text = value.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<c r="${address}" t="inlineStr"><is><t>${text}</t></is></c>`;
}

const formatRow = (cells, index) =>
  `<row r="${index + 1}">${cells.map((cell, at) => formatCell(cell, String.fromCharCode(65 + at) + (index + 1))).join('')}</row>`;

export const formatSheetData = (rows, more = '') => `<sheetData>${rows.map(formatRow).join('')}${more}</sheetData>`;

/**
 * An .xlsx file of `{ sheet name: rows }`. Text that starts with "#" is an error value. In place of its rows, a sheet may
 * have the XML inside its `worksheet`. The style 1 is a date, and 2 is text.
 */
export function makeWorkbook(sheets, { hyperlinks = [], strings = '', properties = '' } = {}) {
  const each = (format) => Object.keys(sheets).map(format).join('');
  const relate = (id, type, target) => `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`;
  const shared = relate('s', 'styles', 'styles.xml') + relate('t', 'sharedStrings', '/xl/strings.xml');
  const parts = {
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONSHIPS}"><workbookPr ${properties}/><sheets>${each((name, id) => `<sheet name="${name}" sheetId="${id + 1}" r:id="r${id}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${shared}${each((_, id) => relate(`r${id}`, 'worksheet', `worksheets/${id}.xml`))}</Relationships>`,
    'xl/styles.xml': `<styleSheet ${MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="49"/></cellXfs></styleSheet>`,
    'xl/strings.xml': `<sst ${MAIN}>${strings}</sst>`,
    'xl/worksheets/_rels/0.xml.rels': `<Relationships>${hyperlinks.map((url, id) => relate(`h${id}`, 'hyperlink', url)).join('')}</Relationships>`,
  };
  Object.values(sheets).forEach((rows, id) => {
    parts[`xl/worksheets/${id}.xml`] =
      `<worksheet ${MAIN}>${Array.isArray(rows) ? formatSheetData(rows) : rows}</worksheet>`;
  });
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))));
}

/** The texts of a workbook's first sheet, as a list for each row. */
export const readTexts = (bytes) =>
  [...createGrid(readWorkbook(bytes)[0].rows)()].map(([, cells]) => cells.map((cell) => cell?.text ?? ''));
