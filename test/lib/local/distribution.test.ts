import { afterAll, beforeAll, beforeEach, expect, jest, test } from '@jest/globals';
import { clickLogFields } from '../../../lambdas/contract/click-log.js';
import { Distribution } from '../../../lib/local/edge/distribution.js';
import { lineWriter } from '../../../lib/local/edge/log-line.js';
import { EdgeServer } from '../../../lib/local/edge/server.js';
import { send } from '../../support/client.js';

const server = new EdgeServer();
const sink = { write: jest.fn(), congestion: undefined };
const origin = jest.fn(async () => ({
  status: 302,
  headers: { location: 'https://example.com/', 'cache-control': 's-maxage=600' },
  body: Buffer.alloc(0),
}));
const behaviours = [
  { pathPattern: '/v1/*', forwardedHeaders: 'all', forwardsQuery: true },
  { pathPattern: 'plain/?', methods: ['GET'], forwardedHeaders: [] },
  {
    pathPattern: '*',
    ttl: { min: 0, default: 0, max: 600 },
    forwardedHeaders: ['Accept', 'CloudFront-Viewer-Address'],
    forwardsQuery: true,
    log: { stream: 'lines', fields: clickLogFields.toReversed() },
  },
];

let url;
beforeAll(async () => {
  const plan = { id: 'TEST', originHeaders: { 'X-Secret': 'true' }, errorTtl: {}, behaviours };
  const distribution = new Distribution(plan, origin, () => sink);
  url = await server.listen(0);
  server.open((request, response) => distribution.handle(request, response));
});
afterAll(() => server.close(0));
beforeEach(() => jest.clearAllMocks());

const forwarded = () => origin.mock.lastCall[0];
const logged = () => sink.write.mock.lastCall[0].split('\t');
const headers = {
  accept: 'text/html',
  authorization: 'Bearer key',
  referer: 'https://news.example/a b',
  'user-agent': 'Mozilla/5.0 (X11)\t"é"',
  'x-secret': 'forged',
  'x-forwarded-for': '203.0.113.9',
  'cloudfront-viewer-address': '203.0.113.9:1',
  'cloudfront-viewer-country': 'jp',
};

test('forwards only the listed headers, the secret and an address that cannot be forged', async () => {
  await send(url, 'GET', '/listed?a=%20', { headers });
  expect(forwarded()).toMatchObject({ path: '/listed', query: 'a=%20' });
  expect(forwarded().headers).toEqual({
    accept: 'text/html',
    'user-agent': 'Amazon CloudFront',
    'x-secret': 'true',
    'x-forwarded-for': '203.0.113.9, 127.0.0.1',
    'cloudfront-viewer-address': expect.stringMatching(/^127\.0\.0\.1:\d+$/),
  });
});

test('forwards all headers but Host where it is told to, and neither caches nor logs there', async () => {
  await send(url, 'POST', '/v1/links', { headers, body: 'é' });
  expect(forwarded()).toMatchObject({ body: Buffer.from('é'), headers: { authorization: 'Bearer key' } });
  expect(forwarded().headers).not.toHaveProperty('host');
  await send(url, 'GET', '/v1/links');
  expect((await send(url, 'GET', '/v1/links')).headers['x-cache']).toBe('Miss from cloudfront');
  expect(sink.write).not.toHaveBeenCalled();
});

test('chooses the behaviour by the normalised path, and sends the raw one', async () => {
  await send(url, 'GET', '/a/..//v1/me', { headers });
  expect(forwarded()).toMatchObject({ path: '/a/..//v1/me', headers: { authorization: 'Bearer key' } });
});

test('a behaviour can drop the query and refuse methods', async () => {
  await send(url, 'GET', '/plain/a?b');
  expect(forwarded().query).toBe('');
  expect((await send(url, 'PUT', '/plain/a')).status).toBe(403);
});

test('the query is not in the cache key, and only GET and HEAD use the cache', async () => {
  const results = [];
  for (const method of ['GET', 'GET', 'HEAD', 'POST']) {
    results.push((await send(url, method, `/keyed?${results.length}`)).headers['x-cache'].split(' ')[0]);
  }
  expect(results).toEqual(['Miss', 'Hit', 'Hit', 'Miss']);
});

test("logs each request in CloudFront's order and encoding, hits included", async () => {
  const first = await send(url, 'GET', '/a%20b?q=1', { headers });
  expect(logged()).toEqual([
    expect.stringMatching(/^\d{10}\.\d{3}$/),
    '127.0.0.1',
    '302',
    'GET',
    new URL(url).host,
    '/a%2520b?q=1',
    first.headers['x-amz-cf-id'],
    'Mozilla/5.0%20(X11)%09%22%E9%22',
    'https://news.example/a%20b',
    'Miss',
    'JP',
    '-\n',
  ]);
  const second = await send(url, 'GET', '/a%20b');
  expect(logged().slice(6)).toEqual([second.headers['x-amz-cf-id'], '-', '-', 'Hit', '-', '-\n']);
  expect(second.headers['x-amz-cf-id']).not.toBe(first.headers['x-amz-cf-id']);
});

test('refuses to log a field that it cannot fill', () => {
  expect(() => lineWriter(['timestamp', 'cs-referrer'])).toThrow('cs-referrer');
});

test('holds a request while the log is full', async () => {
  let relieve;
  const waiting = new Promise((waited) => {
    sink.congestion = { then: (resolve) => waited((relieve = resolve)) };
  });
  const answer = send(url, 'GET', '/held');
  await waiting;
  expect(origin).not.toHaveBeenCalled();
  sink.congestion = undefined;
  relieve();
  expect((await answer).status).toBe(302);
});

test.each([
  ['a GET with a body', 'GET', '/a', 'body', 403],
  ['a URL over 8,192 bytes', 'GET', `/${'a'.repeat(8192)}`, undefined, 414],
  ['a body over 6 MB', 'POST', '/v1/links', Buffer.alloc(6 * 1024 * 1024 + 1), 413],
])('%s never reaches the origin', async (_, method, target, body, status) => {
  const answer = await send(url, method, target, { body });
  expect(answer).toMatchObject({ status, headers: { 'x-cache': 'Error from cloudfront' } });
  expect(origin).not.toHaveBeenCalled();
});
