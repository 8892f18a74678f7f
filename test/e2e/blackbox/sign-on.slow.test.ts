import { expect, test } from '@jest/globals';
import { eventually, race, tally } from '../../support/client.js';
import { CLIENT } from '../../support/oidc-provider.js';
import { CookieBrowser, listLinks, useSignOn } from '../../support/sign-on.js';

const { service, provider, begin, redeem, signIn } = useSignOn(
  [
    { emailDomain: '@Example.com', owner: 'staff', role: 'viewer' },
    { group: 'Editors', owner: 'staff', role: 'author', createsPerHour: 7 },
    { email: 'Boss@Example.com', owner: 'board', role: 'admin' },
  ],
  { oidc: { verifiedDomains: ['@Okta.example'] } },
);
const { api } = service;
const ANN = { email: 'ann@example.com' };
const CALLBACK = '/v1/auth/callback?';
const countKeys = async () => (await api('GET', '/v1/keys')).body.keys.length;

test('a sign-in ends in a session with the address, which expires at its time and later leaves the list', async () => {
  const released = await service.issueKey({ owner: 'script' });
  await api('DELETE', `/v1/keys/${released.id}`);
  const session = await signIn({ email: 'Ann@EXAMPLE.com', groups: ['editors'] });
  expect((await api('GET', '/v1/me', session)).body).toEqual({
    ...{ id: session.id, owner: 'staff', role: 'author', creates_per_hour: 7, teams: ['staff'] },
    ...{ person: ANN.email, session: true, expires_at: new Date(service.clock.now() + 12 * 3_600_000).toISOString() },
  });
  const { id } = await service.create({}, session);
  expect((await api('GET', `/v1/links/${id}/history`)).body.history[0].actor).toBe(ANN.email);

  await service.advance(12 * 3600 - 0.001);
  expect((await api('GET', '/v1/me', session)).status).toBe(200);
  await service.advance(0.001);
  expect((await api('GET', '/v1/me', session)).body.message).toMatch(/^This session expired at .* Sign in again/);
  expect(await countKeys()).toBe(2);
  await service.advance(86_401);
  expect((await api('GET', '/v1/keys')).body.keys.map(({ id }) => id)).toEqual([released.id]);
});

test('the request to the provider has PKCE, a state and a nonce, and its secret stays in a cookie', async () => {
  const { next, headers } = await begin(ANN, { stopAt: provider.issuer });
  const long = expect.stringMatching(/^[\w-]{43}$/);
  expect(Object.fromEntries(new URL(next).searchParams)).toEqual({
    ...{ client_id: CLIENT.clientId, response_type: 'code', redirect_uri: provider.redirectUri() },
    ...{ scope: 'openid email profile groups', state: long, nonce: long },
    ...{ code_challenge: long, code_challenge_method: 'S256' },
  });
  expect(headers['set-cookie']).toEqual([expect.stringMatching(/HttpOnly; SameSite=Lax$/)]);
});

test('signing out and an admin each end a session, and an API key cannot sign out', async () => {
  const [own, other] = [await signIn(ANN), await signIn(ANN)];
  expect((await api('POST', '/v1/auth/logout', own)).status).toBe(204);
  expect((await api('GET', '/v1/me', other)).status).toBe(200);
  await api('DELETE', `/v1/keys/${other.id}`);
  await service.advance(10);
  for (const session of [own, other]) expect((await api('GET', '/v1/me', session)).body.message).toContain('was ended');
  expect((await api('POST', '/v1/auth/logout')).body.message).toContain('not a session');
});

test('someone in several teams chooses one of their own', async () => {
  const boss = { email: 'boss@example.com' };
  expect(await signIn(boss, 'BOARD')).toMatchObject({ owner: 'board', role: 'admin' });
  const page = await begin(boss, { query: `team=${encodeURIComponent('<b>sales')}` });
  expect(page.text).toContain('not in the team <bdi>&lt;b&gt;sales');
  const choice = { ...page, next: listLinks(page)[0] };
  expect((await redeem(choice, { team: 'sales' })).status).toBe(403);
  expect((await redeem(choice)).body).toMatchObject({ owner: 'staff', role: 'viewer' });
});

test('a grant works once, in time, and only for the browser that began it', async () => {
  const [end, late] = [await begin(ANN), await begin(ANN)];
  expect((await redeem({ ...end, browser: late.browser })).status).toBe(400);
  expect((await redeem(end, { verifier: 'x'.repeat(43) })).status).toBe(400);
  expect(tally(await race(6, () => redeem(end)))).toEqual({ 201: 1, 400: 5 });
  await service.advance(901);
  expect((await redeem(late)).body.message).toContain('expired');
});

