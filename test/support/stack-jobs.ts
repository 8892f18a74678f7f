// Jobs on a running stack, whose worker takes its own time. `options` are those of `api`.
import { randomUUID } from 'node:crypto';
import pMap from 'p-map';
import { eventually } from './client.js';

export async function startJob({ api }, body, options, path = '/v1/jobs') {
  const response = await api('POST', path, { body, headers: { 'idempotency-key': randomUUID() }, ...options });
  if (response.status !== 202) throw new Error(`POST ${path} answered ${response.status}: ${response.text}`);
  return response.body;
}

/** The job once it has finished, or once `holds` for it. */
export function awaitJob({ api }, { id }, { holds = (job) => job.finished_at, timeout, ...options } = {}) {
  async function check() {
    const { body: job } = await api('GET', `/v1/jobs/${id}`, options);
    if (!holds(job)) throw new Error(`The job is still ${JSON.stringify(job)}`);
    return job;
  }
  return eventually(check, { timeout });
}

export const runJob = async (service, body, options) =>
  awaitJob(service, await startJob(service, body, options), options);

export const undoJob = async (service, { id }, options) =>
  awaitJob(service, await startJob(service, {}, options, `/v1/jobs/${id}/undo`), options);

/** The `field` of every page of `path`, which must have a query. */
export async function listAll({ api }, path, field, options) {
  const items = [];
  for (let cursor = ''; cursor !== null;) {
    const { body } = await api('GET', `${path}&cursor=${encodeURIComponent(cursor)}`, options);
    items.push(...body[field]);
    cursor = body.next_cursor;
  }
  return items;
}

/** Creates `count` links, in hundreds, and gives their codes. `describe(index)` gives a link's fields. */
export async function createMany({ api }, count, describe = () => ({ url: 'https://example.com/' })) {
  async function createHundred(_, hundred) {
    const links = Array.from({ length: 100 }, (_, index) => describe(100 * hundred + index));
    return (await api('POST', '/v1/links/batch', { body: { links } })).body.results.map(({ link }) => link.code);
  }
  return (await pMap(Array(count / 100).fill(), createHundred, { concurrency: 3 })).flat();
}
