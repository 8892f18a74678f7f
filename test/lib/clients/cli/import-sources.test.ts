import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { formatLinkId } from '../../../../lambdas/contract/codes.js';
import { shortlink } from '../../../support/command.js';
import { useService } from '../../../support/service.js';
import { makeWorkbook } from '../../../support/workbook.js';
import { TWO_FURTHER_DOMAINS } from './domains.js';

const service = useService({ env: TWO_FURTHER_DOMAINS });
const importing = (input, ...options) => shortlink(service, ['import', '-', ...options], { input });
const link = async (code, domain) => (await service.api('GET', `/v1/links/${formatLinkId(code, domain)}`)).body;
const inData = (name) => path.join(service.data, name);
const url = 'https://a.example/';

test("another product's closed links keep their codes and stay closed, and one with unknown routing is not made", async () => {
  const file = `address,target,banned,password,expire_in,geo_rules
open,${url},f,,,
banned,${url},t,,,
secret,${url},f,some-hash,,
ended,${url},f,,2020-01-01,
routed,${url},f,,,DE`;
  const { code, out, err } = await importing(file, '--verify');
  expect([code, out]).toEqual([1, '4 links created, 0 already there, 1 failed.\n4 verified, 0 wrong.\n']);
  expect(err).toMatch(/line 4: secret is locked[^]*line 6: failed: "geo_rules" is not read/);
  const visits = await Promise.all(
    ['open', 'banned', 'secret', 'ended', 'routed'].map((each) => service.visit(`/${each}`)),
  );
  expect(visits.map(({ status }) => status)).toEqual([302, 410, 200, 410, 404]);
  const unlock = await service.api('POST', '/v1/unlock', { body: { link: 'secret', password: 'some-hash' } });
  expect(unlock.status).toBe(403);
  expect((await importing(file, '--ignore', 'geo_rules')).out).toBe('1 link created, 4 already there, 0 failed.\n');
});

test('a merge warns that recipients share a link, and --unique-by gives each their own, the same on every run', async () => {
  const file = `phone,ticket,url\n+15550001,T-1,${url}sale\n+15550002,T-2,${url}sale\n`;
  expect(await importing(file, '--dry-run')).toMatchObject({
    out: expect.stringContaining('1 link to create, 1 already there'),
    err: expect.stringMatching(/Warning: 1 row repeats .* share a link.*--unique-by/),
  });
  const [plain, marked] = [inData('plain.csv'), inData('marked.csv')];
  const { err } = await importing(file, '--unique-by', 'ticket', '--out', plain);
  expect(err).toMatch(/^Reading [^\n]*\n2 links got a new code/);
  const text = await readFile(plain, 'utf8');
  expect(text).toMatch(/^phone,ticket,url,short_url\n\+15550001,/);
  const links = await Promise.all(parse(text, { columns: true }).map((row) => link(row.short_url.split('/').at(-1))));
  expect(links.map(({ external_id }) => external_id)).toEqual(['T-1', 'T-2']);

  expect((await importing(`\ufeff${file}`, '--unique-by', 'ticket', '--out', marked)).out).toContain('2 already there');
  expect(await readFile(marked, 'utf8')).toBe(`\ufeff${text}`);
});

test('JSON Lines says which fields it skips, and its result keeps them exactly', async () => {
  const last = `{"url":"${url}2","order":12345678901234567891`;
  const { out } = await importing(`{"url":"${url}1"}\n${last}}`, '--json', '--out', inData('out.jsonl'));
  expect(JSON.parse(out)).toMatchObject({ notes: ['Reading url. Not reading "order".'], summary: { new_codes: 2 } });
  expect(await readFile(inData('out.jsonl'), 'utf8')).toContain(`${last},"short_url":"`);
});

