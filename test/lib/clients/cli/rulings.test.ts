import { expect, test } from '@jest/globals';
import { eventually } from '../../../support/client.js';
import { shortlink } from '../../../support/command.js';
import { useService } from '../../../support/service.js';

const service = useService();
const { api } = service;
const run = (line) => shortlink(service, line.split(' '));
const read = async (code) => (await api('GET', `/v1/links/${code}`)).body;
const listed = async (code) => JSON.parse((await run('reports --json')).out).find((link) => link.code === code);
const openReasons = async (code) => (await listed(code))?.reasons.map(({ reason }) => reason) ?? [];

let reporters = 1;
/** Each comes from its own address, because reports are rate limited. */
async function report(link, reason) {
  const from = `127.0.0.${++reporters}`;
  expect((await api('POST', '/v1/reports', { key: null, from, body: { link, reason } })).status).toBe(202);
}

async function createReported(alias, url = 'https://example.com/old') {
  await service.create({ alias, url });
  await report(alias, 'First');
  return (await listed(alias)).mark;
}

test('dismiss needs no reason, closes all reports, and leaves the link as it is', async () => {
  await createReported('harmless');
  const before = await read('harmless');
  await report('harmless', 'Second');
  expect(await run('dismiss harmless')).toEqual({
    code: 0,
    out: `Dismissed. ${service.url}/harmless is active.\n`,
    err: '',
  });
  expect([await openReasons('harmless'), await read('harmless')]).toEqual([[], before]);
});

test.each([
  ['dismiss', '', 'active'],
  ['block', ' --reason Checked', 'blocked'],
  ['flag', ' --reason Checked', 'flagged'],
  ['clear', ' --reason Checked', 'active'],
])('%s --seen refuses a changed link, and leaves a newer report open', async (verb, reason, status) => {
  const code = `seen-${verb}`;
  const stale = await createReported(code);
  await api('PATCH', `/v1/links/${code}`, { body: { url: 'https://example.com/new' } });
  const edited = await read(code);
  expect(await run(`${verb} ${code}${reason} --seen ${stale}`)).toEqual({
    code: 1,
    out: '',
    err: expect.stringContaining(`${code} has changed`),
  });
  expect([await openReasons(code), await read(code)]).toEqual([['First'], edited]);

  const { mark } = await listed(code);
  await report(code, 'Unread');
  expect(await run(`${verb} ${code}${reason} --seen ${mark}`)).toMatchObject({ code: 0 });
  expect([await openReasons(code), (await read(code)).status]).toEqual([['Unread'], status]);
});

test("reports prints the mark, and a report's URL only where the link has moved on", async () => {
  await createReported('moved');
  await api('PATCH', '/v1/links/moved', { body: { url: 'https://example.com/new' } });
  await report('moved', 'Second');
  const { out } = await run('reports');
  const lines = out.slice(out.indexOf('moved (')).split('\n').slice(0, 5);
  expect(lines).toEqual([
    'moved (active, by admin, 2 reports)  https://example.com/new',
    expect.stringMatching(/UTC {2}Second$/),
    expect.stringMatching(/UTC {2}First$/),
    '    Reported when it led to https://example.com/old',
    `  Rule on this with --seen ${(await listed('moved')).mark}`,
  ]);
});

test("another link's mark, a used mark and a mistyped one rule on nothing", async () => {
  const [mark, other] = [await createReported('one'), await createReported('two')];
  const block = (seen) => shortlink(service, ['block', 'one', '--reason', 'Checked', '--json', '--seen', seen]);
  const refused = { code: 1, err: expect.stringContaining('"error":"precondition_failed"') };
  expect(await block(other)).toMatchObject(refused);
  await run(`dismiss one --seen ${mark}`);
  expect(await block(mark)).toMatchObject(refused);
  for (const mistyped of ['', mark.slice(1)]) expect(await block(mistyped)).toMatchObject({ code: 2 });
  expect((await read('one')).status).toBe('active');
});

test('a block names the cleared links that it leaves up, and a flag does not lift it', async () => {
  for (const alias of ['kept', 'caught']) await service.create({ alias, url: `https://www.bad.example/${alias}` });
  await run('clear kept --reason Ours');
  const leftUp = '1 link to bad.example left up, because an admin cleared it: kept\n';
  expect((await run('blocklist add bad.example')).out).toBe(`Blocked bad.example and its subdomains.\n${leftUp}`);
  expect(await run('blocklist list')).toEqual({
    code: 0,
    out: expect.stringMatching(/^DOMAIN.*\nbad\.example .*\n$/),
    err: leftUp,
  });

  await eventually(async () => expect((await read('caught')).status).toBe('blocked'));
  expect((await run('flag caught --reason Doubtful')).out).toMatch(
    /caught is blocked\+flagged\.\n.*a flag does not lift/,
  );
});

test('a deleted link that is also blocked shows both states', async () => {
  await service.create({ alias: 'both' });
  await run('block both --reason Malware');
  await run('delete both');
  expect((await run('list both --status blocked')).out).toMatch(/\nboth +deleted\+blocked +0 /);
  expect((await run('show both')).out).toMatch(/Status +deleted\+blocked\n/);
});

test('a flagged link that has not started shows both states wherever it is printed', async () => {
  await service.create({ alias: 'early', starts_at: '2931-01-01' });
  const printed = [await run('flag early --reason Doubtful'), await run('show early'), await run('list early')];
  await report('early', 'First');
  printed.push(await run('reports'));
  await run('delete early');
  printed.push(await run('restore early'));
  for (const { out } of printed) expect(out).toContain('scheduled+flagged');
});
