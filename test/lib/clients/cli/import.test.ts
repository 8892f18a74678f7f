import { readFile } from 'node:fs/promises';
import { expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { shortlink } from '../../../support/command.js';
import { useScratch } from '../../../support/scratch.js';
import { useSharedService } from '../../../support/service.js';

const service = useSharedService();
const scratch = useScratch();
const { api } = service;
const importing = (input, ...options) => shortlink(service, ['import', '-', ...options], { input });
const link = async (code) => (await api('GET', `/v1/links/${code}`)).body;

test('codes, dates, titles and clicks are kept, and a bad row is reported while the others go in', async () => {
  const file = `Link,Custom Link,Date created,Title,Destination URL,Engagements
bit.ly/1aB2cD3,go.example/gala,2023-02-14T09:00:00+0000,Gala,https://a.example/gala,40
bit.ly/broken,,,,htps://a.example,1
bit.ly/3lAsT4x,,,,https://a.example/last,2`;
  expect((await importing(file, '--dry-run')).out).toContain('3 links to create');
  expect((await link('gala')).error).toBe('link_not_found');

  expect(await importing(file, '--verify', '--owner', 'events')).toEqual({
    code: 1,
    out: '3 links created, 0 already there, 1 failed.\n3 verified, 0 wrong.\n',
    err: expect.stringContaining('line 3: failed: "htps://a.example" does not start with http'),
  });
  const shared = {
    url: 'https://a.example/gala',
    title: 'Gala',
    created_at: '2023-02-14T09:00:00.000Z',
    owner: 'events',
  };
  expect([await link('1aB2cD3'), await link('gala')]).toMatchObject([40, 0].map((clicks) => ({ ...shared, clicks })));
});

test("an existing link is changed only with --update, and never another owner's", async () => {
  await importing('code,url,title\ncsv-menu,https://a.example/old,Menu');
  const file = 'code,url\ncsv-menu,https://a.example/new';
  expect(await importing(file)).toMatchObject({ code: 1, err: expect.stringContaining('--update') });
  expect(await importing(file, '--update', '--owner', 'bob')).toMatchObject({ code: 1 });
  expect((await link('csv-menu')).url).toBe('https://a.example/old');
  expect(await importing(file, '--update')).toMatchObject({ code: 0 });
  expect(await link('csv-menu')).toMatchObject({ url: 'https://a.example/new', title: 'Menu' });
});

test('--verify finds a code that does not lead where its row says', async () => {
  const { code, out } = await importing('code,url\nabsent,https://a.example/', '--dry-run', '--verify');
  expect([code, out]).toEqual([1, expect.stringContaining('0 verified, 1 wrong')]);
});

test('--out gives the input back with short URLs, safe for a spreadsheet', async () => {
  const file = scratch();
  await importing('Name;Phone;URL\n=cmd();+44 20 7946 0000;a.example/ann\nBob;;nothing', '--out', file);
  const [ann, bob] = parse(await readFile(file), { delimiter: ';', columns: true, bom: true });
  expect(ann).toMatchObject({ Name: "'=cmd()", Phone: '+44 20 7946 0000' });
  expect((await service.visit(new URL(ann.short_url).pathname)).headers.location).toBe('https://a.example/ann');
  expect(bob).toEqual({ Name: 'Bob', Phone: '', URL: 'nothing', short_url: '' });
});

test('a row that says it is blocked is blocked, whatever its status', async () => {
  await importing(
    'code,url,status,blocked\nsaid-yes,https://example.com/,active,yes\nsaid-no,https://example.com/,active,no\n',
  );
  expect([(await link('said-yes')).status, (await link('said-no')).status]).toEqual(['blocked', 'active']);
});

test.each(['csv', 'jsonl'])('a deleted and blocked link in a %s export cannot be brought back', async (format) => {
  const owner = `abuser-${format}`;
  const { code } = await service.create({ owner });
  await api('PUT', `/v1/links/${code}/moderation`, { body: { state: 'blocked', reason: 'Malware' } });
  await api('DELETE', `/v1/links/${code}`);
  const { out } = await shortlink(service, ['export', '--format', format, '--owner', owner, '--status', 'blocked']);

  const [byAdmin, byAuthor] = [`admin-${format}`, `author-${format}`];
  const input = out.replaceAll(code, byAdmin);
  expect(await importing(input, '--verify')).toMatchObject({ code: 0 });
  expect(await link(byAdmin)).toMatchObject({ status: 'deleted', blocked: true });
  expect(await importing(input)).toMatchObject({ code: 0, out: expect.stringContaining('1 already there') });
  expect((await api('POST', `/v1/links/${byAdmin}/restore`)).body.status).toBe('blocked');

  const { key } = await service.issueKey({ owner });
  expect(await shortlink(service, ['import', '-'], { key, input: out.replaceAll(code, byAuthor) })).toMatchObject({
    code: 0,
    err: expect.stringContaining('only an admin can mark it blocked'),
  });
  expect((await api('POST', `/v1/links/${byAuthor}/restore`)).body.status).toBe('disabled');
});
