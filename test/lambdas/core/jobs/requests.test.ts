import { afterEach, beforeAll, expect, jest, test } from '@jest/globals';
import { DAY_MS } from '../../../../lambdas/contract/time.js';
import { useApi } from '../../../support/api.js';
import { race } from '../../../support/client.js';
import { jobServices, listCodes, listOutcomes, MOVE } from './fixture.js';

const apis = useApi();
afterEach(() => jest.restoreAllMocks());

const ALL = { all: true };
const EDIT = { action: 'edit', filter: ALL, change: MOVE };

let refusing;
beforeAll(async () => {
  refusing = await jobServices(apis);
  await refusing.call('PUT', '/v1/blocklist/bad.example', {}, refusing.adminKey);
});

test.each([
  [{ filter: {} }, ['filter']],
  [{ filter: { q: ' ' } }, ['filter']],
  [{ filter: { owner: '*' } }, ['filter']],
  [{ filter: { include_deleted: true } }, ['filter']],
  [{ filter: { tag: '' } }, ['filter', 'tag']],
  [{ filter: { tag: '\u200b' } }, ['filter', 'tag']],
  [{ filter: { tags: 'x' } }, ['filter', 'tags']],
  [{ filter: { domain: 'other.example' } }, ['filter', 'domain']],
  [{ filter: undefined }, ['filter']],
  [{ links: ['a'] }, ['filter']],
  [{ filter: undefined, links: [] }, ['links']],
  [{ filter: undefined, links: [7] }, ['links', 0]],
  [{ filter: undefined, links: listCodes(1001) }, ['links']],
  [{ filter: undefined, change: undefined, links: ['a'] }, ['change']],
  [{ filter: undefined, change: undefined, links: Array(2).fill({ id: 'a', change: {} }) }, ['links', 1, 'id']],
  [{ action: 'delete' }, ['change']],
  [{ action: 'undo' }, ['action']],
  [{ change: undefined }, ['change']],
  [{ change: { add_tags: [] } }, ['change']],
  [{ change: { replace: { from: '', to: 'x' } } }, ['change', 'replace', 'from']],
  [{ change: { replace: { from: 'x', to: 'x' } } }, ['change', 'replace', 'to']],
  [{ change: { external_id: 'x' } }, ['change', 'external_id']],
  [{ change: { url: 'javascript:alert(1)' } }, ['change', 'url']],
  [{ change: { expired_url: 'https://bad.example/' } }, ['change', 'expired_url']],
  [{ change: { expires_at: '2020-01-01' } }, ['change', 'expires_at']],
  [{ change: { expires_at: '2090-01-01', starts_at: '2091-01-01' } }, ['change', 'starts_at']],
  [{ change: { expire_now: true, starts_at: '2091-01-01' } }, ['change', 'starts_at']],
  [{ change: { expire_now: true, expires_at: null } }, ['change', 'expire_now']],
  [{ change: { add_tags: ['a'], remove_tags: ['A'] } }, ['change', 'add_tags']],
])('request %# is a 400 about its field, and nothing starts', async (fields, path) => {
  const { call, jobQueue, adminKey } = refusing;
  const { status, body } = await call('POST', '/v1/jobs', { ...EDIT, ...fields }, adminKey);
  expect([status, body.issues[0].path, jobQueue.messages]).toEqual([400, path, []]);
  expect((await call('GET', '/v1/jobs?owner=*', undefined, adminKey)).body.jobs).toEqual([]);
});

