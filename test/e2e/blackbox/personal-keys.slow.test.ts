import { expect, test } from '@jest/globals';
import { race, tally } from '../../support/client.js';
import { useSignOn } from '../../support/sign-on.js';

const { service, signIn } = useSignOn([
  { group: 'authors', owner: 'sales', role: 'author', createsPerHour: 4 },
  { group: 'viewers', owner: 'sales', role: 'viewer' },
  { group: 'admins', owner: 'it', role: 'admin' },
]);
const { api, issueKey } = service;
const DAY = 86_400;

const as = (group, name) => signIn({ email: `${name}@example.com`, groups: [group] });
const make = ({ key }, body = {}) => api('POST', '/v1/keys', { key, body });
const listIds = async ({ key }) => (await api('GET', '/v1/keys', { key })).body.keys.map(({ id }) => id).sort();
const shorten = async ({ key }) =>
  (await api('POST', '/v1/links', { key, body: { url: 'https://a.example/' } })).status;
const inSeconds = (seconds) => new Date(service.clock.now() + seconds * 1000).toISOString();

test("a key is as strong as its person by default, outlives the session, and changes links in the person's name", async () => {
  const session = await as('authors', 'ann');
  const { body: key } = await make(session, { name: 'boss@example.com' });
  expect(key).toMatchObject({ owner: 'sales', role: 'author', creates_per_hour: 4, expires_at: inSeconds(90 * DAY) });
  expect(key).toMatchObject({ person: 'ann@example.com', session: false });
  await service.advance(13 * 3600);
  const { id } = await service.create({}, key);
  expect((await api('GET', `/v1/links/${id}/history`)).body.history[0].actor).toBe('ann@example.com');
  expect((await make(await as('viewers', 'vic'))).body.role).toBe('viewer');
});

test.each([
  ['authors', { owner: 'it' }, 403, 'your own team'],
  ['authors', { role: 'admin' }, 403, 'cannot be admin'],
  ['viewers', { role: 'author' }, 403, 'cannot be author'],
  ['authors', { creates_per_hour: 5 }, 403, 'your own limit of 4'],
  ['authors', { expires_at: '2999-01-01' }, 400, 'at most 90 days'],
  ['authors', { expires_at: '2001-01-01' }, 400, 'in the past'],
])('%s cannot ask for %j', async (group, body, status, cause) => {
  expect(await make(await as(group, 'bob'), body)).toMatchObject({ status, text: expect.stringContaining(cause) });
});

test('the 90th day is cut short and not refused', async () => {
  const { body } = await make(await as('authors', 'bob'), { expires_at: inSeconds(90 * DAY).slice(0, 10) });
  expect(body.expires_at).toBe(inSeconds(90 * DAY));
});

test("sessions and keys share their person's rate, and a key's lower one is its own", async () => {
  const [first, second] = [await as('authors', 'cy'), await as('authors', 'cy')];
  const [slow, fast] = [(await make(first, { creates_per_hour: 1 })).body, (await make(first)).body];
  const statuses = [];
  for (const caller of [slow, slow, first, second, fast, first, second, fast]) statuses.push(await shorten(caller));
  expect(statuses).toEqual([201, 429, 201, 201, 201, 429, 429, 429]);
  expect(await shorten(await as('authors', 'colleague'))).toBe(201);
});

test('racing requests get ten keys, and one that is revoked or has expired makes room', async () => {
  const session = await as('authors', 'di');
  await make(session, { expires_at: inSeconds(60) });
  const made = await race(14, () => make(session));
  expect(tally(made)).toEqual({ 201: 9, 409: 5 });
  await api('DELETE', `/v1/keys/${made.find(({ status }) => status === 201).body.id}`, session);
  await service.advance(60);
  expect(tally(await race(3, () => make(session)))).toEqual({ 201: 2, 409: 1 });
});

test("people list and revoke only their own, and admins everyone's", async () => {
  const [eva, fay, admin] = [await as('viewers', 'eva'), await as('authors', 'fay'), await as('admins', 'gus')];
  const { body: key } = await make(eva);
  expect(await listIds(eva)).toEqual([eva.id, key.id].sort());
  expect(await listIds(admin)).toEqual(expect.arrayContaining([eva.id, key.id, fay.id]));
  expect((await api('DELETE', `/v1/keys/${key.id}`, fay)).status).toBe(404);
  expect((await api('DELETE', `/v1/keys/${key.id}`, eva)).status).toBe(204);
  await service.advance(10);
  expect((await api('GET', '/v1/me', key)).body.message).toContain('was revoked');
});

test("a signed-in admin issues teams' keys as any admin does, and no personal key makes another", async () => {
  const admin = await as('admins', 'hal');
  const { body: forTeam } = await make(admin, { owner: 'shop', name: 'Till' });
  expect(forTeam).toMatchObject({ owner: 'shop', role: 'author', expires_at: null, person: 'hal@example.com' });
  const { id } = await service.create({}, forTeam);
  expect((await api('GET', `/v1/links/${id}/history`)).body.history[0].actor).toBe('Till');

  const { body: own } = await make(admin, { role: 'admin' });
  expect(own).toMatchObject({ owner: 'it', expires_at: inSeconds(90 * DAY) });
  expect((await make(own, { owner: 'it', role: 'admin' })).status).toBe(403);
  const demoted = await as('authors', 'hal');
  expect((await api('DELETE', `/v1/keys/${forTeam.id}`, demoted)).status).toBe(404);
});

test("an admin's key needs an owner, and a key that it issues expires exactly on time", async () => {
  expect((await make({ key: service.adminKey })).body.message).toBe('"owner" is required.');
  const key = await issueKey({ owner: 'temp', expires_at: inSeconds(2) });
  await service.advance(1.999);
  expect((await api('GET', '/v1/me', key)).status).toBe(200);
  await service.advance(0.001);
  expect(await api('GET', '/v1/me', key)).toMatchObject({
    status: 401,
    text: expect.stringContaining('key expired at'),
  });
});
