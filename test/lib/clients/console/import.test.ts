import { readFile } from 'node:fs/promises';
import { expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { MAX_ROWS } from '../../../../lib/clients/console/import/limits.js';
import { eventually } from '../../../support/client.js';
import { shortlink } from '../../../support/command.js';
import { editCsv } from '../../../support/importing.js';
import { makeWorkbook, readTexts } from '../../../support/workbook.js';
import { expectAccessible } from './support/axe.js';
import {
  becomes,
  button,
  field,
  findRow,
  holdNext,
  region,
  shows,
  sidewaysOverflow,
  TALL_PHONE,
  toggle,
  useConsole,
} from './support/console.js';

const { admin, newAuthor, read, service } = useConsole();
const url = 'https://example.com/';

const open = (settings) => admin('/import', settings);
const upload = (page, name, content) =>
  field(page, 'File').setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
const says = (page, text) => shows(region(page, 'Import'), text);

async function download(page, label) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, label).click()]);
  const [name, bytes] = [file.suggestedFilename(), await readFile(await file.path())];
  const [names, ...rows] = name.endsWith('.xlsx') ? readTexts(bytes) : parse(bytes, { bom: true });
  return { name, bytes, rows: rows.map((row) => Object.fromEntries(names.map((each, at) => [each, row[at] ?? '']))) };
}

/** Uploads a file, lets `answer` settle its question, and imports it once the preview is complete. */
async function importFile(page, name, content, result, answer) {
  await upload(page, name, content);
  await says(page, name);
  await answer?.();
  await button(page, 'Import').click();
  await says(page, `Done: ${result}`);
}

/** The file of failed rows, after a person has changed cells of its one row. */
async function fixFailedRow(page, cells) {
  const row = { ...(await download(page, 'Download failed rows')).rows[0], ...cells };
  return makeWorkbook({ Failed: [Object.keys(row), Object.values(row)] });
}

test('a CSV file is previewed, imported with progress, and given back with short URLs and errors', async () => {
  const page = await open(TALL_PHONE);
  const rows = [`gala,${url}gala,#N/A,`, `board,${url}board,1,hunter2`, `typo,<b>TBD</b>,,`];
  await upload(page, 'spring.csv', ['Printed,url,clicks,password', ...rows].join('\n'));
  await button(page, 'Yes, keep these codes').click();
  await button(page, 'Lock those links').click();
  await says(page, 'Nothing is changed yet: 2 links to create, 0 already there, 1 would fail.');
  await shows(region(page, 'Warnings'), 'board is locked');
  await shows(region(page, 'Links'), 'Line 3 · password');
  await shows(region(page, 'Failed rows'), '"<b>TBD</b>" is not a URL');
  expect((await read('gala')).error).toBe('link_not_found');
  expect(await sidewaysOverflow(page)).toBe(0);
  await expectAccessible(page);

  const batch = await holdNext(page, 'POST', '**/v1/links/batch');
  await button(page, 'Import').click();
  const held = await batch();
  await page.getByRole('progressbar', { name: /0 of 3 rows/ }).waitFor();
  await held.continue();
  await says(page, 'Done: 2 links created, 0 already there, 1 failed.');
  const [gala, board] = [await read('gala'), await read('board')];
  expect(board.has_password).toBe(true);

  const failed = { Printed: 'typo', short_url: '', import_error: '"<b>TBD</b>" is not a URL.' };
  expect(await download(page, 'Download the result')).toMatchObject({
    name: 'spring-result.xlsx',
    rows: [
      { short_url: gala.short_url, import_error: '' },
      { short_url: board.short_url, import_warning: expect.stringContaining('locked') },
      failed,
    ],
  });
  expect((await download(page, 'Result as CSV')).rows).toMatchObject([{ short_url: gala.short_url }, {}, failed]);
  const retry = await download(page, 'Download failed rows');
  expect(retry.rows).toMatchObject([failed]);

  // The answers are not asked for again.
  await upload(page, retry.name, retry.bytes);
  await says(page, 'Reading code from "Printed"');
});

