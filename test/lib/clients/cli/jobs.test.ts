import { expect, test } from '@jest/globals';
import { ShortlinkClient } from '../../../../lib/clients/sdk/public/index.js';
import { connecting, relaunching, runModule, undoing } from '../../../support/client-doc.js';
import { shortlink } from '../../../support/command.js';
import { useSharedService } from '../../../support/service.js';

const service = useSharedService();
const { api } = service;
const read = async ({ id }) => (await api('GET', `/v1/links/${id}`)).body;
const readAll = async (links, field) => (await Promise.all(links.map(read))).map((link) => link[field]);
const findJob = ({ err }) => /shortlink undo (\S+)/.exec(err)[1];

/** A new owner with these links, and a way to run the command as that owner. */
async function ownerWith(items) {
  const { key, owner } = await service.issueKey({ owner: `team-${crypto.randomUUID()}`, name: 'Ann' });
  const batch = items.map((item) => ({ url: 'https://old.example/a', owner, ...item }));
  const links = (await api('POST', '/v1/links/batch', { body: { links: batch } })).body.results.map(({ link }) => link);
  const run = (line, options) => shortlink(service, Array.isArray(line) ? line : line.split(' '), { key, ...options });
  return { key, owner, links, run };
}

test('a replacement is previewed, run, listed and undone, but for a field that someone has changed since', async () => {
  const { run, links, owner } = await ownerWith([
    { expired_url: 'https://old.example/over' },
    { url: 'https://other.example/' },
  ]);
  const [{ id }] = links;
  const line = 'edit --all --replace old.example new.example';
  expect((await run(`${line} --dry-run`)).out.split('\n').slice(2)).toEqual([
    '  destination: https://old.example/a → https://new.example/a',
    '  after expiry: https://old.example/over → https://new.example/over',
    'Would change 1 link. 1 needed no change.',
    '',
  ]);
  const job = findJob(await run(line));
  expect((await run('jobs')).out).toMatch(
    new RegExp(`^JOB.*\n${job} .* Ann \\(${owner}\\) +done +1 +0 +Replace "old.example" with "new.example": all.*\n$`),
  );
  expect((await run(`jobs show ${job}`)).out).toMatch(/\nResult +Changed 1 link. 1 needed no change.\n/);
  expect((await run(`jobs results ${job} --outcome changed`)).out).toMatch(
    `${id}  changed\n  destination: https://old`,
  );
  expect((await run(`jobs attach ${job}`)).out).toBe('Changed 1 link. 1 needed no change.\n');
  expect((await run(`history ${id}`)).out).toContain(`[version 2, job ${job}]`);
  const stranger = await service.issueKey({ owner: `${owner}-2` });
  expect(await run(`undo ${job}`, stranger)).toMatchObject({ code: 1, out: '' });

  await run(`edit ${id} --url mine.example`);
  expect((await run(`undo ${job} --dry-run`)).out).toContain(`Would leave alone: ${id}: destination\n`);
  expect(await run(`undo ${job}`)).toMatchObject({
    code: 1,
    out: `Put back 1 link.\nLeft alone: ${id}: destination\n`,
  });
  expect(await read({ id })).toMatchObject({ url: 'https://mine.example/', expired_url: 'https://old.example/over' });
});

test('at a terminal it shows examples and asks, but not if a script reads its output', async () => {
  const { run, links } = await ownerWith(Array(4).fill({}));
  const refused = await run('edit --all --title New', { isTTY: true, input: '\n' });
  expect(refused).toMatchObject({ code: 2, out: '' });
  expect(refused.err.match(/title: none → New/g)).toHaveLength(3);
  expect(refused.err).toMatch(/and 1 more[^]*Would change 4 links[^]*Go ahead\? \[y\/N\][^]*Nothing was changed/);
  expect(await readAll(links, 'title')).toEqual(Array(4).fill(null));
  for (const [title, input] of [['Asked', 'y\n'], ['Told --yes'], ['Read --json']]) {
    expect((await run(`edit --all --title ${title}`, { isTTY: true, input })).code).toBe(0);
    expect(await readAll(links, 'title')).toEqual(Array(4).fill(title.split(' ')[0]));
  }
});

test("one link expires by the service's clock, and that entry of its history is undone", async () => {
  const { run, links } = await ownerWith([{ expires_at: '2099-01-01' }]);
  const [{ id }] = links;
  const { out } = await run(`edit ${id} --expires now --external-id x --json`);
  expect(JSON.parse(out)).toMatchObject({ id, status: 'expired', external_id: 'x' });
  expect((await run(`history ${id} --undo 2`)).code).toBe(0);
  expect(await read({ id })).toMatchObject({ expires_at: '2099-01-01T23:59:59.999Z', external_id: null });
  expect(await run('edit nowhere --expires now --json')).toMatchObject({
    code: 1,
    err: expect.stringContaining('link_not_found'),
  });
});

test('--replace takes exactly two values, wherever it stands, and says if no link has the text', async () => {
  const { run, links } = await ownerWith([{ url: 'https://example.com/spring-sale' }]);
  const [{ id }] = links;
  expect((await run(`edit --replace -sale -offer ${id}`)).out).toContain('https://example.com/spring-offer\n');
  expect((await run(['edit', id, '--replace', '-offer', ''])).out).toContain('https://example.com/spring\n');
  for (const which of [id, '--all', '--all --dry-run']) {
    expect((await run(`edit ${which} --replace Spring x`)).err).toContain('warning: No URL contains "Spring".');
  }
  expect((await run('edit --all --replace example.com Example.com')).err).toBe('');
});

test('a replacement that would apply twice is not called safe to repeat', async () => {
  const { run, links } = await ownerWith([{}, {}]);
  await run(`delete ${links[1].id}`);
  const { code, err } = await run(`edit ${links[0].id} ${links[1].id} --replace /a /a/b`);
  expect([code, err]).toEqual([1, expect.stringContaining('would change the same links again')]);
  expect(err).not.toContain('safe');
});

test('a tag with a comma is added and removed as one tag, on one link and on many', async () => {
  const { run, links } = await ownerWith([{ tags: ['a', 'b'] }, { tags: ['a'] }]);
  await run(['edit', '--all', '--add-tag', 'a, b']);
  expect((await run(['edit', links[0].id, '--title', 'x'])).out).toMatch(/\nTags +a, b, "a, b"\n/);
  await run(['edit', links[0].id, '--remove-tag', 'a, b']);
  await run(['edit', '--where-tag', 'a, b', '--remove-tag', 'a, b']);
  expect(await readAll(links, 'tags')).toEqual([['a', 'b'], ['a']]);
});

test("the client's doc replaces a host and undoes that, and the client lists both jobs", async () => {
  const { key, links } = await ownerWith([{}]);
  const env = { SHORTLINK_URL: service.url, SHORTLINK_KEY: key };
  expect(await runModule(connecting + relaunching + undoing, env)).toEqual([
    `${links[0].id} https://old.example/a https://new.example/a`,
    'done: 1 changed, 0 failed',
    '1 put back',
  ]);
  expect(await readAll(links, 'url')).toEqual(['https://old.example/a']);

  const client = new ShortlinkClient({ url: service.url, key });
  const jobs = [];
  for await (const job of client.listJobs({ dry_run: false })) jobs.push(job);
  expect(jobs.map(({ action }) => action)).toEqual(['undo', 'edit']);
  await expect(client.cancelJob('unknown')).rejects.toMatchObject({ name: 'ShortlinkError', code: 'job_not_found' });
});
