import { expect, test } from '@jest/globals';
import { eventually } from '../../../support/client.js';
import { shortlink } from '../../../support/command.js';
import { useService } from '../../../support/service.js';

const service = useService();
const run = (line, options) => shortlink(service, Array.isArray(line) ? line : line.split(' '), options);
const json = async (line, options) => JSON.parse((await run(`${line} --json`, options)).out);

test('create prints just the short URL, and finds the local stack by itself', async () => {
  const env = { SHORTLINK_URL: '', SHORTLINK_KEY: '', SHORTLINK_DATA: service.data };
  expect(await run('create example.com/a --alias first', { env })).toEqual({
    code: 0,
    out: `${service.url}/first\n`,
    err: '',
  });
});

test('a link is edited, shown, listed, deleted and restored', async () => {
  await run('create example.com/b -a life --title Old -t x --expires 2931-01-01');
  await run(`edit ${service.url}/life --url example.org --no-title --no-expires --redirect 301`);
  expect(await json('show life')).toMatchObject({
    ...{ url: 'https://example.org/', title: null, expires_at: null, redirect_status: 301, tags: ['x'] },
  });
  expect((await run('list --tag x')).out).toMatch(/^CODE.*\nlife +active +0 .*example\.org\/\n$/);
  await run('delete life');
  expect(await json('list --status deleted')).toMatchObject([{ code: 'life' }]);
  expect((await run('restore life')).out).toContain('It is active');
  expect((await run('history life')).out).toMatch(/restored[^]*deleted[^]*updated[^]*created/);
  expect((await run('qr life')).out).toMatch(/^<svg/);
});

test('stats chart a link, and add up a campaign', async () => {
  for (const alias of ['poster', 'flyer']) await service.create({ alias, tags: ['spring'] });
  for (const code of ['poster', 'poster', 'flyer']) await service.visit(`/${code}`);
  await eventually(async () => expect((await json('stats --tag spring')).total_clicks).toBe(3));
  expect((await run('stats poster')).out).toMatch(/2 clicks, about 1 visitor[^]*█[^]*Chrome +2 +100%/);
});

test('keys, reports, rulings and the blocklist', async () => {
  const key = (await run('keys create ann')).out.trim();
  await run('create example.com/c -a doubt', { key });
  expect(await run('block doubt --reason Mine', { key })).toMatchObject({ code: 1, out: '' });
  await run('report doubt --reason Phishing');
  expect((await run('reports')).out).toMatch(/doubt \(active, by ann, 1 report\)[^]*Phishing/);
  expect((await run('block doubt --reason Phishing')).out).toContain('is blocked');
  await run('blocklist add bad.example');
  expect(await json('blocklist')).toMatchObject([{ domain: 'bad.example' }]);
  await run(`keys revoke ${(await json('whoami', { key })).id}`);
  expect(await json('keys')).toMatchObject([{ owner: 'ann', revoked_at: expect.any(String) }]);
});

test.each([
  ['show nothing', {}, 1, 'no such link'],
  ['create example.org -a first', {}, 1, 'Free: first-2'],
  ['list', { key: 'wrong' }, 1, 'SHORTLINK_KEY'],
  ['edit first', {}, 2, 'Say what to change'],
  ['delete first --erase', {}, 2, '--yes'],
  ['crate', {}, 2, 'Did you mean create'],
  ['list --server 127.0.0.1:9', {}, 3, 'Cannot reach'],
])('"%s" fails with its cause and an honest code', async (line, options, code, cause) => {
  expect(await run(line, options)).toEqual({ code, out: '', err: expect.stringContaining(cause) });
});

test("a link's text cannot drive the terminal", async () => {
  await service.create({ alias: 'hostile', title: '\x1b[2J\x9b\u202e\nforged' });
  for (const line of ['show hostile', 'list hostile', 'history hostile', 'show hostile --json']) {
    const { out } = await run(line);
    expect(out).toContain('forged');
    expect(out).not.toMatch(/[^\P{Cc}\n]|\u202e|^forged/mu);
  }
});
