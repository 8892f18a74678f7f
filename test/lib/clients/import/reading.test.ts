import { describe, expect, test } from '@jest/globals';
import { read } from '../../../support/import-reading.js';

const url = 'https://a.example/x';
const created_at = '2023-02-14T09:00:00.000Z';

test.each([
  [
    'Bitly',
    `Link,Custom Link,Date created,Title,Destination URL,Engagements,Status\nbit.ly/1aB2cD3,go.example/gala,2023-02-14T09:00:00+0000,Gala,${url},9,Archived`,
    { codes: ['1aB2cD3', 'gala'], title: 'Gala', created_at, clicks: 9, disabled: false },
  ],
  ['older Bitly', `Bitlink,Custom Bitlink,Long URL,Clicks\nbit.ly/zz9,,${url},9`, { codes: ['zz9'], clicks: 9 }],
  [
    'Shlink',
    `createdAt,domain,shortCode,shortUrl,longUrl,title,tags,visits\n2023-02-14T10:00:00+01:00,go.example,Q1,https://go.example/Q1,${url},,red|blue,9`,
    { codes: ['Q1'], title: null, tags: ['red', 'blue'], created_at, clicks: 9 },
  ],
  [
    'Dub',
    `Short link,Destination URL,Clicks,Created at,Tags\nhttps://go.example/team,${url},9,${created_at},"'@red, blue"`,
    { codes: ['team'], tags: ['@red', 'blue'], created_at, clicks: 9 },
  ],
  [
    "YOURLS's table",
    `keyword,url,title,timestamp,ip,clicks\n012,${url},Gala,2023-02-14 09:00:00,192.0.2.9,9`,
    { codes: ['012'], title: 'Gala', created_at, clicks: 9 },
  ],
  ["YOURLS's plugin", `source,target,hits\n/gala/,${url},9`, { codes: ['gala'], clicks: 9 }],
  ['Rebrandly', `slashtag,destination,shortUrl\ngala,${url},go.example/gala`, { codes: ['gala'] }],
  ['Short.io', `Path,Original URL,Short URL\ngala,${url},https://go.example/gala`, { codes: ['gala'] }],
  ['JSON Lines', JSON.stringify({ code: 'gala', url, tags: ['a,b'] }), { codes: ['gala'], tags: ['a,b'] }],
  ['a list', `${url}\n`, { codes: [] }],
])('reads %s', async (_, file, row) => expect(await read(file)).toEqual([{ url, ...row }]));

