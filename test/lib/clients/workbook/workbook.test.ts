import { randomBytes } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { readWorkbook } from '../../../../lib/clients/workbook/reader.js';
import { WorkbookWriter } from '../../../../lib/clients/workbook/writer.js';
import { formatSheetData, makeWorkbook, readTexts } from '../../../support/workbook.js';

function write(header, rows) {
  const writer = new WorkbookWriter(header);
  return Buffer.concat([writer.add(rows), writer.end()]);
}

const getSheetXml = (bytes) => strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml']);
const readRows = (xml, options) => readWorkbook(makeWorkbook({ Links: xml }, options))[0].rows;

describe('writing', () => {
  test('any text comes back as it was', () => {
    const pieces = [
      '_x0041_',
      '_x005F',
      '_',
      '\r',
      '\n',
      '\0',
      '\ud83d',
      '😀',
      '\uffff',
      '&amp;',
      ']]>',
      ' ',
      '=',
      '0',
    ];
    const text = fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((parts) => parts.join(''));
    const property = fc.property(fc.array(text, { minLength: 1, maxLength: 60, size: 'max' }), (row) => {
      expect(readTexts(write(['a'], [row]))).toEqual([['a'], row]);
    });
    fc.assert(property, { seed: 25, numRuns: 40 });
  });

  test('strings and empty cells are formatted as text, and nothing is a formula or forbidden in XML', () => {
    const bytes = write(['a', 'b', 'c'], [['=1+1', '\x07_x0041_', 7]]);
    expect(readWorkbook(bytes)[0].rows.get(2)).toMatchObject([{ isText: true }, { isText: true }, { isText: false }]);
    expect(getSheetXml(bytes)).toMatch(/<col min="1" max="3" [^>]*style="1"[^]*<t>=1\+1<[^]*<t>_x0007__x005F_x0041_</);
  });

  test('a cell says so if it is cut to the limit', () => {
    const [, [whole, cut]] = readTexts(write(['a'], [['x'.repeat(32_767), 'x'.repeat(32_768)]]));
    expect(whole).toBe('x'.repeat(32_767));
    expect(cut).toHaveLength(32_767);
    expect(cut).toContain('[cut');
  });

  test('rows leave before the end', () => {
    const writer = new WorkbookWriter(['a']);
    const rows = Array.from({ length: 10_000 }, (_, index) => [`é${index}`]);
    const [early, late] = [writer.add(rows), writer.end()];
    expect(early.length).toBeGreaterThan(3 * late.length);
    expect(readTexts(Buffer.concat([early, late]))).toEqual([['a'], ...rows]);
  });
});

describe('reading', () => {
  test('shared, rich and calculated text, the 1904 calendar, prefixes, and cells without an address', () => {
    const strings = '<si><r><t>a\r\n</t></r><r><t>b</t></r><rPh><t>guide</t></rPh></si>';
    const cells = [
      '<c t="s"><v>0</v></c>',
      '<x:c t="str"><x:f>A1</x:f><x:v>c</x:v></x:c>',
      '<c s="1"><v>1.5</v></c>',
      '<c t="d"><v>2031-03-04T05:06:07</v></c>',
      '<c><f>TODAY()</f></c>',
      '<c><v>1.1000000000000001</v></c>',
      '<c t="b"><v>1</v></c>',
    ];
    const sheets = { Links: `<sheetData><row>${cells.join('')}</row></sheetData>` };
    expect(readTexts(makeWorkbook(sheets, { strings, properties: 'date1904="1"' }))).toEqual([
      ['a\nb', 'c', '1904/01/02 12:00:00', '2031/03/04 05:06:07', '#N/A', '1.1', 'TRUE'],
    ]);
  });

  test('only cells that hold something are kept, however far a cell or a range reaches', () => {
    const far = '<row r="9"><c r="B9" s="2"/></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>';
    const ranges = '<mergeCell ref="B2:XFC1048575"/><hyperlink ref="A1:XFD1048576" r:id="h0"/>';
    const link = 'https://a.example/';
    expect([...readRows(formatSheetData([['a']], far) + ranges, { hyperlinks: [link] })]).toEqual([
      [1, [{ column: 0, text: 'a', isText: false, link }]],
      [1_048_576, [{ column: 16_383, text: '1', isText: false, link }]],
    ]);
  });

  test.each([
    [300_000_000, 'unpacks to over 250 MB'],
    [10, 'does not have the size'],
  ])('a part that claims %d bytes is refused', (size, cause) => {
    // No data packs smaller than a thousandth, so a part needs some size for its claim to be possible.
    const bytes = makeWorkbook({ Links: [[randomBytes(300_000).toString('hex')]] });
    bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
    expect(() => readWorkbook(bytes)).toThrow(cause);
  });

  test.each([
    ['<a>'.repeat(200), 'nested too deeply'],
    ['<sheetData><row><c><v>1</v></c><!--', 'cut short'],
    [`<sheetData><row>${'<c t="s"><v>0</v></c>'.repeat(40)}</row></sheetData>`, 'over a million characters'],
  ])('a damaged or oversized sheet is refused (%#)', (xml, cause) => {
    expect(() => readRows(xml, { strings: `<si><t>${'x'.repeat(30_000)}</t></si>` })).toThrow(cause);
  });
});
