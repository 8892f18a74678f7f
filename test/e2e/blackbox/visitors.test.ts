import { expect, test } from '@jest/globals';
import { race, tally } from '../../support/client.js';
import { useService } from '../../support/service.js';

// The limit on unknown codes is for each instance.
const lambdaInstances = globalThis.LAMBDA_INSTANCES && 1;
const service = useService({ env: { SHORTLINK_MISSES_PER_MINUTE: '30' }, manualClock: true, lambdaInstances });
const { api, create, visit } = service;
const HTML = { headers: { accept: 'text/html,application/xhtml+xml,*/*;q=0.8' } };

test.each([301, 302, 307, 308])('a %i is served by the edge from the second click, HEAD too', async (status) => {
  const { code, url } = await create({ redirect_status: status });
  const answers = [
    await visit(`/${code}`),
    await visit(`/${code}?fbclid=x`),
    await visit(`/${code}`, { method: 'HEAD' }),
  ];
  expect(answers).toMatchObject(
    ['Miss', 'Hit', 'Hit'].map((result) => ({
      status,
      headers: { location: url, 'x-cache': `${result} from cloudfront` },
    })),
  );
});

test('a path is forgiven what sticks to it, but not its letter case', async () => {
  const { url } = await create({ alias: 'menu' });
  for (const path of ['/menu/', '/menu.', '/menu)', '/menu%20', '/menu%E3%80%82', '/menu).?x=1', '/%6Denu']) {
    expect([path, (await visit(path)).headers.location]).toEqual([path, url]);
  }
  expect(await visit('/Menu')).toMatchObject({ status: 404, body: { error: 'link_not_found' } });
});

test("one visitor's query never reaches another", async () => {
  const { code } = await create({ url: 'https://example.com/?a=1#top', forward_query: true });
  expect((await visit(`/${code}?who=ann%20b+c`)).headers.location).toBe('https://example.com/?a=1&who=ann%20b+c#top');
  expect((await visit(`/${code}`)).headers.location).toBe('https://example.com/?a=1#top');
});

test('a code that has just answered 404 redirects on the very next click', async () => {
  for (const alias of ['soon-1', 'soon-2', 'soon-3']) {
    expect((await visit(`/${alias}`)).status).toBe(404);
    await create({ alias });
    expect((await visit(`/${alias}`)).status).toBe(302);
  }
});

test('a cached link answers 410 from the moment it expires, without its destination', async () => {
  const end = service.clock.now() + 6000;
  const { code } = await create({ url: 'https://example.com/secret', expires_at: new Date(end).toISOString() });
  await visit(`/${code}`);
  expect((await visit(`/${code}`)).headers['x-cache']).toBe('Hit from cloudfront');
  // Visits up to the last moment keep refilling every cache.
  while (service.clock.now() < end) {
    expect((await visit(`/${code}`)).status).toBe(302);
    await service.advance(0.5);
  }
  const gone = await visit(`/${code}`);
  expect(gone).toMatchObject({ status: 410, body: { error: 'link_gone' } });
  expect(JSON.stringify([gone.headers, gone.text])).not.toContain('secret');
});

test('errors are pages for browsers, and JSON for others, whoever asked first', async () => {
  const { code } = await create();
  await api('DELETE', `/v1/links/${code}`);
  for (const [path, status] of Object.entries({ '/nothing': 404, [`/${code}`]: 410 })) {
    expect(await visit(path, HTML)).toMatchObject({ status, headers: { 'content-type': 'text/html; charset=utf-8' } });
    expect(await visit(path)).toMatchObject({ status, headers: { 'content-type': 'application/json' } });
  }
});

test('the preview shows the destination as text', async () => {
  const { code } = await create({ url: "https://example.com/'a'?b&amp;c", forward_query: true });
  const { status, text, headers } = await visit(`/${code}+?"><script>alert(1)</script>`, HTML);
  expect([status, headers.location]).toEqual([200, undefined]);
  expect(text).toContain('https://example.com/&#39;a&#39;?b&amp;amp;c&amp;&quot;&gt;&lt;script&gt;');
  expect(text).not.toContain('<script');
});

test('other methods get 405, and the fixed paths their answers', async () => {
  expect(await visit('/menu', { method: 'POST' })).toMatchObject({ status: 405, headers: { allow: 'GET, HEAD' } });
  expect((await visit('/')).headers.location).toBe('/app/');
  const paths = ['/app/', '/app/main.js', '/app/main.css', '/robots.txt', '/favicon.ico', '/v1/health'];
  expect(tally(await Promise.all(paths.map((path) => visit(path))))).toEqual({ 200: 6 });
});

test('a scanner gets 429 whatever address it claims, while others are served', async () => {
  const { code } = await create();
  const scan = (index) =>
    visit(`/guess${index}`, { from: '127.0.0.9', headers: { 'x-forwarded-for': `192.0.2.${index}` } });
  await race(30, scan);
  const refused = (await race(30, (index) => scan(30 + index))).filter(({ status }) => status === 429);
  expect(refused).toHaveLength(30);
  expect(refused[0].headers['retry-after']).toMatch(/^\d+$/);
  expect([(await visit(`/${code}`)).status, (await visit('/guess59')).status]).toEqual([302, 404]);
});