describe('a table as people save it', () => {
  const TABLE = [
    ['code', 'url', 'title', 'clicks', 'created_at'],
    ['a', `${url}?p=1`, 'Café', '1234', '2023-02-14 09:00:00'],
    ['b', `${url}?p=2`, "'=1+1", '0', '2023-03-04 09:00:00'],
  ];
  const csv = (delimiter = ',', rows = TABLE, end = '\n') => rows.map((row) => row.join(delimiter) + end).join('');
  const expected = [
    { codes: ['a'], url: `${url}?p=1`, title: 'Café', clicks: 1234, created_at },
    { codes: ['b'], url: `${url}?p=2`, title: '=1+1', clicks: 0, created_at: '2023-03-04T09:00:00.000Z' },
  ];
  const dated = (first, second) => csv().replace(TABLE[1][4], first).replace(TABLE[2][4], second);

  test.each(
    Object.entries({
      clean: csv(),
      semicolons: csv(';'),
      tabs: csv('\t'),
      'spaces after commas': csv(', '),
      'a byte-order mark and CRLF': `\ufeff${csv(',', TABLE, '\r\n')}`,
      'bare carriage returns': csv(',', TABLE, '\r'),
      'every cell in quotes': csv(
        ',',
        TABLE.map((row) => row.map((cell) => `"${cell}"`)),
      ),
      'columns in another order': csv(
        ',',
        TABLE.map((row) => row.toReversed()),
      ),
      'other headers': csv().replace(TABLE[0].join(), 'Short Code,LONG_URL,Title,Visits,Date Created'),
      'empty rows and a trailing separator': csv(',', TABLE, ',\n\n,,,,\n'),
      'a title above the header': `sep=;\nLinks;;;;\nExported by marketing\n\n${csv(';')}`,
      'two files joined': csv(',', [TABLE[0], TABLE[1], TABLE[0], TABLE[2]]),
      'decomposed accents': csv().normalize('NFD'),
      'a thousands mark': csv(';').replace('1234', '1.234'),
      'days first': dated('14/02/2023 09:00', '04/03/2023 09:00'),
      'months first': dated('2/14/2023 9:00 AM', '3/4/2023 9:00 AM'),
      'named months': dated('14-Feb-2023 09:00', '"March 4th, 2023 at 9:00 am"'),
      'day numbers and Unix time': dated('44971.375', '1677920400'),
    }),
  )('%s', async (_, file) => expect(await read(file)).toEqual(expected));

  test('an ambiguous date stops the import, and names the option that settles it', async () => {
    const file = dated('2023-02-14 09:00', '04/03/2023 09:00');
    await expect(read(file)).rejects.toThrow(/Line 3.*2023-03-04 .--date-order dmy.*2023-04-03 .--date-order mdy/);
    expect(await read(file, { dateOrder: 'dmy' })).toEqual(expected);
  });

  test('a date with dots beside one with the month first stops the import', async () => {
    await expect(read(dated('02/14/2023 09:00', '04.03.2023 09:00'))).rejects.toThrow(/Line 3.*in mixed orders/);
  });

  test.each([
    ['windows-1252', Buffer.from(csv(), 'latin1')],
    ['utf-16le', Buffer.from(csv().replace('é', 'e\u0301'), 'utf16le')],
  ])('%s without a byte-order mark is read only when it is named', async (encoding, bytes) => {
    await expect(read(bytes)).rejects.toThrow(new RegExp(`is not UTF-8 text.*--encoding ${encoding}`));
    expect(await read(bytes, { encoding })).toEqual(expected);
  });

  test.each([
    ['utf-8', Buffer.from(`\ufeff${csv()}`)],
    ['utf-16le', Buffer.from(`\ufeff${csv('\t')}`, 'utf16le')],
    ['utf-16be', Buffer.from(`\ufeff${csv()}`, 'utf16le').swap16()],
  ])('%s is known by its byte-order mark, whichever encoding is named', async (own, bytes) => {
    for (const encoding of [undefined, own, 'windows-1252']) expect(await read(bytes, { encoding })).toEqual(expected);
  });

  test('a character may span two chunks, and a bad byte far into the file stops the import', async () => {
    const title = '€'.repeat(50);
    const file = `url,title\n${`${url},${title}\n`.repeat(600)}`;
    expect((await read(file)).map((row) => row.title)).toEqual(Array(600).fill(title));
    await expect(read(Buffer.concat([Buffer.from(file), Buffer.from([0xe2, 0x82])]))).rejects.toThrow('not UTF-8');
  });

  test("Windows's own signs are decoded, and a zone applies to times without one", async () => {
    const bytes = Buffer.from(`url,title,created\n${url},\x80 \x93x\x94,2023-02-14 10:00`, 'latin1');
    const [row] = await read(bytes, { encoding: 'windows-1252', tz: 'Europe/Berlin' });
    expect(row).toMatchObject({ title: '€ “x”', created_at });
  });
});

test('a URL is read as it was pasted, and a cell with two fails', async () => {
  const cells = ['www.a.example,', '<https://a.example/x>', 'a.example/a b,c', `${url} ${url}`, `${url}\n${url}`];
  expect(
    await read(['url,title', ...cells.map((cell) => `"${cell}",A`), 'https://me:pw@a.example,A'].join('\n')),
  ).toMatchObject([
    { url: 'https://www.a.example/' },
    { url: 'https://a.example/x' },
    { url: 'https://a.example/a%20b,c' },
    expect.stringMatching(/^5: .* holds more than one address/),
    expect.stringMatching(/^6: .* holds more than one address/s),
    expect.stringMatching(/^8: the URL holds a user name or password/),
  ]);
});

