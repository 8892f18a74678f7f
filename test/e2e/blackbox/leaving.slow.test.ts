// Someone who has left gets nothing more.
import { expect, test } from '@jest/globals';
import { useSignOn } from '../../support/sign-on.js';
import { listTitles, useWebhooks } from '../../support/webhooks.js';

const { service, signIn, begin, redeem } = useSignOn([
  { group: 'sales', owner: 'sales', role: 'author' },
  { group: 'admins', owner: 'it', role: 'admin' },
]);
const { api, create, issueKey } = service;
const { startReceiver, subscribe, settle } = useWebhooks(service);
const CREATED = ['link.created'];

const readStatus = async ({ key }) => (await api('GET', '/v1/me', { key })).status;
const makeKey = async ({ key }, body = {}) => (await api('POST', '/v1/keys', { key, body })).body;
const listIds = (things) => things.map(({ id }) => id).sort();

test('a webhook shows who made it and who set its URL, and revoking that key pauses it', async () => {
  const [maker, changer] = [await issueKey({ owner: 'shown', name: 'CRM' }), await issueKey({ owner: 'shown' })];
  const { path, read } = await subscribe(CREATED, { holder: maker });
  const receiver = await startReceiver();
  await api('PATCH', path, { key: changer.key, body: { url: receiver.url } });
  await api('PATCH', path, { key: maker.key, body: { url: receiver.url, events: [...CREATED, 'link.deleted'] } });
  await api('DELETE', `/v1/keys/${maker.id}`);
  expect(await read()).toMatchObject({
    ...{ status: 'active', created_by: maker.id, created_by_name: 'CRM' },
    ...{ url_set_by: changer.id, url_set_by_name: null },
  });
  await api('DELETE', `/v1/keys/${changer.id}`);
  expect(await read()).toMatchObject({ status: 'paused', pause_reason: 'revoked', paused_at: expect.any(String) });
});

test('such a pause holds back retries too, and only a new URL or a resume ends it', async () => {
  const { owner, keyId, as, path, receiver, read } = await subscribe(CREATED, { answer: 500 });
  await create({ title: 'before' }, as);
  await settle();
  await api('DELETE', `/v1/keys/${keyId}`);
  receiver.answer = 200;
  await create({ title: 'during', owner });
  expect((await api('POST', `${path}/test`)).body.succeeded).toBe(true);
  await api('PATCH', path, { body: { url: (await read()).url } });
  await settle(3600);
  expect([(await read()).status, listTitles(receiver)]).toEqual(['paused', []]);

  const ours = await startReceiver();
  await api('PATCH', path, { body: { url: ours.url } });
  await settle();
  expect([listTitles(ours), listTitles(receiver)]).toEqual([['before', 'during'], []]);
});

test('whoever resumes it answers for its URL from then on', async () => {
  const { owner, keyId, path, read } = await subscribe(CREATED);
  const second = await issueKey({ owner });
  await api('DELETE', `/v1/keys/${keyId}`);
  await api('POST', `${path}/resume`, second);
  await api('DELETE', `/v1/keys/${keyId}`);
  expect(await read()).toMatchObject({ status: 'active', created_by: keyId, url_set_by: second.id });
  await api('DELETE', `/v1/keys/${second.id}`);
  expect((await read()).status).toBe('paused');
});

test('keep_webhooks, signing out and expiry pause nothing', async () => {
  const kept = await subscribe(CREATED);
  await api('DELETE', `/v1/keys/${kept.keyId}?keep_webhooks=true`);
  const person = { email: 'stays@example.com', groups: ['sales'] };
  const [out, expired] = [
    await subscribe(CREATED, { holder: await signIn(person) }),
    await subscribe(CREATED, { holder: await signIn(person) }),
  ];
  await api('POST', '/v1/auth/logout', out.as);
  await service.advance(13 * 3600);
  for (const { read } of [kept, out, expired]) expect((await read()).status).toBe('active');
});

test('removing a person ends their keys, pauses their webhooks, and lists the keys that they issued', async () => {
  const person = { email: 'kim+it@example.com', groups: ['admins', 'sales'] };
  const old = await subscribe(CREATED, { holder: await signIn(person, 'sales') });
  // That session is no longer listed by now.
  await service.advance(2 * 86_400);
  const session = await signIn(person, 'it');
  const [personal, issued] = [await makeKey(session, { role: 'admin' }), await makeKey(session, { owner: 'shop' })];
  const [own, shops] = [
    await subscribe(CREATED, { holder: personal, owner: 'shop' }),
    await subscribe(CREATED, { holder: issued }),
  ];
  const colleague = await signIn({ email: 'lee@example.com', groups: ['sales'] });
  const halfway = await begin(person, { query: 'team=it' });

  const remove = () => api('DELETE', `/v1/people/${encodeURIComponent(' Kim+IT@Example.com')}`);
  const { body } = await remove();
  expect([body.ended_keys, body.paused_webhooks, body.issued_keys, body.unknown_webhooks].map(listIds)).toEqual(
    [[session, personal], [old.webhook, own.webhook], [issued], []].map(listIds),
  );
  expect(body).toMatchObject({ person: person.email, known: true });
  expect((await remove()).body).toEqual({ ...body, ended_keys: [] });

  await settle(10);
  const late = (await redeem(halfway)).body;
  const statuses = await Promise.all([session, personal, late, issued, colleague].map(readStatus));
  expect(statuses).toEqual([401, 401, 401, 200, 200]);
  for (const owner of ['sales', 'shop']) await create({ owner, title: 'New' });
  await settle();
  expect([old, own, shops].map(({ receiver }) => listTitles(receiver))).toEqual([[], [], ['New']]);
});

test("a person's shares outlast their sessions, and end when the person is removed", async () => {
  const person = { email: 'max@example.com', groups: ['sales'] };
  const session = await signIn(person);
  const { id: link } = await create({}, session);
  const share = async (caller) => (await api('POST', '/v1/shares', { ...caller, body: { link } })).body;
  const shares = [await share(session), await share(await makeKey(session, {})), await share({})];
  const openAll = () =>
    Promise.all(shares.map(async ({ key }) => (await api('GET', '/v1/shared-report', { key })).status));
  await api('POST', '/v1/auth/logout', { key: session.key });
  await service.advance(2 * 86_400);
  expect(await openAll()).toEqual([200, 200, 200]);
  const { body } = await api('DELETE', `/v1/people/${person.email}`);
  expect(listIds(body.ended_shares)).toEqual(listIds(shares.slice(0, 2)));
  expect(await openAll()).toEqual([401, 401, 200]);
});

test('an address that nobody has is reported as unknown, and other text is refused', async () => {
  expect((await api('DELETE', '/v1/people/nobody%40example.com')).body).toMatchObject({ known: false, ended_keys: [] });
  expect((await api('DELETE', '/v1/people/nobody%40example.com')).body.known).toBe(false);
  expect((await api('DELETE', '/v1/people/kim')).status).toBe(400);
});

test("a person's next sign-in brings their new groups to the keys that they have", async () => {
  const email = 'moved@example.com';
  const key = await makeKey(await signIn({ email, groups: ['sales'] }));
  expect(await readStatus(key)).toBe(200);
  expect((await begin({ email, groups: [] })).status).toBe(403);
  await service.advance(10);
  expect(await api('GET', '/v1/me', key)).toMatchObject({ status: 401, text: expect.stringContaining('no longer') });
  expect((await api('GET', '/v1/keys')).body.keys.find(({ id }) => id === key.id).suspended).toBe(true);
});
