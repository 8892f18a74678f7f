import { readFile, stat } from 'node:fs/promises';
import { expect, test } from '@jest/globals';
import { shortlink } from '../../../support/command.js';
import { useScratch } from '../../../support/scratch.js';
import { useSharedService } from '../../../support/service.js';

const service = useSharedService();
const scratch = useScratch();
const url = 'https://a.example/';
const HEADER = 'code,url,has_password,max_clicks,used_clicks,password';
const importing = (rows, ...options) =>
  shortlink(service, ['import', '-', ...options], { input: `${HEADER}\n${rows}` });
const link = async (code) => (await service.api('GET', `/v1/links/${code}`)).body;
const unlock = async (code, password) =>
  (await service.api('POST', '/v1/unlock', { body: { link: code, password } })).status;

test("an added password is set, and appears nowhere but in the user's own row", async () => {
  const out = scratch();
  const rows = `csv-door,${url},true,,0,hunter2\nbad,nothing,true,,0,hunter2\ncsv-door,${url},true,,0,hunter2b`;
  const results = [
    await importing(rows, '--dry-run', '--json'),
    await importing(rows, '--verify', '--out', out),
    await importing(rows, '--update', '--json'),
    await shortlink(service, ['import', '-'], { input: '{"has_password":true,"password":hunter2}' }),
  ];
  expect(JSON.stringify(results)).not.toMatch(/hunter|locked/);
  expect(results[1].err).toContain('with another password');
  expect(JSON.parse(results[2].out).summary).toMatchObject({ updated: 0, unchanged: 1, failed: 2 });
  expect(await unlock('csv-door', 'hunter2')).toBe(303);
  expect(await readFile(out, 'utf8')).toContain(`csv-door,${url},true,,0,hunter2,${service.url}/csv-door\n`);
  expect((await stat(out)).mode & 0o777).toBe(0o600);
});

test('a locked link gets its password from a second run with --update, and keeps it in a third', async () => {
  await importing(`csv-later,${url},true,,0,`);
  expect((await importing(`csv-later,${url},true,,0,hunter2`)).err).toContain('may differ in password. --update');
  expect(await unlock('csv-later', 'hunter2')).toBe(403);
  await importing(`csv-later,${url},true,,0,hunter2`, '--update');
  await importing(`csv-later,${url},true,,0,`, '--update');
  expect(await unlock('csv-later', 'hunter2')).toBe(303);
});

test('--update removes neither a password nor a click limit, and says so', async () => {
  await service.create({ alias: 'csv-kept', url, password: 'hunter2', max_clicks: 2 });
  const { err } = await importing(`csv-kept,${url}new,false,,0,`, '--update');
  expect(err).toContain('csv-kept keeps its password and click limit');
  expect(await link('csv-kept')).toMatchObject({ url: `${url}new`, has_password: true, max_clicks: 2 });
});

test.each([
  ['open-a', 'true,,0,', 'password', { has_password: true }],
  ['open-b', 'false,2,0,', 'click limit', { max_clicks: 2, status: 'active' }],
  ['open-c', 'false,2,2,', 'click limit', { max_clicks: 2, status: 'disabled' }],
])('%s, an open link, fails the row %s until --update protects it', async (alias, cells, missing, after) => {
  await service.create({ alias, url });
  const row = `${alias},${url},${cells}`;
  expect(await importing(row)).toMatchObject({ code: 1, err: expect.stringContaining(`without the row's ${missing}`) });
  expect(await importing(row, '--update')).toMatchObject({ code: 0 });
  expect(await link(alias)).toMatchObject(after);
  expect((await importing(row, '--update')).out).toContain('0 links created, 1 already there');
});

test('a link that was used up since the first run stays used up', async () => {
  await importing(`csv-ticket,${url},false,1,0,`);
  await unlock('csv-ticket');
  expect(await importing(`csv-ticket,${url},false,1,0,`, '--update', '--verify')).toMatchObject({ code: 0 });
  expect(await link('csv-ticket')).toMatchObject({ status: 'expired', used_clicks: 1 });
});

test('rows without codes share no link if their protection differs', async () => {
  const rows = ['false,,0,', 'true,,0,', 'false,1,0,', 'true,,0,hunter2'].map((cells) => `,${url}same,${cells}`);
  expect(await importing(rows.join('\n'))).toMatchObject({
    out: '3 links created, 0 already there, 1 failed.\n',
    err: expect.stringContaining('Give it a code'),
  });
  expect((await importing(rows.toReversed().join('\n'))).out).toBe('0 links created, 3 already there, 1 failed.\n');
});

test('a rule that the service refuses fails its row, and makes no link', async () => {
  const rules = [{ name: 'x', if: { countries: ['Atlantis'] }, url }];
  const input = JSON.stringify({ code: 'unruly', url, has_password: false, rules });
  expect(await shortlink(service, ['import', '-'], { input })).toMatchObject({ code: 1 });
  expect((await link('unruly')).error).toBe('link_not_found');
});
