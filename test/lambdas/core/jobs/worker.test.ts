import { afterEach, expect, jest, test } from '@jest/globals';
import { useApi } from '../../../support/api.js';
import { eventually } from '../../../support/client.js';
import { beforeNext, FAULTS, watch } from '../../../support/faults.js';
import { jobServices, listCodes, listOutcomes, OLD } from './fixture.js';

const apis = useApi();
afterEach(() => jest.restoreAllMocks());

/** Made twice, this change would show. */
const GROW = { filter: { all: true }, change: { replace: { from: 'example/', to: 'example/x' } } };

/** A job that is queued, and whose first message is in the test's hands. */
async function queueJob(count, body = GROW, options = {}) {
  const services = await jobServices(apis, options);
  const codes = listCodes(count);
  await Promise.all(codes.map((code) => services.put(code)));
  services.jobQueue.pause();
  const job = await services.start(body);
  const countChanged = async () =>
    (await Promise.all(codes.map(services.read))).filter(({ version }) => version > 1).length;
  return { ...services, codes, job, countChanged, message: services.jobQueue.messages.pop() };
}

test.each(FAULTS)('each link is changed once and purged, whichever write has the fault "%s"', async (fault) => {
  for (let write = 1, struck = true; struck; write++) {
    const { jobQueue, message, job, finish, tables, read, queued } = await queueJob(1);
    const watcher = watch(tables.client);
    watcher.fail(write, fault);
    await jobQueue.deliver(message);
    expect(await finish(job)).toMatchObject({ status: 'done', matched: 1, changed: 1, unchanged: 0, failed: 0 });
    expect(await read('c0')).toMatchObject({ url: `${OLD}xc0`, version: 2 });
    expect(queued.purges.flatMap(({ codes }) => codes)).toContain('c0');
    struck = watcher.struck;
    if (write <= 8) expect(struck).toBe(true);
  }
});

test.each([
  ['takes its lease', ({ worker }) => [worker.jobs.control, 'update']],
  ['stores a page', ({ worker }) => [worker.jobs, 'putPage']],
  ['saves a step', ({ worker }) => [worker.jobs.control, 'setAttributes']],
])('a job does not back off after three failures as it %s', async (_, pick) => {
  const services = await queueJob(1);
  const { jobQueue, message, job, worker } = services;
  jobQueue.messages.length = 0;
  const write = jest.spyOn(...pick(services));
  for (let failures = 0; failures < 3; failures++) write.mockRejectedValueOnce(new Error('Try again.'));
  await jobQueue.deliver(message);
  await jobQueue.drain(0);
  expect(write.mock.calls.length).toBeGreaterThan(3);
  expect([(await worker.jobs.get(job.id)).counts.changed, jobQueue.messages]).toEqual([1, []]);
});

test('a page whose step could not be saved is counted once', async () => {
  const { jobQueue, message, job, finish, worker, read } = await queueJob(1);
  jobQueue.messages.length = 0;
  const { control } = worker.jobs;
  const save = control.setAttributes.bind(control);
  const failing = jest
    .spyOn(control, 'setAttributes')
    .mockImplementation((key, values, when) =>
      values.handled ? Promise.reject(new Error('No table.')) : save(key, values, when),
    );
  await jobQueue.deliver(message);
  await jobQueue.drain(0);
  expect([(await read('c0')).version, jobQueue.messages]).toMatchObject([2, [{ failures: 1 }]]);
  failing.mockRestore();
  expect(await finish(job)).toMatchObject({ status: 'done', matched: 1, changed: 1, unchanged: 0 });
  expect((await read('c0')).version).toBe(2);
});

test('a message that is delivered many times at once changes each link once, and its copies die out', async () => {
  const { jobQueue, message, job, finish, codes, read, queued, worker } = await queueJob(130);
  const readTotals = jest.spyOn(worker.stats, 'readTotals');
  await Promise.all([1, 2, 3].map(() => jobQueue.deliver(message)));
  const done = await finish(job);
  await jobQueue.deliver(message);
  await jobQueue.drain(30);
  expect(done).toMatchObject({ status: 'done', matched: 130, changed: 130 });
  expect(done.results.map(({ id }) => id).sort()).toEqual(codes.toSorted());
  expect(new Set(await Promise.all(codes.map(async (code) => (await read(code)).version)))).toEqual(new Set([2]));
  expect([jobQueue.messages, readTotals.mock.calls]).toEqual([[], []]);
  expect(queued.purges.map(({ codes, bulk, takedown }) => [codes.length, bulk, takedown])).toEqual([
    [100, true, false],
    [30, true, false],
  ]);
});

