import { exec } from 'node:child_process';
import { cp, readFile, rm } from 'node:fs/promises';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { race, send } from '../../support/client.js';
import { useScratch } from '../../support/scratch.js';
import { useServeProcesses } from '../../support/serve-processes.js';

const start = useServeProcesses();
const newPath = useScratch();

/** Redefines a script's `sleep` to wait until the link's click is counted, however long a busy machine takes. */
const sleepUntilCounted = ({ url, adminKey }, code) => `sleep() {
  for _ in $(seq 300); do
    curl -s ${url}/v1/links/${code}/stats -H 'Authorization: Bearer ${adminKey}' | grep -q '"total_clicks":1,' && break
    command sleep 0.1
  done
}
`;

test('the commands that it prints work as pasted, and end in a counted click', async () => {
  const service = await start();
  const commands = service.output.split('\n').filter((line) => line.includes('curl -'));
  const { stdout } = await promisify(exec)(sleepUntilCounted(service, 'hello') + commands.join('\n'), {
    env: { PATH: process.env.PATH },
  });
  expect(stdout).toMatch(/"code":"hello"[^]*302 Found[^]*"total_clicks":1,/);
});

test("the docs' example works as pasted", async () => {
  const { url, adminKey } = await start();
  const [, script] = /```sh\n([^]*?)```/.exec(
    await readFile(new URL('../../../docs/analytics.md', import.meta.url), 'utf8'),
  );
  const env = { PATH: process.env.PATH, SHORTLINK_URL: url, SHORTLINK_KEY: adminKey };
  const { stdout } = await promisify(exec)(sleepUntilCounted({ url, adminKey }, 'demo') + script, { env });
  expect(stdout).toContain('"total_clicks":1,');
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
  expect([second.adminKey, await second.totalClicks(code)]).toEqual([first.adminKey, 300]);
  await second.stop();

  const third = await start({ env: { SHORTLINK_ADMIN_KEY: 'rotated' } });
  expect((await third.api('GET', '/v1/me', { key: first.adminKey })).status).toBe(401);
  expect(await third.totalClicks(code)).toBe(300);
});

test('a restored copy of the data folder gives out no code again, however often it is restored', async () => {
  async function createFive() {
    const service = await start();
    const links = await race(5, () => service.create());
    await service.stop();
    return { data: service.data, codes: links.map(({ code }) => code) };
  }
  const { data, codes } = await createFive();
  const backup = newPath();
  await cp(data, backup, { recursive: true, preserveTimestamps: true });
  codes.push(...(await createFive()).codes);
  for (let restores = 0; restores < 2; restores++) {
    await rm(data, { recursive: true });
    await cp(backup, data, { recursive: true, preserveTimestamps: true });
    codes.push(...(await createFive()).codes);
  }
  expect(new Set(codes).size).toBe(20);
});

test("with SHORTLINK_LAMBDA_INSTANCES it holds an event to Lambda's limit, and still stops cleanly", async () => {
  const service = await start({ env: { SHORTLINK_LAMBDA_INSTANCES: '2' } });
  // In base64, 5 MB are more than 6.
  const request = { body: Buffer.alloc(5_000_000) };
  expect((await send(service.url, 'POST', '/v1/links', request)).body).toEqual({ message: 'Request Entity Too Large' });
  const { code } = await service.create();
  await race(20, () => service.visit(`/${code}`));
  expect(await service.stop()).toBe(0);
  expect(await (await start()).totalClicks(code)).toBe(20);
});