test('a bad row costs only its own line', async () => {
  const rows = ['"Unclosed', '"Two\nlines"', 'One, two', '5" nails'].map((title) => `${url},${title}`);
  expect(await read(['url,title', ...rows, 'Total,4'].join('\n'))).toMatchObject([
    expect.stringMatching(/^2: a quote/),
    { title: 'Two\nlines' },
    expect.stringMatching(/^5: 3 cells under 2 columns/),
    { title: '5" nails' },
    '7: "Total" is not a URL.',
  ]);
});

test.each([
  [`code,short_url,url\n7,go.example/007,${url}`, 'as a number'],
  [`code,short_url,url\nfair,go.example/gala,${url}`, '"gala". Fix it'],
  [`url,expires\n${url},2023-02-30`, 'not a date'],
])('the row of %j is refused with its cause', async (file, cause) => {
  expect(await read(file)).toEqual([expect.stringContaining(cause)]);
});

test.each([
  ['', 'empty'],
  [`url,clicks\n${url},1.000`, '--decimal-mark'],
  [`gala,${url}`, '--header'],
  [`Name,Invitation\nAnn,${url}`, '--column url=NAME'],
  [`url,destination\n${url},${url}`, 'could each be the url'],
])('the file %j is refused with its cause', (file, cause) => expect(read(file)).rejects.toThrow(cause));

test('in a list, a comma is part of the URL', async () => {
  expect((await read(`${url}?at=1,2\n# a remark\nb.example`)).map((row) => row.url)).toEqual([
    `${url}?at=1,2`,
    'https://b.example/',
  ]);
});

test.each([
  [`code,url\ncaf%C3%A9,${url}`, 'café'],
  [`code,url\n${'café'.normalize('NFD')},${url}`, 'café'],
  [`code,url\nguide.pdf,${url}`, 'guide.pdf'],
  [`code,url\ndocs/setup,${url}`, 'docs/setup'],
  [`code,url\ngo.example/gala,${url}`, 'gala'],
  [`code,url,has_password\ngo.example/gala,${url},false`, 'go.example/gala'],
  [`short_url,url\nhttps://go.example/docs/caf%C3%A9,${url}`, 'docs/café'],
  [`code,short_url,url\n1.5,go.example/1.5,${url}`, '1.5'],
])('the code in %j is %s', async (file, code) => expect(await read(file)).toMatchObject([{ codes: [code] }]));

test.each(['1.23E+05', '1.23E-05', '12.0', '3/4/2024', '04.03.2024'])(
  "the code %s is a spreadsheet's",
  async (code) => {
    expect(await read(`code,url\n${code},${url}`)).toEqual([expect.stringContaining('a spreadsheet may have')]);
  },
);

test.each([
  ['#REF!,,0,', 'neither true nor false'],
  ['n/a,,0,', 'neither true nor false'],
  ['false,ten,0,', 'not a whole number'],
  ['false,5,#REF!,', 'not a whole number'],
  ['false,,0,[{', 'not a JSON list'],
  ['false,,0,"[{""url"":""javascript:x""}]"', 'does not start with http'],
  ['false,5', 'cut short'],
])('protection or routing that reads %s fails its row', async (cells, cause) => {
  const file = `url,has_password,max_clicks,used_clicks,rules\n${url},${cells}`;
  expect(await read(file)).toEqual([expect.stringContaining(cause)]);
});

test('an export with respelt headers is still protected', async () => {
  const file = `URL,Has Password,Max Clicks,Used Clicks\n${url},TRUE,5,5`;
  expect(await read(file)).toMatchObject([{ has_password: true, max_clicks: 5, used_clicks: 5 }]);
});

test('a scheduled row without its start is disabled', async () => {
  expect(await read(`url,status\n${url},scheduled`)).toMatchObject([{ disabled: true }]);
});

test('a weight may be text', async () => {
  const row = { url, has_password: false, split: [{ name: 'a', url, weight: '70' }] };
  expect(await read(JSON.stringify(row))).toMatchObject([{ split: [{ weight: 70 }] }]);
});