test('one message waits for a step that crashed, however often each is delivered, and then it goes on', async () => {
  const { jobQueue, message, job, finish, worker } = await queueJob(1);
  jobQueue.messages.length = 0;
  await worker.jobs.update(job.id, { holder: 'crashed', held_until: Date.now() + 600_000 });
  const delays = [];
  let waiting = [message];
  for (let round = 0; round < 4; round++) {
    for (const copy of [...waiting, ...waiting, message]) await jobQueue.deliver(copy);
    waiting = jobQueue.messages.splice(0);
    delays.push(waiting.map(({ delay }) => delay));
  }
  expect(delays).toEqual([[2], [4], [8], [16]]);

  await worker.jobs.update(job.id, { held_until: Date.now() - 1 });
  await jobQueue.deliver(waiting[0]);
  expect(await finish(job)).toMatchObject({ status: 'done', changed: 1 });
});

test('an edit between its read and its write is kept, and a link that stopped matching is left alone', async () => {
  const body = { filter: { q: 'old.example' }, change: { add_tags: ['job'] } };
  const { jobQueue, message, job, finish, worker, call, read, adminKey } = await queueJob(3, body);
  beforeNext(worker.jobs, 'getPage', () => call('PATCH', '/v1/links/c1', { url: 'https://other.example/' }));
  const getMany = worker.links.getMany.bind(worker.links);
  jest.spyOn(worker.links, 'getMany').mockImplementationOnce(async (ids) => {
    const stale = await getMany(ids);
    await call('PATCH', '/v1/links/c0', { tags: ['theirs'] });
    await call('PATCH', '/v1/links/c2', { owner: 'bob' }, adminKey);
    return stale;
  });
  await jobQueue.deliver(message);
  const done = await finish(job);
  expect([listOutcomes(done), done.unmatched]).toEqual([{ c0: 'changed', c1: 'unchanged', c2: 'unchanged' }, 2]);
  expect([(await read('c0')).tags, (await read('c2')).tags]).toEqual([['theirs', 'job'], undefined]);
});

/** The links are written, but the step fails before it can purge them or store their results. */
async function cutOff({ jobQueue, message, worker }) {
  const afterWrite = jest.spyOn(worker.links, 'afterWrite').mockRejectedValue(new Error('No queue.'));
  await jobQueue.deliver(message);
  await jobQueue.drain(0);
  afterWrite.mockRestore();
}

test('a change is recognised and purged, although someone has edited the link since', async () => {
  const services = await queueJob(1);
  await cutOff(services);
  await services.call('PATCH', '/v1/links/c0', { title: 'Theirs' });
  const { results } = await services.finish(services.job);
  expect(results).toMatchObject([{ outcome: 'changed', changes: { url: { from: `${OLD}c0`, to: `${OLD}xc0` } } }]);
  expect([(await services.read('c0')).url, services.queued.purges.length]).toEqual([`${OLD}xc0`, 1]);
});

test.each([
  ['is cancelled', 'cancelled', ({ call, job }) => call('POST', `/v1/jobs/${job.id}/cancel`)],
  ['loses its key', 'failed', ({ call, ann, adminKey }) => call('DELETE', `/v1/keys/${ann.id}`, undefined, adminKey)],
])('a job that %s counts what a failed step had changed, and can be undone', async (_, status, stop) => {
  const services = await queueJob(101);
  const { job, finish, undo, adminKey, countChanged, jobQueue, worker } = services;
  await cutOff(services);
  jobQueue.pause();
  const stopping = stop(services);
  if (status === 'cancelled') await eventually(async () => expect((await worker.jobs.get(job.id)).stop).toBeDefined());
  else await stopping;
  const stopped = await finish(job, adminKey);
  await stopping;
  expect(stopped).toMatchObject({ status, matched: 101, changed: 100, can_undo: true });
  expect([stopped.results.length, await countChanged()]).toEqual([100, 100]);
  expect(await undo(job, {}, adminKey)).toMatchObject({ status: 'done', matched: 100, changed: 100 });
});

test('a job of the first admin key stops when that key is replaced', async () => {
  let secret = 'first-admin-key';
  const { put, start, finish, jobQueue, adminKey } = await jobServices(apis, { firstAdminKey: async () => secret });
  await put('a');
  jobQueue.pause();
  const job = await start({ ...GROW, filter: { owner: 'ann' } }, adminKey);
  secret = 'another';
  expect(await finish(job, secret)).toMatchObject({ status: 'failed', changed: 0, error: { error: 'unauthorized' } });
});

test('a job whose steps keep failing ends as failed', async () => {
  const { jobQueue, message, job, finish, worker } = await queueJob(1);
  jobQueue.messages.length = 0;
  jest.spyOn(worker.listing, 'page').mockRejectedValue(new Error('No table.'));
  await jobQueue.deliver(message);
  await jobQueue.drain(300);
  expect(await finish(job)).toMatchObject({ status: 'failed', error: { error: 'unavailable' } });
});

test('a job runs although its request could not queue it, or its message was lost', async () => {
  const { jobQueue, job, finish, call } = await queueJob(1);
  expect(jobQueue.messages).toMatchObject([{ id: job.id, delay: 30 }]);
  jobQueue.messages.length = 0;
  expect((await finish(job)).status).toBe('queued');
  jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 21 * 60_000);
  await call('GET', `/v1/jobs/${job.id}`);
  expect(await finish(job)).toMatchObject({ status: 'done', changed: 1 });
});
