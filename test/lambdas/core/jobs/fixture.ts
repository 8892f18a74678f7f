import { expect } from '@jest/globals';
import { id } from '../../../support/link-id.js';

export const OLD = 'https://old.example/';
export const MOVE = { replace: { from: 'old.example', to: 'new.example' } };

/** An API with the author `ann`, whose key every call uses unless it names another. */
export async function jobServices(apis, options) {
  const service = await apis.fresh(options);
  const { jobQueue, worker } = service;
  const ann = await service.issueKey({ owner: 'ann', name: 'laptop' });
  const call = (method, path, body, key = ann.key, headers = {}) => service.api(method, path, { key, body, headers });

  async function accept(path, body, key) {
    const { status, body: job } = await call('POST', path, body, key);
    expect([status, job.message]).toEqual([202, undefined]);
    return job;
  }

  /** The job after the worker has done all that needs no long wait, with all its results. */
  async function finish(job, key) {
    await jobQueue.drain(29);
    const results = [];
    for (let cursor = ''; cursor !== null;) {
      const { body } = await call('GET', `/v1/jobs/${job.id}/results?limit=100&cursor=${cursor}`, undefined, key);
      results.push(...body.results);
      cursor = body.next_cursor;
    }
    return { ...(await call('GET', `/v1/jobs/${job.id}`, undefined, key)).body, results };
  }

  const start = (body, key) => accept('/v1/jobs', { action: 'edit', ...body }, key);
  return {
    ...service,
    ann,
    call,
    start,
    finish,
    run: async (body, key) => finish(await start(body, key), key),
    undo: async (job, body, key) => finish(await accept(`/v1/jobs/${job.id}/undo`, body, key), key),
    /** Stores a link of ann's, without the API's checks. */
    put: (code, fields) =>
      worker.links.insert(
        { url: OLD + code, owner: 'ann', alias: true, ...fields },
        { id: id(code), token: code },
        ann,
      ),
    read: (code) => worker.links.get(id(code)),
  };
}

export const listCodes = (count) => Array.from({ length: count }, (_, index) => `c${index}`);
export const listOutcomes = ({ results }) =>
  Object.fromEntries(results.map(({ id, outcome, error }) => [id, error?.error ?? outcome]));
