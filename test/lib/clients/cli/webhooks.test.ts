import { once } from 'node:events';
import http from 'node:http';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { formatWebhooks } from '../../../../lib/clients/cli/format-webhook.js';
import { eventually } from '../../../support/client.js';
import { shortlink } from '../../../support/command.js';
import { useService } from '../../../support/service.js';

const service = useService();
const run = (line) => shortlink(service, line.split(' '));
const json = async (line) => JSON.parse((await run(`${line} --json`)).out);

const receiver = http.createServer((request, response) => response.writeHead(Number(request.url.slice(1))).end());
const answering = (status) => `http://127.0.0.1:${receiver.address().port}/${status}`;
beforeAll(() => once(receiver.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => void receiver.close().closeAllConnections());

// The API waits a second after each change to a webhook, so these run at once, each with its own owner.
test.concurrent('a webhook is added, listed, tested and removed', async () => {
  const added = await run(`webhooks add ${answering(204)} -e clicked,Link.Created -e link.clicked --tag spring`);
  expect(added.out).toMatch(/^whsec_\S+\n$/);
  const [{ id, ...listed }] = await json('webhooks');
  expect(listed).toMatchObject({ events: ['link.clicked', 'link.created'], tag: 'spring' });
  expect(added.err).toContain(id);
  expect(await run(`webhooks test ${id}`)).toMatchObject({ code: 0, out: expect.stringMatching(/^Delivered.*204/) });
  expect((await run(`webhooks deliveries ${id}`)).out).toMatch(/\(test\) +msg_.* Delivered\.\n$/);
  expect(await json(`webhooks remove ${id}`)).toEqual({ id, removed: true });
  expect(await run(`webhooks test ${id}`)).toMatchObject({ code: 1, err: expect.stringContaining('no such webhook') });
});

test.concurrent('a webhook is changed, and gets a new secret', async () => {
  const { id, secret } = await json(`webhooks add ${answering(404)} --event clicked --tag spring --owner changed`);
  expect(await json(`webhooks edit ${id} --url ${answering(204)}`)).toMatchObject({
    url: answering(204),
    tag: 'spring',
  });
  expect(await json(`webhooks edit ${id} --no-tag -e deleted`)).toMatchObject({ events: ['link.deleted'], tag: null });
  const { out } = await run(`webhooks rotate ${id}`);
  expect([out.startsWith('whsec_'), out.includes(secret)]).toEqual([true, false]);
});

test.concurrent('a failing webhook says why, and its test exits with 1', async () => {
  const { id } = await json(`webhooks add ${answering(500)} --event created --owner ann`);
  const tested = await run(`webhooks test ${id} --json`);
  expect([tested.code, JSON.parse(tested.out).response_status]).toEqual([1, 500]);
  await service.create({ owner: 'ann' });
  await eventually(async () => {
    expect((await run('webhooks --owner *')).out).toMatch(/has been failing since .*answered 500/);
    expect((await run(`webhooks deliveries ${id}`)).out).toMatch(/Failed\. .*500\. Next attempt/);
  });
  expect(await json(`webhooks resume ${id}`)).toMatchObject({ id, status: 'active' });
});

test('a paused webhook says how to resume it', () => {
  const paused = { id: 'wh_1', status: 'paused', events: [], paused_at: '2031-03-04T09:30:00Z', last_error: 'Down.' };
  expect(formatWebhooks([paused]).join('\n')).toMatch(/paused since 2031-03-04 09:30 UTC: Down.\n.*resume wh_1/);
});

test.each([
  ['add http://127.0.0.1/ --event clik', /"clik" is not one of link.created/],
  ['add http://127.0.0.1/', /--event/],
  ['edit wh_1', /what to change/],
  ['remove ..', /an id from/],
])('webhooks %s is bad usage', async (line, message) => {
  expect(await run(`webhooks ${line}`)).toEqual({ code: 2, out: '', err: expect.stringMatching(message) });
});

test.concurrent("a period's clicks are sent again", async () => {
  const link = await service.create({ owner: 'replayed' });
  await service.visit(`/${link.code}`);
  const { id } = await json(`webhooks add ${answering(204)} --event clicked --owner replayed`);
  await eventually(async () =>
    expect((await service.api('GET', '/v1/clicks?owner=replayed')).body.clicks).toHaveLength(1),
  );
  expect((await run(`webhooks replay ${id} --last 2 days`)).out).toBe(`Queued 1 click for ${id}.\n`);
  const from = new Date(Date.now() - 3_600_000).toISOString();
  expect(await json(`webhooks replay ${id} --from ${from}`)).toEqual({ id, clicks: 1, complete_from: null });
  expect((await run(`webhooks replay ${id}`)).code).toBe(2);
});
