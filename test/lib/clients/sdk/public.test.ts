import http from 'node:http';
import { json } from 'node:stream/consumers';
import { afterEach, expect, test } from '@jest/globals';
import { Webhook } from 'standardwebhooks';
import * as exported from '../../../../lib/clients/sdk/public/index.js';
import { close, listen } from '../../../../lib/local/loopback.js';

const { ShortlinkClient, verifyWebhook } = exported;
const url = 'https://example.com/';
const made = (item) => ({ status: 201, link: { id: 'a', ...item } });

let server;
afterEach(() => server?.listening && close(server));

/** `answer(body, count)` gives a status and a body, or nothing to hang up. */
async function connect(answer, options) {
  const requests = [];
  server = http.createServer(async (request, response) => {
    const body = await json(request);
    const [status, reply] = answer(body, requests.push({ headers: request.headers, body })) ?? [];
    if (status) response.writeHead(status).end(JSON.stringify(reply));
    else response.destroy();
  });
  return { requests, client: new ShortlinkClient({ url: await listen(server), key: 'key', ...options }) };
}

test('the exports are those that the doc promises', () => {
  expect(Object.keys(exported).sort()).toEqual(['ShortlinkClient', 'ShortlinkError', 'verifyWebhook']);
});

test('a create whose answer is lost is sent again with the same key, and the next has another', async () => {
  const { client, requests } = await connect((body, count) => (count > 1 ? [201, { id: 'a' }] : undefined));
  await client.createLink({ url });
  await client.createLink({ url });
  const [first, retry, next] = requests.map(({ headers }) => headers['idempotency-key']);
  expect([retry === first, next === first]).toEqual([true, false]);
});

test('a job whose answer is lost is started again with the same key', async () => {
  const { client, requests } = await connect((body, count) => (count > 1 ? [202, { id: 'j' }] : undefined));
  expect(await client.startJob({ action: 'delete', links: ['a'] })).toEqual({ id: 'j' });
  const [first, retry] = requests.map(({ headers }) => headers['idempotency-key']);
  expect([first, retry]).toEqual([expect.any(String), first]);
});

test('only the unfinished items of a batch are sent again, unchanged, and each wait is told', async () => {
  const limited = { status: 429, error: 'rate_limited', message: 'Used up.' };
  const waits = [];
  const { client, requests } = await connect(
    ({ links }, count) =>
      count === 1
        ? undefined
        : [200, { results: links.map((item, index) => (count === 2 && index === 1 ? limited : made(item))) }],
    { onWait: ({ reason }) => waits.push(reason) },
  );
  const titles = [];
  const links = [
    { url, title: 'a' },
    { url, title: 'b' },
    { url, title: 'c', external_id: '1' },
  ];
  for await (const { link } of client.createLinks(links)) titles.push(link.title);
  expect(titles).toEqual(['a', 'b', 'c']);
  const [first, ...retries] = requests.map(({ body }) => body.links);
  expect(first.map((item) => typeof item.idempotency_key)).toEqual(['string', 'string', 'undefined']);
  expect(retries).toEqual([first, [first[1]]]);
  expect(waits).toEqual(['unavailable', 'rate_limited']);
});

test('an endless input is read 400 links at a time, and closed when the loop is left', async () => {
  const { client, requests } = await connect(({ links }) => [200, { results: links.map(made) }]);
  let isClosed = false;
  async function* endless() {
    try {
      for (let n = 0; ; n++) yield { url, title: String(n) };
    } finally {
      isClosed = true;
    }
  }
  let count = 0;
  for await (const { link } of client.createLinks(endless())) {
    expect(link.title).toBe(String(count));
    if (++count === 401) break;
  }
  expect(isClosed).toBe(true);
  expect(requests.map(({ body }) => body.links.length)).toEqual(Array(8).fill(100));
});

test('when one batch is refused, the links that the others made are still reported', async () => {
  const { client } = await connect(({ links }) =>
    links.length === 100 ? [401, { error: 'unauthorized', message: 'Revoked.' }] : [200, { results: links.map(made) }],
  );
  const seen = [];
  async function run() {
    for await (const { error } of client.createLinks(Array(102).fill({ url }))) seen.push(error?.code);
  }
  await expect(run()).rejects.toMatchObject({ code: 'unauthorized' });
  expect(seen).toEqual([...Array(100).fill('unauthorized'), undefined, undefined]);
});

test("an error has the API's issues, from a single create and from a batch", async () => {
  const issues = [{ path: ['rules', 0, 'url'], code: 'invalid_url', message: 'The URL is empty.' }];
  const refusal = { error: 'invalid_url', message: 'The URL is empty.', issues };
  const { client } = await connect(({ links }) =>
    links ? [200, { results: [{ status: 400, ...refusal }] }] : [400, refusal],
  );
  const expected = { code: 'invalid_url', status: 400, issues };
  await expect(client.createLink({ url })).rejects.toMatchObject(expected);
  expect((await client.createLinks([{ url }]).next()).value.error).toMatchObject(expected);
});

test.each([{ key: 'key' }, { url: 'ftp://example.com', key: 'key' }, { url }, { url, key: 'key', maxWait: NaN }])(
  'the options %j are refused at once',
  (options) => expect(() => new ShortlinkClient(options)).toThrow(TypeError),
);

test.each(['', ' ', null, undefined])(
  'a filter of %j is refused, and does not list or change every link',
  async (tag) => {
    const { client, requests } = await connect(() => [200, {}]);
    await expect(client.listLinks({ tag }).next()).rejects.toThrow('The filter "tag" is empty');
    const job = { action: 'delete', filter: { owner: 'ann', tag } };
    await expect(client.startJob(job)).rejects.toThrow('The filter "tag" is empty');
    expect(requests).toEqual([]);
  },
);

test('an item with an empty alias does not cost its batch the retry', async () => {
  const { client } = await connect(({ links }, count) => (count > 1 ? [200, { results: links.map(made) }] : undefined));
  expect((await client.createLinks([{ url, alias: '' }]).next()).value.error).toBeUndefined();
});

test('a webhook is verified from any kind of headers, and refused if it is changed, old or parsed', () => {
  const secret = `whsec_${btoa('a secret')}`;
  const body = '{"type":"link.created","data":{"title":"é"}}';
  const sign = (at) => ({
    'Webhook-Id': 'msg_1',
    'Webhook-Timestamp': String(Math.floor(at / 1000)),
    'Webhook-Signature': new Webhook(secret).sign('msg_1', new Date(at), body),
  });
  const headers = sign(Date.now());
  const event = { id: 'msg_1', type: 'link.created', data: { title: 'é' } };
  expect(verifyWebhook(secret, body, headers)).toEqual(event);
  expect(verifyWebhook(secret, Buffer.from(body), new Headers(headers))).toEqual(event);
  expect(verifyWebhook(secret, new TextEncoder().encode(body), headers)).toEqual(event);
  const refusal = expect.objectContaining({ code: 'invalid_webhook' });
  expect(() => verifyWebhook(secret, `${body} `, headers)).toThrow(refusal);
  expect(() => verifyWebhook(secret, body, sign(Date.now() - 600_000))).toThrow(refusal);
  expect(() => verifyWebhook(secret, JSON.parse(body), headers)).toThrow('before any JSON parser');
});