test('domains stay apart, a bad note is a warning, and a link that cannot be kept says why', async () => {
  const { out, err } = await importing(`Short link,Destination URL,Clicks,Status
a.localhost/team,${url}a,#N/A,
b.localhost/team,${url}b,2,
one.example/team,${url}one,,
two.example/team,${url}two,,
one.example/team,${url}one,,disabled
one.example/app,${url},,`);
  expect(out).toBe('3 links created, 0 already there, 3 failed.\n');
  expect(err.trim().split('\n').slice(1)).toEqual(
    [
      /^Warning: Links of "one.example" and "two.example" go to the default domain/,
      /^Warning: .*Dub.*ignoreCase/,
      /^line 2: clicks "#N\/A" .* left out/,
      /^line 5: failed: .* were on "one.example" and "two.example"/,
      /^line 6: failed: .* with another status/,
      /^line 7: failed: "app" cannot be a code.* the service's own paths/,
    ].map((line) => expect.stringMatching(line)),
  );
  const links = await Promise.all(['a.localhost', 'b.localhost', undefined].map((domain) => link('team', domain)));
  expect(links.map((each) => each.url)).toEqual([`${url}a`, `${url}b`, `${url}one`]);
  expect((await importing(`Short link,Destination URL\nb.localhost/team,${url}b`)).err).not.toContain('ignoreCase');
});

test("a workbook's result is CSV, which cannot replace it", async () => {
  const [book, out] = [inData('links'), inData('links.csv')];
  await writeFile(
    book,
    makeWorkbook({
      Links: [
        ['code', 'url'],
        ['sheet', url],
        ['bad', 'TBD'],
      ],
    }),
  );
  expect(await shortlink(service, ['import', book, '--out', book])).toMatchObject({ code: 2, out: '' });
  expect((await shortlink(service, ['import', book, '--out', out])).err).toContain('row 3: failed');
  expect(await readFile(out, 'utf8')).toBe(`\ufeffcode,url,short_url\nsheet,${url},${service.url}/sheet\nbad,TBD,\n`);
});

test('an unknown domain fails its rows, and --domain chooses one for all', async () => {
  const file = `code,url,domain,has_password\nhere,${url},,false\nthere,${url},gone.example,false`;
  expect(await importing(file)).toMatchObject({
    code: 1,
    out: '1 link created, 0 already there, 1 failed.\n',
    err: expect.stringContaining('line 3: failed: "gone.example" is not one of this service\'s domains'),
  });
  expect(await importing(file, '--domain', 'gone.example')).toMatchObject({ code: 2, out: '' });
  expect((await importing(file, '--domain', 'https://A.localhost/')).out).toContain('2 links created');
  expect((await link('there', 'a.localhost')).url).toBe(url);
});

test('where case is ignored, two spellings are one link, which a later run finds', async () => {
  const out = inData('cased.csv');
  const options = ['--domain', 'b.localhost', '--verify'];
  const file = `code,url,status\nMenu,${url},\nMENU,${url}other,\nOff,${url},disabled\n,${url}bare,`;
  expect(await importing(file, ...options, '--out', out)).toMatchObject({
    out: '3 links created, 0 already there, 1 failed.\n3 verified, 0 wrong.\n',
    err: expect.stringContaining('b.localhost/MENU is also on line 2, with another URL'),
  });
  expect((await shortlink(service, ['import', out, ...options])).out).toContain('0 links created, 3 already there');
});

test('--update follows the order of rules', async () => {
  const rules = ['DE', 'FR'].map((name) => ({ name, if: { countries: [name] }, url: url + name }));
  const row = (list) => JSON.stringify({ code: 'ordered', url, has_password: false, rules: list });
  await importing(row(rules));
  expect((await importing(row(rules.toReversed()), '--update')).err).toContain('updates ordered: rules.');
  expect((await link('ordered')).rules).toEqual(rules.toReversed());
});

test('an external id that another link has fails its row', async () => {
  const row = (code) => JSON.stringify({ code, url, has_password: false, external_id: 'once' });
  await importing(row('holder'));
  expect(await importing(row('rival'))).toMatchObject({ code: 1, err: expect.stringContaining('that of holder') });
});

test('a limit, a weight or an external id that the service refuses fails its row in the preview too', async () => {
  const split = ['a', 'b'].map((name) => ({ name, url, weight: 'many' }));
  const rows = [{ max_clicks: 0 }, { split }, { external_id: 'x'.repeat(1000) }];
  const file = rows
    .map((row, at) => JSON.stringify({ code: `refused${at}`, url, has_password: false, ...row }))
    .join('\n');
  const { err } = await importing(file, '--dry-run');
  expect(err).toMatch(/line 1: failed: .*max_clicks.*\nline 2: failed: .*weight.*\nline 3: failed: .*external_id/);
});
