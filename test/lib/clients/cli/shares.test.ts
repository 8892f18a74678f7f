import { randomUUID } from 'node:crypto';
import { beforeEach, expect, test } from '@jest/globals';
import { shortlink } from '../../../support/command.js';
import { useSharedService } from '../../../support/service.js';

const service = useSharedService();
let maker, link;
const run = (line, key = maker.key) => shortlink(service, line.split(' '), { env: { SHORTLINK_KEY: key } });
const readStatus = async (url) =>
  (await service.api('GET', '/v1/shared-report', { key: url.trim().split('/').at(-1) })).status;

beforeEach(async () => {
  maker = await service.issueKey({ owner: randomUUID(), name: 'ci' });
  link = await service.create({ tags: ['spring'] }, maker);
});

test('a share is made, listed, and ended by its URL', async () => {
  const { out, err } = await run(`share ${link.short_url} --name Acme --expires 2999-01-01`);
  expect(out).toMatch(/^http\S+#\/shared\/sls_\w+\n$/);
  expect(err).toMatch(/Anyone with this URL.*until 2999-01-01 23:59 UTC/);
  await run('share --tag spring');
  expect((await run('shares')).out).toMatch(new RegExp(`tag spring +never +ci +-\\n.*link ${link.code} .* Acme\\n$`));
  expect(await readStatus(out)).toBe(200);
  expect((await run(`shares end ${out.trim()}`)).out).toMatch(/^Ended sh_/);
  expect(await readStatus(out)).toBe(401);
});

test.each(['share', 'share sale --tag spring', 'share sale --owner ann', 'shares end sale'])(
  '%j is a usage error',
  async (line) => expect((await run(line)).code).toBe(2),
);

test.each([
  ['', true, 401],
  [' --keep-shares', false, 200],
])('revoking its key with %j names the share only if that ends it', async (option, isNamed, status) => {
  const { id, url } = JSON.parse((await run('share --tag spring --json')).out);
  const { out } = await run(`keys revoke ${maker.id}${option}`, service.adminKey);
  expect([out.includes(id), await readStatus(url)]).toEqual([isNamed, status]);
});

test('a handover says that shares will lose their links', async () => {
  await run('share --tag spring');
  const { out } = await run(`keys revoke ${maker.id} --handover admin --dry-run`, service.adminKey);
  expect(out).toContain('1 shared report will stop showing these links');
});
