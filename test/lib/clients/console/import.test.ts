import { readFile } from 'node:fs/promises';
import { expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { MAX_ROWS } from '../../../../lib/clients/console/import/limits.js';
import { eventually } from '../../../support/client.js';
import { shortlink } from '../../../support/command.js';
import { editCsv } from '../../../support/importing.js';
import { makeWorkbook, readTexts } from '../../../support/workbook.js';
import { expectAccessible } from './support/axe.js';
import { button, field, holdNext, region, shows, sidewaysOverflow, TALL_PHONE, useConsole } from './support/console.js';

const { admin, read, service } = useConsole();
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

test("an export's edits are previewed with old and new values, and can be undone", async () => {
  await service.create({ alias: 'undo-me', title: 'Old title', owner: 'sheets' });
  const { out } = await shortlink(service, ['export', '--owner', 'sheets']);
  const page = await open(TALL_PHONE);
  await upload(page, 'export.csv', editCsv(out, { 'undo-me': { title: 'New title' } }));
  await button(page, 'Change them to match').click();
  await says(page, 'Nothing is changed yet: 0 links to create, 1 to change');
  for (const text of ['Old title', 'New title']) await shows(region(page, 'Changes'), text);
  expect(await sidewaysOverflow(page)).toBe(0);
  await button(page, 'Import').click();
  await says(page, 'Done: 0 links created, 1 changed');
  expect((await read('undo-me')).title).toBe('New title');
  await expectAccessible(page);
  await button(page, 'Undo').click();
  await button(page, 'Put back 1 link').click();
  await eventually(async () => expect((await read('undo-me')).title).toBe('Old title'));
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
