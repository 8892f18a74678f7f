import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { shortlink, spawnShortlink } from '../../../support/command.js';
import { useScratch } from '../../../support/scratch.js';
import { useSharedService } from '../../../support/service.js';

const service = useSharedService();
const scratch = useScratch();
const run = (line, options) => shortlink(service, line.split(' '), options);

test('commands that run at once each keep their own key, output and exit code', async () => {
  const { key } = await service.issueKey({ owner: 'runner' });
  expect(await Promise.all([run('whoami', { key }), run('whoami'), run('whoami --json', { key: 'wrong' })])).toEqual([
    { code: 0, out: expect.stringMatching(/^runner .*\n$/), err: '' },
    { code: 0, out: expect.stringMatching(/^admin .*\n$/), err: '' },
    { code: 1, out: '', err: expect.stringMatching(/^{"error":"unauthorized".*\n$/) },
  ]);
});

test("a file's name is read from the command's own folder", async () => {
  const cwd = scratch();
  await mkdir(cwd);
  await writeFile(path.join(cwd, 'in.csv'), 'code,url\nnearby,example.com\n');
  await writeFile(path.join(cwd, 'password'), 'hunter2');
  const lines = ['import in.csv --out out.csv', 'edit nearby --password-file password', 'qr nearby -o one.svg'];
  for (const line of [...lines, 'qr nearby -o codes/']) expect(await run(line, { cwd })).toMatchObject({ code: 0 });
  expect((await readdir(cwd)).sort()).toEqual(['codes', 'in.csv', 'one.svg', 'out.csv', 'password']);
  expect(await readFile(path.join(cwd, 'out.csv'), 'utf8')).toContain(`${service.url}/nearby`);
});

test('at a terminal, deleting many links asks first', async () => {
  const { key } = await service.issueKey({ owner: 'asked' });
  await service.create({}, { key });
  const answer = (input) => run('delete --all', { key, input, isTTY: true });
  expect(await answer('\n')).toEqual({
    code: 2,
    out: '',
    err: expect.stringMatching(/\nDelete 1 link of asked\?[^]*Nothing was deleted/),
  });
  expect(await answer('y\n')).toMatchObject({ code: 0, out: 'Deleted 1 link.\n' });
});

test('the built command passes on its exit code, and ends quietly when its reader has gone', async () => {
  await service.create();
  const listing = spawnShortlink(service, ['list']);
  listing.child.stdout.destroy();
  expect(await Promise.all([listing, spawnShortlink(service, ['crate'])])).toMatchObject([
    { code: 0, err: '' },
    { code: 2, err: expect.stringContaining('Did you mean create') },
  ]);
});
