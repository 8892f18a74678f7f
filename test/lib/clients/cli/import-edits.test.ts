import { readFile } from 'node:fs/promises';
import { describe, expect, test } from '@jest/globals';
import { WorkbookWriter } from '../../../../lib/clients/workbook/writer.js';
import { eventually } from '../../../support/client.js';
import { shortlink } from '../../../support/command.js';
import { editCsv, runImport } from '../../../support/importing.js';
import { useScratch } from '../../../support/scratch.js';
import { useService, useSharedService } from '../../../support/service.js';
import { readTexts } from '../../../support/workbook.js';

const service = useSharedService();
const scratch = useScratch();
const url = 'https://a.example/';
const UNVERSIONED = { without: ['version', 'statuses', 'updated_at'] };

const link = async (code, where = service) => (await where.api('GET', `/v1/links/${code}`)).body;
const edit = (code, body, where = service) => where.api('PATCH', `/v1/links/${code}`, { body });
const rule = (code, state) => service.api('PUT', `/v1/links/${code}/moderation`, { body: { state, reason: 'Test' } });
const update = (input, ...flags) => runImport(service, input, ['--update', ...flags]);
const exportOf = async (owner, format = 'csv') =>
  (await shortlink(service, ['export', '--owner', owner, '--deleted', '--format', format])).out;

/** Makes the links, each at `${owner}-${name}`, and gives their export. */
async function prepare(owner, links) {
  const items = Object.entries(links).map(([name, fields]) => ({ url, owner, alias: `${owner}-${name}`, ...fields }));
  const { results } = (await service.api('POST', '/v1/links/batch', { body: { links: items } })).body;
  expect(results.map(({ status }) => status)).toEqual(items.map(() => 201));
  return exportOf(owner);
}

test('only edited cells apply, a clash fails its row, the preview shows values, and one undo takes it back', async () => {
  const file = await prepare('ed', { a: {}, b: {}, c: { title: 'Old' }, d: { title: 'Old' } });
  await edit('ed-a', { disabled: true });
  await edit('ed-b', { url: `${url}moved` });
  await edit('ed-d', { title: 'Theirs' });
  const input = editCsv(file, {
    'ed-b': { tags: 'print' },
    'ed-c': { title: 'New' },
    'ed-d': { title: 'Mine', tags: 'x' },
  });

  const preview = await shortlink(service, ['import', '-', '--update', '--dry-run'], { input });
  expect(preview.out).toMatch(/update {2}ed-c .*\n +title.*Old.*New/);
  expect(preview.out).toContain('0 links to create, 2 to update, 1 already there, 1 failed.');
  expect((await link('ed-c')).title).toBe('Old');

  const { out, err } = await shortlink(service, ['import', '-', '--update'], { input });
  expect(out).toBe('0 links created, 2 updated, 1 already there, 1 failed.\n');
  expect(err).toContain('failed: ed-d is left as it is, because its title changed after the export too.');
  const read = () => Promise.all(['a', 'b', 'c', 'd'].map((name) => link(`ed-${name}`)));
  const [disabled, theirs] = [{ status: 'disabled' }, { title: 'Theirs', tags: [] }];
  expect(await read()).toMatchObject([disabled, { url: `${url}moved`, tags: ['print'] }, { title: 'New' }, theirs]);
  expect((await update(input)).summary).toMatchObject({ updated: 0, unchanged: 3, failed: 1 });

  const [, job] = /shortlink undo ([\w-]+)/.exec(err);
  await service.api('POST', `/v1/jobs/${job}/undo`);
  await eventually(async () =>
    expect(await read()).toMatchObject([disabled, { url: `${url}moved`, tags: [] }, { title: 'Old' }, theirs]),
  );
});

test('an import of several requests is one job', async () => {
  const names = Array.from({ length: 450 }, (_, index) => `many-${index}`);
  const toFile = (title) => ['code,url,title', ...names.map((name) => `${name},${url},${title}`)].join('\n');
  await runImport(service, toFile('Old'), ['--owner', 'many']);
  const { summary, results } = await update(toFile('New'), '--owner', 'many');
  expect(results.map(({ code, action }) => `${code} ${action}`)).toEqual(names.map((name) => `${name} updated`));
  const job = (await service.api('GET', `/v1/jobs/${summary.job_id}`)).body;
  expect(job).toMatchObject({ changed: 450, name: 'Import of standard input' });
});