test("only an export's edited cells apply, they are previewed with old and new values, and can be undone", async () => {
  const links = {
    edited: { title: 'Old title' },
    closed: {},
    clashing: { title: 'Old title' },
    respelt: { title: '1/2', external_id: '015112345678' },
    extended: { expires_at: '2020-01-01' },
  };
  const items = Object.entries(links).map(([alias, fields]) => ({ alias, url, owner: 'sheets', ...fields }));
  await service.api('POST', '/v1/links/batch', { body: { links: items } });
  const { out } = await shortlink(service, ['export', '--owner', 'sheets']);
  await service.api('PATCH', '/v1/links/closed', { body: { disabled: true } });
  await service.api('PATCH', '/v1/links/clashing', { body: { title: 'Their title' } });
  const edits = {
    edited: { title: 'New title' },
    clashing: { title: 'My title' },
    respelt: { title: '01/02/27', external_id: '15112345678' },
    extended: { expires_at: '2931-01-01' },
  };

  const page = await open(TALL_PHONE);
  await upload(page, 'export.csv', editCsv(out, edits));
  await button(page, 'Change them to match').click();
  await says(page, 'Nothing is changed yet: 0 links to create, 2 to change, 2 already there, 1 would fail.');
  for (const text of ['Old title', 'New title']) await shows(region(page, 'Changes'), text);
  await shows(region(page, 'Failed rows'), 'its title changed after the export too');
  expect(await sidewaysOverflow(page)).toBe(0);
  await button(page, 'Import').click();
  await says(page, 'Done: 0 links created, 2 changed, 2 already there, 1 failed.');
  expect(await Promise.all(Object.keys(links).map(read))).toMatchObject([
    { title: 'New title' },
    { status: 'disabled' },
    { title: 'Their title' },
    links.respelt,
    { status: 'active' },
  ]);
  await expectAccessible(page);
  await button(page, 'Undo').click();
  await button(page, 'Put back 2 links').click();
  await eventually(async () => expect((await read('edited')).title).toBe('Old title'));
});

test("a fixed row does not get another row's link, and the file finds its links after they were tagged", async () => {
  const author = await newAuthor();
  const page = await author.open('/import');
  const toFile = (day) => `url,title,expires_at\n${url},Poster,\n${url},Flyer,2931-02-${day}`;
  await importFile(page, 'print.csv', toFile(30), '1 link created, 0 already there, 1 failed.');
  await importFile(page, 'fixed.xlsx', await fixFailedRow(page, { expires_at: '2931-02-28' }), '1 link created, 0 alr');
  const links = await author.links();
  expect(links.map(({ title, expires_at }) => `${title} ${expires_at}`).sort()).toEqual([
    'Flyer 2931-02-28T23:59:59.999Z',
    'Poster null',
  ]);
  for (const { id } of links) await service.api('PATCH', `/v1/links/${id}`, { body: { tags: ['spring'] } });
  await importFile(page, 'again.csv', toFile(28), '0 links created, 2 already there, 0 failed.');
});

test("a merge's fixed and late rows get links of their own, and a second campaign works", async () => {
  const author = await newAuthor();
  const page = await author.open('/import');
  const toFile = (path, ...phones) =>
    ['phone,offer,url', ...phones.map((phone) => `${phone},-20% off,${url}${path}`)].join('\n');
  const byPhone = () => button(page, 'phone').click();
  await importFile(page, 'may.csv', toFile('may', '+15550001', '+15550002', ''), '2 links created', byPhone);
  expect((await download(page, 'Download the result')).rows[0].offer).toBe('-20% off');
  await importFile(page, 'fixed.xlsx', await fixFailedRow(page, { phone: '+15550003' }), '1 link created, 0 already');
  await importFile(page, 'late.csv', toFile('may', '+15550004'), '1 link created, 0 already', byPhone);
  await importFile(
    page,
    'june.csv',
    toFile('june', '+15550001', '+15550002'),
    '2 links created, 0 already there, 0 f',
    byPhone,
  );

  await page.goto('/app/#/?q=15550002');
  await becomes(() => findRow(page, '+15550002').count(), 2);
  expect(new Set((await author.links()).map(({ external_id }) => external_id.slice(0, 9))).size).toBe(4);
});

