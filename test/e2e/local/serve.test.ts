import { exec } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import pMap from 'p-map';
import { eventually, race, tally } from '../../support/client.js';
import { startServeProcess } from '../../support/serve-process.js';
import { removeFolder, scratchFolder } from '../../support/stack.js';

let data, running;
beforeEach(async () => void ([data, running] = [await scratchFolder(), []]));
afterEach(async () => {
  await Promise.all(running.map((service) => service.stop()));
  await removeFolder(data);
});

async function start(options) {
  const service = await startServeProcess({ data, ...options });
  running.push(service);
  return service;
}
const readTotal = async (service, code) => (await service.api('GET', `/v1/links/${code}/stats`)).body.total_clicks;

test('the commands that it prints work as pasted, and end in a counted click', async () => {
  const { output } = await start();
  const commands = output.split('\n').filter((line) => line.includes('curl -'));
  const { stdout } = await promisify(exec)(commands.join('\n'), { env: { PATH: process.env.PATH } });
  expect(stdout).toMatch(/"code":"hello"[^]*302 Found[^]*"total_clicks":1,/);
});

test("the docs' example works as pasted", async () => {
  const { url, adminKey } = await start();
  const [, script] = /```sh\n([^]*?)```/.exec(
    await readFile(new URL('../../../docs/analytics.md', import.meta.url), 'utf8'),
  );
  const env = { PATH: process.env.PATH, SHORTLINK_URL: url, SHORTLINK_KEY: adminKey };
  expect((await promisify(exec)(script, { env })).stdout).toContain('"total_clicks":1,');
});

test('it says plainly when the port or the data folder is in use', async () => {
  const { url } = await start();
  const { port } = new URL(url);
  const failure = (text) => ({ exitCode: 1, output: expect.stringMatching(new RegExp(`^error: ${text}.*\n$`)) });
  await expect(start()).rejects.toMatchObject(failure(`The data folder .* is in use by the Shortlink at ${url}`));
  await expect(start({ data: undefined, env: { PORT: port } })).rejects.toMatchObject(
    failure(`Port ${port} is in use`),
  );
});

test('a clean stop loses no link or click, and the admin key stays until another is given', async () => {
  const first = await start();
  const { code } = await first.create();
  await race(300, () => first.visit(`/${code}`));
  expect(await first.stop('SIGINT')).toBe(0);

  const second = await start();
  expect([second.adminKey, await readTotal(second, code)]).toEqual([first.adminKey, 300]);
  await second.stop();

  const third = await start({ env: { SHORTLINK_ADMIN_KEY: 'rotated' } });
  expect((await third.api('GET', '/v1/me', { key: first.adminKey })).status).toBe(401);
  expect(await readTotal(third, code)).toBe(300);
});

test('after kill -9 under load, every link works, no code comes again and no click counts twice', async () => {
  const links = new Map();
  const clicks = { sent: 0, answered: 0, safe: 0 };
  let service = await start();
  const { code: hot } = await service.create();

  for (let round = 0; round < 2; round++) {
    const earlier = { ...clicks };
    const untilKilled = async (step) => {
      for (let left = 20_000; left > 0; left--) await step();
    };
    const create = async () => {
      const { code, url } = await service.create({ url: `https://example.com/${links.size}` });
      links.set(links.has(code) ? `${code} again` : code, url);
    };
    const click = async () => {
      clicks.sent++;
      if ((await service.visit(`/${hot}`)).status === 302) clicks.answered++;
    };
    const load = Promise.allSettled([create, create, click, click].map(untilKilled));
    await sleep(1500);
    clicks.safe += clicks.answered - earlier.answered;
    await sleep(1000);
    await service.stop('SIGKILL');
    await load;
    service = await start();
  }

  expect(Math.min(links.size, clicks.safe)).toBeGreaterThan(20);
  const works = async ([code, url]) => ({ status: (await service.visit(`/${code}`)).headers.location === url });
  expect(tally(await pMap(links, works, { concurrency: 10 }))).toEqual({ true: links.size });
  // A clean stop waits for the whole stream to be counted.
  await service.stop();
  service = await start();
  const counted = await readTotal(service, hot);
  expect(counted).toBeGreaterThanOrEqual(clicks.safe);
  expect(counted).toBeLessThanOrEqual(clicks.sent);
  await eventually(async () => expect(await service.clicksOn(hot)).toBe(counted));
}, 180_000);