test.each(['csv', 'jsonl'])(
  'an untouched %s row changes nothing and does not fail, whatever has happened',
  async (format) => {
    const owner = `still-${format}`;
    const happenings = {
      blocked: (code) => rule(code, 'blocked'),
      flagged: (code) => rule(code, 'flagged'),
      deleted: (code) => service.api('DELETE', `/v1/links/${code}`),
      erased: (code) => service.api('DELETE', `/v1/links/${code}?erase=true`),
      handed: (code) => edit(code, { owner: 'still-heir' }),
      locked: (code) => edit(code, { password: 'hunter2', max_clicks: 5 }),
      opened: (code) => edit(code, { password: null, disabled: false }),
      spent: (code) => service.api('POST', '/v1/unlock', { body: { link: code } }),
      extended: (code) => edit(code, { expires_at: null }),
    };
    const first = {
      opened: { password: 'hunter2', disabled: true },
      spent: { max_clicks: 1 },
      extended: { expires_at: '2020-01-01' },
    };
    await prepare(owner, Object.fromEntries(Object.keys(happenings).map((name) => [name, first[name]])));
    const input = await exportOf(owner, format);
    for (const [name, happen] of Object.entries(happenings))
      expect((await happen(`${owner}-${name}`)).status).toBeLessThan(400);

    const before = await exportOf(owner);
    const { key } = await service.issueKey({ owner });
    for (const [flags, options] of [[[]], [['--update']], [['--update'], { key }]]) {
      const { summary } = await runImport(service, input, flags, options);
      expect(summary).toMatchObject({ created: 0, updated: 0, unchanged: 9, failed: 0 });
    }
    expect(await exportOf(owner)).toBe(before);
  },
);

test('an edited status cell disables, enables, deletes and restores, and lifts no block', async () => {
  const file = await prepare('st', {
    on: {},
    off: { disabled: true },
    gone: {},
    back: { deleted: true },
    bad: { moderation: 'blocked' },
  });
  const statuses = { on: 'disabled', off: 'active', gone: 'deleted', back: 'active', bad: 'active' };
  const edits = Object.fromEntries(Object.entries(statuses).map(([name, status]) => [`st-${name}`, { status }]));
  expect((await update(editCsv(file, edits))).summary).toMatchObject({ updated: 4, failed: 1 });
  const links = await Promise.all(Object.keys(edits).map((code) => link(code)));
  expect(links.map((each) => each.statuses.join())).toEqual(['disabled', 'active', 'deleted', 'active', 'blocked']);
});

test('a file without versions reopens a link only with --reopen', async () => {
  const file = await prepare('re', { off: {}, over: { expires_at: '2020-01-01' } });
  await edit('re-off', { disabled: true });
  const input = editCsv(file, { 're-over': { expires_at: '2931-01-01' } }, UNVERSIONED);
  const refused = { action: 'failed', message: expect.stringContaining('--reopen') };
  expect((await update(input)).results).toMatchObject([refused, refused]);
  expect([await link('re-off'), await link('re-over')]).toMatchObject([{ status: 'disabled' }, { status: 'expired' }]);
  expect((await update(input, '--reopen')).summary.updated).toBe(2);
  expect([await link('re-off'), await link('re-over')]).toMatchObject([{ status: 'active' }, { status: 'active' }]);
});

test('--ignore version goes back to an export, but brings back no deleted or blocked link', async () => {
  const file = await prepare('back', { edited: { title: 'Old' }, gone: {}, moved: {}, bad: {} });
  for (const code of ['back-edited', 'back-moved']) await edit(code, { title: 'New', url: `${url}new` });
  for (const code of ['back-gone', 'back-moved']) await service.api('DELETE', `/v1/links/${code}`);
  await rule('back-bad', 'blocked');
  expect((await update(file, '--ignore', 'version', '--reopen')).summary).toMatchObject({ updated: 1, failed: 3 });
  expect(await Promise.all(['edited', 'gone', 'moved', 'bad'].map((name) => link(`back-${name}`)))).toMatchObject([
    { title: 'Old', url },
    { status: 'deleted' },
    { status: 'deleted', title: 'New' },
    { status: 'blocked' },
  ]);
});

test("extending an expired link's date makes it work, and a disabled one stays disabled", async () => {
  const file = await prepare('ext', {
    over: { expires_at: '2020-01-01' },
    off: { expires_at: '2020-01-01', disabled: true },
  });
  await update(editCsv(file, { 'ext-over': { expires_at: '2931-01-01' }, 'ext-off': { expires_at: '2931-01-01' } }));
  expect([await link('ext-over'), await link('ext-off')]).toMatchObject([
    { statuses: ['active'] },
    { statuses: ['disabled'] },
  ]);
});