test("a callback is refused in another browser, and a code with another attempt's state", async () => {
  const [mine, theirs] = [await begin(ANN, { stopAt: CALLBACK }), await begin(ANN, { stopAt: CALLBACK })];
  expect((await mine.browser.follow(theirs.next)).text).toContain('did not begin in this browser');
  const mixed = new URL(mine.next);
  mixed.searchParams.set('code', new URL(theirs.next).searchParams.get('code'));
  expect((await mine.browser.follow(mixed.href)).status).toBe(400);
  expect((await redeem({ ...mine, ...(await mine.browser.follow(mine.next)) })).status).toBe(201);
});

test('tabs sign in side by side, and abandoned attempts do not pile up', async () => {
  const browser = new CookieBrowser();
  const tabs = [];
  for (let tab = 0; tab < 5; tab++) tabs.push(await begin(ANN, { browser, stopAt: CALLBACK }));
  expect(browser.jars['127.0.0.1'].size).toBe(3);
  for (const { next } of tabs.slice(2))
    expect((await redeem({ browser, ...(await browser.follow(next)) })).status).toBe(201);
  expect(browser.jars['127.0.0.1'].size).toBe(0);
});

test('an address in a verified domain needs no word from the provider, but is refused on a no', async () => {
  const person = { email: 'ola@okta.example', groups: ['Editors'], email_verified: undefined };
  expect((await signIn(person)).person).toBe(person.email);
  for (const changes of [{ email_verified: false }, ANN]) {
    expect(await begin({ ...person, ...changes })).toMatchObject({
      status: 403,
      text: expect.stringContaining('is verified'),
    });
  }
});

test('userinfo is asked only for what the ID token lacks', async () => {
  provider.forge = { ...ANN, email_verified: 'true', groups: ['Editors'] };
  expect(await signIn({ email: 'other@example.com' })).toMatchObject({ person: ANN.email, role: 'author' });
  expect(provider.paths).not.toContain('/me');
});

test.each([
  ['matches nothing', { email: 'eve@sub.example.com' }, 'eve@sub.example.com is in no team here'],
  ['has no address', { groups: ['Editors'] }, 'gave no email address'],
  ['cancels', undefined, 'You cancelled'],
])('someone who %s is told so and gets nothing', async (_, person, message) => {
  const before = await countKeys();
  const page = await begin(person, { query: 'return_to=/app/%23/keys' });
  expect([page.status, page.text]).toEqual([403, expect.stringContaining(message)]);
  expect(listLinks(page)).toContain('/app/#/keys');
  const next = `${service.url}/#grant=${new URL(page.url).searchParams.get('state')}&team=staff`;
  expect((await redeem({ ...page, next })).status).toBe(400);
  expect(await countKeys()).toBe(before);
});

test.each([
  ...[
    'https://evil.example/app/',
    '//evil.example',
    '/app/../x',
    '/app/#key=x',
    '/app/#/\\',
    '/app/#/#key=x',
    '/app/#/\r\nx',
  ].map((to) => `return_to=${encodeURIComponent(to)}`),
  ...['port=5000', `port=80&challenge=${'x'.repeat(43)}`, 'port=5000&port=5001'],
])('%s is refused with a page', async (query) => {
  const page = await begin(ANN, { query });
  expect([page.status, listLinks(page)]).toEqual([400, [`${service.url}/v1/auth/login?here=1`, '/app/']]);
});

test.each([
  ['fails', (response) => response.writeHead(502).end(), 'is not answering'],
  ['stalls', (response) => response.writeHead(200).write('{'), 'is not answering'],
  [
    'refuses the client secret',
    (response) => response.writeHead(400, { 'content-type': 'application/json' }).end('{"error":"invalid_client"}'),
    'does not accept',
  ],
])('a provider that %s gives a page, and keys go on working', async (_, answer, message) => {
  const session = await signIn(ANN);
  provider.fault = ({ url }, response) => url === '/token' && (answer(response), true);
  const page = await begin(ANN);
  expect([page.status, page.text]).toEqual([503, expect.stringContaining(message)]);
  expect((await api('GET', '/v1/me', session)).status).toBe(200);
});

test('no connection to the provider is kept, since it may be closed while an instance is frozen', async () => {
  const connections = new Set();
  provider.fault = ({ headers }) =>
    void (headers['user-agent']?.includes('openid-client') && connections.add(headers.connection));
  await signIn(ANN);
  expect([...connections]).toEqual(['close']);
});

test('the log has causes, and no key, token, secret or address', async () => {
  provider.forge = { nonce: 'another' };
  expect((await begin(ANN)).text).toContain('could not be verified');
  const readLog = () => service.logs.map(({ line }) => line).join('\n');
  await eventually(() => expect(readLog()).toContain('nonce'));
  expect(readLog()).not.toMatch(/sl_[\da-f]{16}|eyJ|client-secret~|ann@/);
});

test('the teams are among the known owners', async () => {
  const { owners } = (await api('GET', '/v1/owners')).body;
  expect(owners.filter((one) => one.single_sign_on).map(({ owner }) => owner)).toEqual(['board', 'staff']);
});
