import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, request } from 'node:http';
import { expect, test } from '@jest/globals';
import { runImport } from '../../../support/importing.js';
import { useScratch } from '../../../support/scratch.js';
import { useSharedService } from '../../../support/service.js';
import { makeWorkbook, readTexts } from '../../../support/workbook.js';

const service = useSharedService();
const scratch = useScratch();
const url = 'https://a.example/';
const link = async (code) => (await service.api('GET', `/v1/links/${code}`)).body;
const listCodes = ({ results }) => results.map(({ code }) => code);

/** Imports a file for `owner`, and checks that its preview said just what then happened. */
async function importFor(owner, input, ...flags) {
  const toPlan = ({ code, results }) => [code, results?.map(({ short_url, ...result }) => result)];
  const out = flags.includes('--out') ? flags.splice(flags.indexOf('--out'), 2) : [];
  const preview = await runImport(service, input, ['--owner', owner, '--dry-run', ...flags]);
  const run = await runImport(service, input, ['--owner', owner, ...flags, ...out]);
  expect(toPlan(run)).toEqual(toPlan(preview));
  return run;
}

test.each([
  ['titles', 'Poster,', 'Flyer,'],
  ['tags', ',poster', ',flyer'],
  ['dates', 'Sale,', 'Sale,'],
])(
  'a fixed row gets neither the link nor the settings of a row with its URL, if only their %s differ',
  async (kind, poster, flyer) => {
    const toFile = (...rows) => ['url,title,tags,expires_at', ...rows.map((row) => `${url},${row}`)].join('\n');
    const [owner, fixed] = [`poster-${kind}`, `${flyer},2931-02-28`];
    const [printed] = listCodes(await importFor(owner, toFile(`${poster},`, `${flyer},2931-02-30`)));
    const second = await importFor(owner, toFile(fixed), '--update');
    expect(second.summary).toMatchObject({ created: 1, updated: 0 });
    expect((await link(printed)).expires_at).toBeNull();
    const whole = await importFor(owner, toFile(fixed, `${poster},`), '--update');
    expect([listCodes(whole), whole.summary.unchanged]).toEqual([[...listCodes(second), printed], 2]);
  },
);

test("a later file's row does not get the link of a row with another title", async () => {
  const [poster] = listCodes(await importFor('later', `url,title\n${url},Poster`));
  const { results } = await importFor('later', `url,title\n${url},Flyer`, '--update');
  expect(results).toMatchObject([
    { action: 'created', message: expect.stringContaining(`${poster} has this URL too`) },
  ]);
  expect((await link(poster)).title).toBe('Poster');
});

test('rows find their links after a tag was added to the links, or to the rows', async () => {
  const rows = ['a', 'b'].flatMap((page) => ['Poster', 'Flyer', 'Mail'].map((title) => `${url}${page},${title},print`));
  const toFile = (more = '') => ['url,title,tags', ...rows.map((row) => row + more)].join('\n');
  const codes = listCodes(await importFor('tagger', toFile()));
  expect(new Set(codes).size).toBe(6);
  for (const code of codes)
    await service.api('PATCH', `/v1/links/${code}`, { body: { tags: ['print', 'spring'], title: 'Renamed' } });
  expect(listCodes(await importFor('tagger', toFile()))).toEqual(codes);
  const tagged = await importFor('tagger', toFile('|new'), '--update');
  expect([listCodes(tagged), tagged.summary.updated]).toEqual([codes, 6]);
});

test('files that the releases 4d8a4bb and d798b07 imported find their links', async () => {
  const links = [
    { alias: 'PJEU6Pf', url: `${url}alone`, title: 'Alone' },
    { alias: 'LJbrqeu', url, title: 'Poster', tags: ['print'] },
    { alias: 'tB25bhx', url, title: 'Flyer', tags: ['b', 'a'], expires_at: '2931-01-01' },
    { alias: 'TI20oor', url, title: 'Ticket', max_clicks: 5 },
    { alias: '6qxZqyf', url: `${url}sms`, external_id: '+15550001' },
  ];
  const items = links.map((fields) => ({ owner: 'released', ...fields }));
  await service.api('POST', '/v1/links/batch', { body: { links: items } });
  // The release made a second link for this row once its first had another tag.
  await service.api('PATCH', `/v1/links/${links[1].alias}`, { body: { tags: ['spring'] } });
  const rows = links.map(({ alias, ...row }) => JSON.stringify({ ...row, has_password: false }));
  const found = await importFor('released', rows.toReversed().join('\n'));
  expect([listCodes(found), found.summary.unchanged]).toEqual([
    links.map(({ alias }) => alias).toReversed(),
    links.length,
  ]);
  const merged = await importFor('released', `phone,url\n+15550001,${url}sms`, '--unique-by', 'phone');
  expect(merged.results).toMatchObject([{ action: 'unchanged', code: links.at(-1).alias }]);
});

const toMerge = (page, ...phones) => ['phone,url', ...phones.map((phone) => `${phone},${url}${page}`)].join('\n');