test("the preview fails another owner's code and a URL of the service, and asks before a link is reopened", async () => {
  const author = await newAuthor();
  await service.create({ alias: 'held', owner: 'holder' });
  await author.create({ alias: 'shut', url });
  await service.api('PATCH', '/v1/links/shut', { body: { disabled: true } });
  const page = await author.open('/import');
  await upload(page, 'mine.csv', `code,url,status\nheld,${url},\nloop,${service.url}/held,\nshut,${url},active`);
  await button(page, 'Change them to match').click();
  await button(page, 'Reopen those links').click();
  await says(page, 'Nothing is changed yet: 0 links to create, 1 to change, 0 already there, 2 would fail.');
  await shows(region(page, 'Failed rows'), 'the code held is taken');
});

test('a workbook for a merge asks for its sheet, and gives each recipient a link', async () => {
  const page = await open();
  // A sheet of this size is one that the zip library would unpack in a worker.
  const Archive = Array.from({ length: 10_000 }, (_, index) => [`${url}${index}`]);
  const Orders = [['Order', 'URL'], ...[1001, 1002].map((order) => [order, `${url}offer`])];
  await upload(page, 'orders.xlsx', makeWorkbook({ Archive, Orders }));
  await button(page, 'Orders').click();
  await says(page, 'share a link');
  await button(page, 'Order').click();
  await says(page, '2 links would get a new code.');
  await button(page, 'Import').click();
  await says(page, 'Done: 2 links created');
  const { rows } = await download(page, 'Download the result');
  const links = await Promise.all(rows.map(({ short_url }) => read(short_url.split('/').at(-1))));
  expect(links.map(({ external_id }) => external_id)).toEqual(['1001', '1002']);
});

test("a table's columns and its site can be named", async () => {
  const page = await open(TALL_PHONE);
  await upload(page, 'old.csv', `Page,code,Remark,From\n${url}old,301,Old,/old\n/shop,302,Shop,/moved`);
  await button(page, 'Page').click();
  await button(page, 'No, read them as statuses').click();
  await button(page, 'Yes, keep these codes').click();
  await shows(region(page, 'Failed rows'), '"/shop" is a path without a site');
  for (const section of ['Options', 'Columns']) await toggle(page, section);
  await field(page, 'Remark').selectOption('title');
  await field(page, 'Site of relative destinations').fill(url);
  await page.keyboard.press('Tab');
  await says(page, '2 links to create');
  expect(await sidewaysOverflow(page)).toBe(0);
  await button(page, 'Import').click();
  await says(page, 'Done: 2 links created');
  expect(await read('old')).toMatchObject({ redirect_status: 301, title: 'Old' });
  expect(await read('moved')).toMatchObject({ url: `${url}shop`, redirect_status: 302 });
});

test('the limit on rows is stated, and a longer file is refused before any link is asked for', async () => {
  const page = await open();
  const limit = MAX_ROWS.toLocaleString('en-US');
  expect(MAX_ROWS).toBeGreaterThanOrEqual(20_000);
  await shows(region(page, 'Upload'), `Up to ${limit} rows`);
  const requests = [];
  page.on('request', (request) => request.url().includes('/v1/links') && requests.push(request.url()));
  await upload(page, 'long.txt', `${url}\n`.repeat(MAX_ROWS + 1));
  await says(page, `The file has more than ${limit} rows`);
  expect([requests, await button(page, 'Import').count()]).toEqual([[], 0]);
});
