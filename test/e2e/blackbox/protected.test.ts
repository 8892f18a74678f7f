// Links with a password or a limit on clicks.
import { expect, test } from '@jest/globals';
import { BROWSER, eventually, race, send, tally } from '../../support/client.js';
import { useService } from '../../support/service.js';

const service = useService({ manualClock: true, env: { SHORTLINK_MISSES_PER_MINUTE: '5' } });
const { api, create, visit, clicksOn } = service;
const [SECRET, AFTER] = ['https://secret.example/plans', 'https://example.com/after'];
const PASSWORD = 'café & crème';

const unlock = (body, from) => api('POST', '/v1/unlock', { key: null, body, from, headers: { 'user-agent': BROWSER } });
const read = async (code) => (await api('GET', `/v1/links/${code}`)).body;
const patch = (code, body, headers) => api('PATCH', `/v1/links/${code}`, { body, headers });
const toPath = ({ headers }) => headers.location.slice(service.url.length);

/** Where an unlock ends, or its status. */
async function pass(body, from) {
  const response = await unlock(body, from);
  return response.status === 303 ? (await visit(toPath(response), { from })).headers.location : response.status;
}

test.each([
  [{}, 410],
  [{ expired_url: AFTER }, AFTER],
  [{ password: PASSWORD }, 410],
])('of 50 racing visitors to max_clicks 10 with %j, exactly 10 get through', async (fields, others) => {
  const { code } = await create({ url: SECRET, max_clicks: 10, ...fields });
  await visit(`/${code}`);
  const ends = await race(50, () => pass({ link: code, password: fields.password }));
  expect(tally(ends.map((status) => ({ status })))).toEqual({ [SECRET]: 10, [others]: 40 });
  expect(await read(code)).toMatchObject({ status: 'expired', used_clicks: 10 });
  await eventually(async () => expect(await clicksOn(code)).toBe(others === AFTER ? 50 : 10));
});

test('edits that race with unlocks neither lose a click nor fail, and a higher limit opens the link again', async () => {
  const { code } = await create({ url: SECRET, max_clicks: 20 });
  const [ends, edits] = await Promise.all([
    race(30, () => pass({ link: code })),
    race(10, (at) => patch(code, { title: `${at}` })),
  ]);
  expect([ends.filter((end) => end === SECRET).length, tally(edits)]).toEqual([20, { 200: 10 }]);
  expect((await patch(code, { max_clicks: 21, title: null })).body).toMatchObject({ status: 'active', title: null });
  expect([await pass({ link: code }), await pass({ link: code })]).toEqual([SECRET, 410]);
});

test.each([{ max_clicks: 1 }, { password: PASSWORD }])(
  'with %j, no page shows a destination or uses a click',
  async (fields) => {
    const rules = [{ name: 'windows', if: { systems: ['windows'] }, url: `${SECRET}/windows` }];
    const { code } = await create({ url: SECRET, rules, ...fields });
    async function lookAround(title) {
      for (const [path, method] of [
        ['', 'GET'],
        ['', 'HEAD'],
        ['+', 'GET'],
        ['?_unlock=open.9999999999.x', 'GET'],
      ]) {
        const { status, headers, text } = await visit(`/${code}${path}`, { method });
        expect([status, headers['cache-control']]).toEqual([200, 'no-store']);
        expect(JSON.stringify([headers, text])).not.toContain('secret.example');
        if (method === 'GET') expect(text).toMatch(title);
      }
    }
    await lookAround(/action="\/v1\/unlock"/);
    await api('PUT', `/v1/links/${code}/moderation`, { body: { state: 'flagged', reason: 'Spam' } });
    await service.advance(15);
    await lookAround(/Warning[^]*action="\/v1\/unlock"/);
    expect(await read(code)).toMatchObject({ used_clicks: 0, clicks: 0 });
    expect(await pass({ link: code, password: PASSWORD })).toBe(`${SECRET}/windows`);
  },
);