test('a second campaign to the same people works, with another URL or another title', async () => {
  const phones = ['+15550001', '+15550002'];
  const titled = (title) =>
    toMerge('spring', ...phones)
      .replace('url', 'url,title')
      .replaceAll('spring', `sale,${title}`);
  const files = [toMerge('spring', ...phones), toMerge('autumn', ...phones), titled('May'), titled('June')];
  const codes = [];
  for (const file of files) codes.push(listCodes(await importFor('texter', file, '--unique-by', 'phone')));
  expect(new Set(codes.flat().filter(Boolean)).size).toBe(8);
  for (const [index, file] of files.entries()) {
    const again = await importFor('texter', file, '--unique-by', 'phone', '--update');
    expect([listCodes(again), again.summary.unchanged]).toEqual([codes[index], 2]);
  }
  const { links } = (await service.api('GET', '/v1/links?owner=texter&q=15550002')).body;
  expect(links.map(({ code }) => code).sort()).toEqual(codes.map(([, second]) => second).sort());
});

test('a list of phone numbers finds its links after a spreadsheet has dropped their + and 0', async () => {
  const merge = (...phones) => importFor('dialler', toMerge('sale', ...phones), '--unique-by', 'phone', '--update');
  const codes = listCodes(await merge('+4915100000001', '015100000002'));
  const again = await merge('4915100000001', '15100000002');
  expect([listCodes(again), again.summary.unchanged]).toEqual([codes, 2]);
  expect((await merge('4915100000001', '+4915100000001')).summary).toMatchObject({ created: 1, unchanged: 1 });
});

test('one file may hold two campaigns to one person', async () => {
  const { summary } = await importFor(
    'twice',
    `${toMerge('a', '+15550001')}\n+15550001,${url}b`,
    '--unique-by',
    'phone',
  );
  expect(summary).toMatchObject({ created: 2, failed: 0 });
});

test("a merge's fixed row keeps the column of recipients, and a late one without that column is asked about", async () => {
  const out = `${scratch()}.xlsx`;
  await importFor('late', toMerge('sale', '+15550001', ''), '--unique-by', 'phone', '--out', out);
  const [names, , failed] = readTexts(await readFile(out));
  const recipientOf = async ({ results }) => (await link(results.at(-1).code)).external_id;
  const fixed = makeWorkbook({ Failed: [names, failed.with(0, '+15550002')] });
  expect(await recipientOf(await importFor('late', fixed))).toBe('+15550002');

  const alone = toMerge('sale', '+15550004');
  for (const input of [alone, toMerge('sale', '+15550001', '+15550003')]) {
    expect(await importFor('late', input)).toMatchObject({ code: 2, err: expect.stringContaining('--unique-by') });
  }
  expect(await recipientOf(await importFor('late', alone, '--share-links'))).toBeNull();
  const shared = await importFor('late', toMerge('sale', '+15550005', '+15550006'), '--share-links');
  expect([new Set(listCodes(shared)).size, shared.notes.join()]).toEqual([1, expect.not.stringContaining('Warning')]);
});

test("the preview fails what the service will: another owner's code, its own host, and a repeated external id", async () => {
  await service.create({ alias: 'held', owner: 'holder' });
  const { key } = await service.issueKey({ owner: 'hopeful' });
  const rows = [`held,${url},`, `loop,${service.url}/held,`, `id-1,${url},same`, `id-2,${url},same`];
  const input = ['has_password,code,url,external_id', ...rows.map((row) => `false,${row}`)].join('\n');
  for (const flags of [['--dry-run'], []]) {
    const { results } = await runImport(service, input, flags, { key });
    expect(results.map(({ action }) => action)).toEqual(['failed', 'failed', 'created', 'failed']);
  }
});

test('a cell that cannot be a code fails only its row, however long it is', async () => {
  const codes = ['a b', 'x'.repeat(900_000), 'y'.repeat(900_000), 'sound-code'];
  const { results } = await importFor('coder', ['code,url', ...codes.map((code) => `${code},${url}`)].join('\n'));
  expect(results.map(({ action }) => action)).toEqual(['failed', 'failed', 'failed', 'created']);
  expect(results[0].message).toMatch(/^"a b" cannot be a code.* a space/);
});

test('a result that is a workbook holds text as it was, with no apostrophe', async () => {
  const out = `${scratch()}.xlsx`;
  const { results } = await runImport(service, `offer,url\n-20% off,${url}offer`, ['--out', out]);
  expect(readTexts(await readFile(out))).toEqual([
    ['offer', 'url', 'short_url'],
    ['-20% off', `${url}offer`, results[0].short_url],
  ]);
});

test.each([500, 503])('links that a request made before it answered %i count as created', async (status) => {
  let failures = 1;
  const proxy = createServer((asked, reply) => {
    const { method, headers } = asked;
    const forwarded = request(service.url + asked.url, { method, headers }, (answer) => {
      if (!asked.url.endsWith('/batch') || failures-- <= 0)
        answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
      else
        answer
          .resume()
          .on('end', () =>
            reply.writeHead(status, { 'retry-after': '0' }).end('{"error":"internal_error","message":"Failed."}'),
          );
    });
    asked.pipe(forwarded);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  try {
    const behind = { adminKey: service.adminKey, url: `http://127.0.0.1:${proxy.address().port}` };
    const input = `code,url,status\non-${status},${url},\noff-${status},${url},disabled\n,${url}${status},`;
    const { summary } = await runImport(behind, input);
    expect([failures <= 0, summary]).toMatchObject([true, { created: 3, unchanged: 0, failed: 0 }]);
  } finally {
    proxy.close().closeAllConnections();
  }
});
