import { readFile } from 'node:fs/promises';
import { expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { MAX_ROWS } from '../../../../lib/clients/console/import/limits.js';
import { makeWorkbook } from '../../../support/workbook.js';
import { expectAccessible } from './support/axe.js';
import { button, field, holdNext, region, shows, sidewaysOverflow, TALL_PHONE, useConsole } from './support/console.js';

const { admin, read } = useConsole();
const url = 'https://example.com/';

// The check asks for each code, and a free one is a 404.
const open = (settings) => admin('/import', { expectedErrors: [404], ...settings });
const upload = (page, name, content) =>
  field(page, 'File').setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
const says = (page, text) => shows(region(page, 'Import'), text);

async function download(page, label) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, label).click()]);
  return {
    name: file.suggestedFilename(),
    rows: parse(await readFile(await file.path()), { columns: true, bom: true }),
  };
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
    name: 'spring-result.csv',
    rows: [
      { short_url: gala.short_url, import_error: '' },
      { short_url: board.short_url, import_warning: expect.stringContaining('locked') },
      failed,
    ],
  });
  expect((await download(page, 'Download failed rows')).rows).toMatchObject([failed]);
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