test("a viewer starts none, and no author sees, cancels or undoes another owner's job", async () => {
  const { put, run, call, issueKey, read, adminKey } = await jobServices(apis);
  await put('a');
  const job = await run(EDIT);
  const [viewer, bob] = [await issueKey({ owner: 'ann', role: 'viewer' }), await issueKey({ owner: 'bob' })];
  const path = `/v1/jobs/${job.id}`;
  const requests = [
    ['GET', path],
    ['GET', `${path}/results`],
    ['GET', '/v1/jobs?owner=ann'],
    ['POST', `${path}/cancel`],
    ['POST', `${path}/undo`],
    ['POST', `${path}/links`, { offset: 1, links: ['a'] }],
    ['POST', '/v1/jobs', { ...EDIT, filter: { owner: 'ann' }, dry_run: true }],
    ['POST', '/v1/jobs', { ...EDIT, change: { owner: 'ann' } }],
  ];
  const tryAll = ({ key }) =>
    Promise.all(requests.map(async ([method, to, body]) => (await call(method, to, body, key)).status));
  expect(await tryAll(viewer)).toEqual([200, 200, 200, 403, 403, 403, 403, 403]);
  expect(await tryAll(bob)).toEqual([404, 404, 403, 404, 404, 404, 403, 403]);
  expect((await call('GET', '/v1/jobs', undefined, bob.key)).body.jobs).toEqual([]);
  expect((await call('GET', path, undefined, viewer.key)).body.can_undo).toBe(false);
  expect((await call('GET', path, undefined, adminKey)).body.can_undo).toBe(true);

  const named = await run({ action: 'delete', links: ['a'] }, bob.key);
  expect([listOutcomes(named), named.selection.owners]).toEqual([{ a: 'link_not_found' }, []]);
  expect((await read('a')).version).toBe(2);
});

test("an admin's job on other owners' links is hidden from the authors of the admin's own team", async () => {
  const { put, run, call, issueKey } = await jobServices(apis);
  await put('theirs', { owner: 'bob' });
  const { key } = await issueKey({ owner: 'ann', role: 'admin' });
  const own = await run(EDIT, key);
  const wide = await run({ ...EDIT, filter: { owner: '*', all: true } }, key);
  expect([wide.changed, (await call('GET', `/v1/jobs/${wide.id}/results`)).status]).toEqual([1, 404]);
  expect((await call('GET', '/v1/jobs')).body.jobs.map(({ id }) => id)).toEqual([own.id]);
});

test('racing repeats start one job, and another request with the key is refused', async () => {
  const { put, call, ann, finish } = await jobServices(apis);
  await put('a');
  const send = (body) => call('POST', '/v1/jobs', body, ann.key, { 'idempotency-key': 'once' });
  const body = { action: 'edit', links: ['a'], change: { replace: { from: '/a', to: '/aa' } } };
  const answers = await race(5, () => send(body));
  expect(new Set(answers.map(({ status, body }) => `${status} ${body.id}`)).size).toBe(1);
  expect(await finish(answers[0].body)).toMatchObject({ status: 'done', matched: 1, changed: 1 });
  expect([(await send(EDIT)).status, (await call('GET', '/v1/jobs')).body.jobs.length]).toEqual([422, 1]);
});

test('an owner has ten unfinished jobs at most, however the requests race', async () => {
  const { call, jobQueue, start, adminKey } = await jobServices(apis);
  jobQueue.pause();
  const answers = await race(13, () => call('POST', '/v1/jobs', EDIT));
  expect(answers.map(({ body }) => body.error ?? body.status).sort()).toEqual([
    ...Array(10).fill('queued'),
    ...Array(3).fill('too_many_jobs'),
  ]);
  await start(EDIT, adminKey);
  const { id } = answers.find(({ status }) => status === 202).body;
  expect((await call('POST', `/v1/jobs/${id}/undo`)).body.error).toBe('job_conflict');
  expect((await call('POST', `/v1/jobs/${id}/cancel`)).body.status).toBe('cancelled');
  await start(EDIT);
});

test('the list is newest first, pages, can leave out dry runs, and forgets a job after 30 days', async () => {
  const { call, run } = await jobServices(apis);
  const jobs = [await run(EDIT), await run({ ...EDIT, dry_run: true }), await run(EDIT)];
  const list = async (query) => (await call('GET', `/v1/jobs?${query}`)).body;
  const first = await list('dry_run=false&limit=1');
  const second = await list(`dry_run=false&limit=1&cursor=${first.next_cursor}`);
  expect([...first.jobs, ...second.jobs].map(({ id }) => id)).toEqual([jobs[2].id, jobs[0].id]);
  expect([second.next_cursor, (await list('')).jobs.length]).toEqual([null, 3]);

  jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 30 * DAY_MS);
  expect([(await list('')).jobs, (await call('POST', `/v1/jobs/${jobs[0].id}/undo`)).status]).toEqual([[], 404]);
});
