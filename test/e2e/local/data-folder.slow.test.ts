import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { readManifest } from '../../../lib/artifacts.js';
import { useServeProcesses } from '../../support/serve-processes.js';

const start = useServeProcesses();
const { version } = readManifest();

const refusal = (text) => ({ exitCode: 1, output: expect.stringMatching(text) });

test('a folder that a later release has opened is refused, and left as it is', async () => {
  const { data, stop } = await start();
  await stop();
  const file = path.join(data, 'format');
  expect(await readFile(file, 'utf8')).toBe(`${version}\n`);
  // The last of these comes first in the alphabet.
  for (const later of ['99.0.0', 'unknown', version.replace(/\.\d+\./, '.100.')]) {
    await writeFile(file, later);
    await expect(start()).rejects.toMatchObject(refusal(`opened by the release "${later}", and this is ${version}`));
    expect(await readFile(file, 'utf8')).toBe(later);
  }
});

test("a start without one of the folder's domains is refused, until that domain is removed by name", async () => {
  const both = { SHORTLINK_DOMAINS: 'a.localhost,b.localhost' };
  const first = await start({ env: both });
  await first.create({ alias: 'jobs', url: 'https://example.com/default' });
  await first.create({ alias: 'jobs', url: 'https://example.com/a', domain: 'a.localhost' });
  await first.stop();

  await expect(start()).rejects.toMatchObject(refusal(/has the domains a.localhost,b.localhost.*SHORTLINK_DOMAINS/));
  const removal = { SHORTLINK_REMOVE_DOMAIN: 'A.localhost' };
  await expect(start({ env: removal })).rejects.toMatchObject(refusal(/has the domain b.localhost,/));
  const onlyB = { SHORTLINK_DOMAINS: 'b.localhost' };
  await expect(start({ env: onlyB })).rejects.toMatchObject(refusal(/SHORTLINK_REMOVE_DOMAIN=a.localhost\./));
  for (const env of [{ ...onlyB, ...removal }, onlyB]) await (await start({ env })).stop();

  const { headers } = await (await start({ env: both })).visit('/jobs', { headers: { host: 'a.localhost' } });
  expect(headers.location).toBe('https://example.com/a');
});
