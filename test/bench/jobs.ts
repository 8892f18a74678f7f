import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { eventually } from '../support/client.js';
import { removeFolder, scratchFolder } from '../support/folders.js';
import { copyProxiedBuild } from '../support/proxied-serve.js';
import { startServeProcess } from '../support/serve-process.js';
import { awaitJob, createMany, runJob, startJob } from '../support/stack-jobs.js';
import { verdict, whole } from './measure.js';

const HOUR_MS = 3_600_000;

/** With copies that last an hour, only a purge can bring a takedown to visitors. */
const ENV = { SHORTLINK_EDGE_CACHE_SECONDS: '3600' };

/** After every tenth step, notes the heap that the worker's thread still holds once its garbage is collected. */
const weighing = (file) => `async (handler) => {
  const [fs, v8, vm] = await Promise.all([import('node:fs'), import('node:v8'), import('node:vm')]);
  v8.setFlagsFromString('--expose-gc');
  const collect = vm.runInNewContext('gc');
  let steps = 0;
  return (event, context) => handler(event, context).finally(() => {
    if (++steps % 10 > 0) return;
    collect();
    fs.appendFileSync(${JSON.stringify(file)}, v8.getHeapStatistics().used_heap_size + '\\n');
  });
}`;

/** The calls of the worker and of the purge function, and the paths that they purge. */
function countCalls() {
  const counts = { calls: 0, byKind: {}, clickReads: 0, wildcards: 0, tags: 0 };
  function intercept({ action, input }) {
    const table = input.TableName ?? Object.keys(input.RequestItems ?? {})[0];
    const kind = [action, table].filter(Boolean).join(' ');
    counts.calls++;
    counts.byKind[kind] = (counts.byKind[kind] ?? 0) + 1;
    if (table === 'clicks') counts.clickReads++;
    for (const purged of input.paths ?? []) counts[purged === '/*' ? 'wildcards' : 'tags']++;
  }
  return { counts, intercept };
}

async function time(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** The seconds that another owner's job, and then a takedown, take. */
async function timeOthers(service) {
  const { key } = await service.issueKey({ owner: 'small' });
  const { id, code } = await service.create({}, { key });
  const smallJob = await time(() => runJob(service, { action: 'edit', links: [id], change: { title: 'a' } }, { key }));
  const visit = () => service.visit(`/${code}`, { method: 'HEAD' });
  await eventually(async () => assert.match((await visit()).headers['x-cache'], /^Hit/));
  const takedown = await time(async () => {
    await service.api('PUT', `/v1/links/${id}/moderation`, { body: { state: 'blocked', reason: 'Benchmark' } });
    await eventually(async () => assert.equal((await visit()).status, 410), { timeout: HOUR_MS });
  });
  return { smallJob, takedown };
}

async function replaceAll(service, links) {
  await createMany(service, links, (index) => ({ url: `https://old.example/${index}/${'x'.repeat(70)}` }));
  const change = { replace: { from: 'old.example', to: 'new.example' } };
  const started = await startJob(service, { action: 'edit', filter: { all: true }, change });
  await awaitJob(service, started, { holds: ({ changed }) => changed > links / 3, timeout: HOUR_MS });
  const others = await timeOthers(service);
  const job = await awaitJob(service, started, { timeout: HOUR_MS });
  assert.deepEqual([job.status, job.changed], ['done', links]);
  return { ...others, seconds: (Date.parse(job.finished_at) - Date.parse(job.created_at)) / 1000 };
}

async function measure(links) {
  const root = await scratchFolder();
  const heapFile = path.join(root, 'heap');
  const { counts, intercept } = countCalls();
  const closeProxies = await copyProxiedBuild(root, { jobs: weighing(heapFile), purge: '(same) => same' }, intercept);
  const service = await startServeProcess({ root, env: ENV });
  try {
    const times = await replaceAll(service, links);
    const megabytes = Math.max(...readFileSync(heapFile, 'utf8').split('\n').map(Number)) / 2 ** 20;
    return { ...times, ...counts, links, megabytes, callsEach: counts.calls / links };
  } finally {
    await service.stop();
    await closeProxies();
    await removeFolder(root);
  }
}

function* report({ links, seconds, callsEach, byKind, megabytes, clickReads, smallJob, takedown, wildcards, tags }) {
  yield `${whole(links)} links in ${whole(seconds)} s: ${callsEach.toFixed(3)} calls for each, ${megabytes.toFixed(1)} MB of heap`;
  yield `  ${Object.entries(byKind)
    .map(([kind, count]) => `${kind} ${whole(count)}`)
    .join(', ')}`;
  yield `  ${clickReads} reads of the clicks table ${verdict('0', clickReads === 0)}`;
  yield `  meanwhile, a small job took ${smallJob.toFixed(1)} s, and a takedown ${takedown.toFixed(1)} s ${verdict('15 s', takedown <= 15)}`;
  const isWithinBill = wildcards <= Math.ceil(seconds / 60) + 1 && tags <= 1;
  yield `  ${wildcards} wildcards and ${tags} tags were purged ${verdict("one a minute, and the takedown's tag", isWithinBill)}`;
}

export async function* jobs() {
  const small = await measure(10_000);
  yield* report(small);
  const large = await measure(100_000);
  yield* report(large);
  const [calls, heap] = ['callsEach', 'megabytes'].map((name) => large[name] / small[name]);
  yield `${calls.toFixed(2)} times the calls for each link, and ${heap.toFixed(2)} times the heap ${verdict('1.1', Math.max(calls, heap) <= 1.1)}`;
}