test("a form unlocks too, and the visitor's query arrives without the token", async () => {
  const { code, short_url } = await create({ url: SECRET, password: PASSWORD, forward_query: true });
  expect((await visit(`/${code}?a="1"&b`)).text).toContain('name="query" value="a=&quot;1&quot;&amp;b&amp;_unlock=');
  const postForm = (fields, accept) =>
    send(service.url, 'POST', '/v1/unlock', {
      body: new URLSearchParams(fields).toString(),
      headers: { 'content-type': 'application/x-www-form-urlencoded', 'user-agent': BROWSER, accept },
    });
  const wrong = await postForm({ link: code, query: 'a=1', password: 'guess' }, 'text/html');
  expect(wrong).toMatchObject({ status: 403, text: expect.stringMatching(/not the password[^]*value="a=1&amp;/) });
  const right = await postForm({ link: code, query: 'a=1&b&', password: PASSWORD.normalize('NFD') }, '*/*');
  expect((await visit(toPath(right))).headers.location).toBe(`${SECRET}?a=1&b&`);
  expect(await pass({ link: `${short_url}?c=3`, password: PASSWORD })).toBe(`${SECRET}?c=3`);
  await eventually(async () => expect(await clicksOn(code)).toBe(2));
});

test('a token is good for one link and one visitor, for 30 seconds', async () => {
  const [{ code }, other] = await race(2, () => create({ url: SECRET, password: PASSWORD }));
  const path = toPath(await unlock({ link: code, password: PASSWORD }));
  const strangers = [
    visit(path.replace(code, other.code)),
    visit(path, { from: '127.0.0.9' }),
    visit(path, { headers: { 'user-agent': 'Another' } }),
    visit(path.replace(/open\.\d+/, 'open.99999999999')),
    visit(path.replace('?', '+?')),
  ];
  expect(tally(await Promise.all(strangers))).toEqual({ 200: 5 });
  expect((await visit(path)).status).toBe(302);
  expect((await visit(`/${code}`)).status).toBe(200);
  await service.advance(30);
  expect((await visit(path)).status).toBe(200);
});

test('an address gets ten wrong passwords an hour for a link, however they race', async () => {
  const [{ code }, other] = await race(2, () => create({ url: SECRET, password: PASSWORD, max_clicks: 5 }));
  expect(tally(await race(30, (at) => unlock({ link: code, password: `guess ${at}` })))).toEqual({ 403: 10, 429: 20 });
  const right = { link: code, password: PASSWORD };
  expect(await unlock(right)).toMatchObject({ status: 429, headers: { 'retry-after': expect.any(String) } });
  expect((await read(code)).used_clicks).toBe(0);
  expect([await pass(right, '127.0.0.9'), await pass({ ...right, link: other.code })]).toEqual([SECRET, SECRET]);
  await service.advance(360);
  expect(await pass(right)).toBe(SECRET);
});

test('a password can be set, changed and removed, and is never shown or stored', async () => {
  const { code } = await create({ url: SECRET });
  await visit(`/${code}`);
  const answers = [await patch(code, { password: 'hunter-one' }, { 'if-match': '"1"' })];
  answers.push(await patch(code, { password: 'hunter-one' }, { 'if-match': '"1"' }));
  await service.advance(15);
  expect((await visit(`/${code}`)).status).toBe(200);
  answers.push(await patch(code, { password: 'hunter-two' }));
  const attempts = ['hunter-one', undefined, 'hunter-two'].map((password) => pass({ link: code, password }));
  expect(await Promise.all(attempts)).toEqual([403, 403, SECRET]);
  answers.push(await patch(code, { password: null }));
  expect(answers.map(({ body, headers }) => [body.has_password, headers.etag])).toEqual([
    [true, '"2"'],
    [true, '"2"'],
    [true, '"3"'],
    [false, '"4"'],
  ]);

  const made = await create({ password: 'hunter-three' }, { headers: { 'idempotency-key': 'k' } });
  const histories = await Promise.all([code, made.code].map((id) => api('GET', `/v1/links/${id}/history`)));
  expect(histories[0].body.history.map(({ changes }) => changes.has_password)).toEqual([
    { from: true, to: false },
    { from: true, to: true },
    { from: false, to: true },
    undefined,
  ]);
  const shown = [...answers, ...histories, await api('GET', '/v1/links')].map(({ text }) => text);
  expect(JSON.stringify([shown, service.logs])).not.toMatch(/hunter|scrypt/);
  expect(JSON.stringify(service.calls)).not.toContain('hunter');
});

test('a create never answers with a link that is protected otherwise', async () => {
  const post = async (fields) => (await api('POST', '/v1/links', { body: { url: SECRET, ...fields } })).status;
  await create({ url: SECRET, alias: 'open', external_id: 'open' });
  await create({ url: SECRET, alias: 'shut', password: PASSWORD });
  await create({ url: SECRET, reuse_existing: true });
  const asked = [
    [{ alias: 'open', password: PASSWORD }, 409],
    [{ alias: 'open', max_clicks: 1 }, 409],
    [{ external_id: 'open', password: PASSWORD }, 409],
    [{ alias: 'shut' }, 409],
    [{ alias: 'shut', password: 'another' }, 409],
    [{ alias: 'shut', password: PASSWORD }, 200],
    [{ reuse_existing: true, password: PASSWORD }, 201],
    [{ reuse_existing: true }, 200],
  ];
  for (const [fields, status] of asked) expect([fields, await post(fields)]).toEqual([fields, status]);
});

test('an import brings a link locked, and with its clicks used', async () => {
  const links = [{ has_password: true }, { max_clicks: 2, used_clicks: 2 }].map((fields) => ({
    url: SECRET,
    ...fields,
  }));
  const [locked, spent] = (await api('POST', '/v1/links/batch', { body: { links } })).body.results.map(
    ({ link }) => link.code,
  );
  expect([await pass({ link: locked, password: 'locked' }), await pass({ link: spent })]).toEqual([403, 410]);
});

test('an unlock is no way past a takedown or a start, nor to scan for codes', async () => {
  const [deleted, later] = [await create({ max_clicks: 1 }), await create({ max_clicks: 1, starts_at: '2931-01-01' })];
  await api('DELETE', `/v1/links/${deleted.code}`);
  expect([await pass({ link: deleted.code }), await pass({ link: later.code })]).toEqual([410, 404]);
  expect((await read(later.code)).used_clicks).toBe(0);
  const guesses = [];
  for (let at = 0; at < 20; at++) guesses.push(await pass({ link: `unknown${at}` }, '127.0.0.8'));
  expect(new Set(guesses)).toEqual(new Set([404, 429]));
});
