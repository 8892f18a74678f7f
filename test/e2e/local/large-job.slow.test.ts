import { expect, test } from '@jest/globals';
import { PURGE_DELAY_SECONDS } from '../../../lambdas/contract/lifetimes.js';
import { eventually } from '../../support/client.js';
import { startWatchedService, useService } from '../../support/service.js';
import { awaitJob, createMany, runJob, startJob } from '../../support/stack-jobs.js';

/** Holds the large job back once it has written `allowed` links, so that the test sees it at known points. */
const brake = {
  written: new Set(),
  allowed: 100,
  async intercept({ caller, input: { TableName, Item } }) {
    if (caller !== 'jobs' || TableName !== 'links' || Item?.owner.S !== 'large') return;
    brake.written.add(Item.code.S);
    const place = [...brake.written].indexOf(Item.code.S);
    await eventually(() => expect(place).toBeLessThan(brake.allowed), { interval: 10 });
  },
  async runTo(allowed) {
    brake.allowed = allowed;
    await eventually(() => expect(brake.written.size).toBeGreaterThan(allowed));
  },
};

// With copies that last an hour, only a purge can change what visitors get.
const env = { SHORTLINK_EDGE_CACHE_SECONDS: '3600' };
const service = useService({ env, manualClock: true, intercept: brake.intercept }, startWatchedService);

const listPurged = () =>
  service.calls.flatMap(({ input }) => input.paths ?? []).map((path) => path.replace(/^#.*/, 'tag'));

/** `service.advance` would wait for the job too. */
async function awaitPurges(purged) {
  service.clock.advance(PURGE_DELAY_SECONDS * 1000);
  await eventually(() => expect(listPurged()).toEqual(purged));
}

test("a large job holds up no takedown and no other owner's job, and costs one purge a minute", async () => {
  const codes = await createMany(service, 400, (index) => ({ url: `https://old.example/${index}`, owner: 'large' }));
  const small = await service.issueKey({ owner: 'small' });
  const [harmful, other] = [await service.create({}, small), await service.create({}, small)];
  // To the start of a minute.
  await service.advance(60 - (service.clock.now() % 60_000) / 1000);
  const change = { replace: { from: 'old.example', to: 'new.example' } };
  const large = await startJob(service, { action: 'edit', filter: { owner: 'large' }, change });
  await brake.runTo(100);
  await awaitPurges(['/*']);

  // This minute's wildcard is spent, and more of the job's purges are ahead of the takedown's in the queue.
  const last = codes.find((code) => !brake.written.has(code));
  for (const code of [last, harmful.code]) await eventually(() => expectCached(code));
  await brake.runTo(300);
  await service.api('PUT', `/v1/links/${harmful.id}/moderation`, { body: { state: 'blocked', reason: 'Phishing' } });
  await awaitPurges(['/*', 'tag']);
  await eventually(async () => expect((await service.visit(`/${harmful.code}`)).status).toBe(410));

  const smallJob = await runJob(
    service,
    { action: 'edit', links: [other.id], change: { title: 'Small' } },
    { key: small.key },
  );
  expect(smallJob).toMatchObject({ status: 'done', changed: 1 });

  brake.allowed = Infinity;
  expect(await awaitJob(service, large)).toMatchObject({ status: 'done', changed: 400 });
  await service.advance(60);
  expect((await service.visit(`/${last}`)).headers.location).toMatch('new.example');
  await service.advance(600);
  expect(listPurged()).toEqual(['/*', 'tag', '/*']);
  expect(service.calls.filter(({ caller, input }) => caller === 'jobs' && input.TableName === 'clicks')).toEqual([]);
});

async function expectCached(code) {
  expect((await service.visit(`/${code}`)).headers['x-cache']).toBe('Hit from cloudfront');
}
