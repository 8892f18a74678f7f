import { expect, jest, test } from '@jest/globals';
import pMap from 'p-map';
import { seededRandom } from '../../../lib/tools/capacity/random.js';
import { tally } from '../../support/client.js';
import { copyProxiedBuild } from '../../support/proxied-serve.js';
import { useScratch } from '../../support/scratch.js';
import { useServeProcesses } from '../../support/serve-processes.js';
import { awaitJob, createMany, listAll, startJob } from '../../support/stack-jobs.js';

/** A multiple of 100. */
const LINKS = Number(process.env.JOB_LINKS ?? 600);
/** Failed steps back off, and some wait for a lease or a hidden message, so the time grows with the links. */
const timeout = 600_000 + 100 * LINKS;
jest.setTimeout(timeout);
const WRITES = ['PutItem', 'UpdateItem', 'SendMessage', 'SendMessageBatch'];

const start = useServeProcesses();
const newPath = useScratch();

/** Every third message is delivered twice at once, and each is followed by a late copy of the one before. */
const REDELIVERING = `(handler) => {
  let [count, previous] = [0, undefined];
  return async (event, context) => {
    const repeat = (copy) => copy && handler(copy, context).catch(() => undefined);
    const [own] = await Promise.allSettled([handler(event, context), repeat(count++ % 3 === 0 && event)]);
    await repeat(previous);
    previous = event;
    if (own.status === 'rejected') throw own.reason;
    return own.value;
  };
}`;

/** Fails a third of the writes, by a seeded choice. Half of those take effect, and only their answer is lost. */
function spoilWrites() {
  const random = seededRandom(24);
  const faults = { refused: 0, lost: 0, passed: 0 };
  function intercept({ action }) {
    if (!WRITES.includes(action)) return undefined;
    const fault = ['refused', 'lost'][Math.floor(random() * 6)] ?? 'passed';
    faults[fault]++;
    return { refused: { status: 500, type: 'InternalFailure' }, lost: 'lose-answer' }[fault];
  }
  return { faults, intercept };
}

test('a job changes each link once, through kill -9, redelivered messages and a third of its writes failing', async () => {
  const { faults, intercept } = spoilWrites();
  const root = newPath();
  const closeProxies = await copyProxiedBuild(root, { jobs: REDELIVERING }, intercept);
  try {
    let service = await start({ root });
    // One link in fifty needs no change. The others would show a second replacement, since `to` contains `from`.
    const toUrl = (index) => `https://example.com/${index % 50 ? 'old' : 'other'}/${index}`;
    const codes = await createMany(service, LINKS, (index) => ({ url: toUrl(index) }));
    const change = { replace: { from: '/old/', to: '/old/new/' } };
    const started = await startJob(service, { action: 'edit', filter: { all: true }, change });

    const midway = await awaitJob(service, started, { holds: (job) => job.changed > LINKS / 4, timeout });
    await service.stop('SIGKILL');
    expect(midway.status).toBe('running');
    service = await start({ root });

    const [changed, unchanged] = [LINKS - LINKS / 50, LINKS / 50];
    const job = await awaitJob(service, started, { timeout });
    expect(job).toMatchObject({ status: 'done', matched: LINKS, changed, unchanged, failed: 0, conflicts: 0 });
    expect(faults.refused + faults.lost).toBeGreaterThan(0.4 * faults.passed);

    const results = await listAll(service, `/v1/jobs/${job.id}/results?limit=100`, 'results');
    const links = await listAll(service, '/v1/links?limit=100', 'links');
    const byId = (items) => new Map(items.map((item) => [item.id, item]));
    const [resultOf, linkOf] = [byId(results), byId(links)];
    expect(results).toHaveLength(LINKS);
    const describe = (code) => {
      const [{ url, version }, { outcome, changes }] = [linkOf.get(code), resultOf.get(code)];
      return { url, version, outcome, changes };
    };
    for (const [index, code] of codes.entries()) {
      const [from, to] = [toUrl(index), toUrl(index).replace('/old/', '/old/new/')];
      expect(describe(code)).toEqual(
        from === to
          ? { url: from, version: 1, outcome: 'unchanged', changes: {} }
          : { url: to, version: 2, outcome: 'changed', changes: { url: { from, to } } },
      );
    }

    const readJobIds = async (code) => {
      const { history } = (await service.api('GET', `/v1/links/${code}/history`)).body;
      return { status: history.map(({ job_id }) => job_id).join() };
    };
    const sample = codes.filter((_, index) => index % 50 === 1);
    expect(tally(await pMap(sample, readJobIds, { concurrency: 8 }))).toEqual({ [`${job.id},`]: sample.length });
  } finally {
    await closeProxies();
  }
});