test("a spreadsheet's spelling is no edit in CSV, also not by way of the result, and is one in a text cell", async () => {
  const stored = { title: '1/2', tags: ['007'], external_id: '015112345678', expires_at: '2931-03-04T23:59:59.999Z' };
  const file = await prepare('sp', { zero: { ...stored, alias: '00417' } });
  const cells = {
    code: '417',
    title: '01/02/27',
    tags: '7',
    external_id: '15112345678',
    expires_at: '2931-03-04 23:59',
  };
  const unchanged = { code: 0, summary: { created: 0, updated: 0, unchanged: 1 } };
  const out = `${scratch()}.xlsx`;
  expect(await update(editCsv(file, { '00417': cells }), '--out', out)).toMatchObject(unchanged);
  expect(await update(await readFile(out))).toMatchObject(unchanged);
  expect(await update(editCsv(file, { '00417': { ...cells, code: '00417' } }, UNVERSIONED))).toMatchObject(unchanged);
  const bare = await update(editCsv(file, { '00417': cells }, { without: ['short_url'] }));
  expect(bare.results).toMatchObject([{ action: 'failed', message: expect.stringContaining('give its short URL') }]);
  expect(await link('00417')).toMatchObject(stored);

  await shortlink(service, ['export', '--owner', 'sp', '--out', out]);
  const [names, row] = readTexts(await readFile(out));
  const edited = new WorkbookWriter(names);
  await update(Buffer.concat([edited.add([row.with(names.indexOf('tags'), '7')]), edited.end()]));
  expect(await link('00417')).toMatchObject({ ...stored, tags: ['7'] });
});

describe('in another deployment', () => {
  const other = useService();

  test('an export gives every status that held', async () => {
    const links = {
      soon: { moderation: 'flagged', starts_at: '2931-01-01' },
      over: { moderation: 'flagged', expires_at: '2020-01-01' },
      off: { moderation: 'flagged', disabled: true },
      bad: { moderation: 'blocked' },
      gone: { moderation: 'blocked', deleted: true, disabled: true },
    };
    const input = await prepare('all', links);
    expect((await runImport(other, input, ['--verify'])).summary).toMatchObject({ created: 5, verified: 5 });
    const read = (where) =>
      Promise.all(Object.keys(links).map(async (name) => (await link(`all-${name}`, where)).statuses.join()));
    const statuses = [
      'scheduled,flagged',
      'expired,flagged',
      'disabled,flagged',
      'blocked',
      'deleted,blocked,disabled',
    ];
    expect([await read(service), await read(other)]).toEqual([statuses, statuses]);
    expect((await runImport(other, input, ['--update'])).summary).toMatchObject({ unchanged: 5 });
  });

  test("an export's versions mean nothing, and a second import applies only what was edited", async () => {
    await prepare('mv', { a: { title: 'First' }, b: {} });
    await edit('mv-a', { title: 'Second' });
    const file = await exportOf('mv');
    await runImport(other, file);
    // The link now has a version 2 here too, with another title.
    await edit('mv-a', { title: 'Theirs', disabled: true }, other);
    const again = (edits) => runImport(other, editCsv(file, edits), ['--update']);
    expect((await again()).summary).toMatchObject({ updated: 0, unchanged: 2, failed: 0 });
    expect((await again({ 'mv-a': { url: `${url}new` } })).summary).toMatchObject({ updated: 1, failed: 0 });
    expect((await again({ 'mv-a': { title: 'Mine' } })).summary).toMatchObject({ updated: 0, failed: 1 });
    expect(await link('mv-a', other)).toMatchObject({ url: `${url}new`, title: 'Theirs', status: 'disabled' });
  });

  test('an unrelated link with the same code and version is not taken for the exported one', async () => {
    const file = await prepare('un', { a: {} });
    const links = [{ alias: 'un-a', owner: 'un', url: `${url}else`, disabled: true, created_at: '2020-01-01' }];
    await other.api('POST', '/v1/links/batch', { body: { links } });
    expect((await runImport(other, file)).results[0].message).toContain('already leads to');
    expect((await runImport(other, file, ['--update'])).results[0].message).toContain('--reopen');
  });
});
