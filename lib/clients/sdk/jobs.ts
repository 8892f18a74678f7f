import type { Job, JobResult, NewJob } from '../../../lambdas/api/types.js';
import { isUnfinished } from '../../../lambdas/contract/jobs.js';
import type { ApiClient, ResultQuery } from './api-client.js';
import { ApiResponseError } from './errors.js';
import { paginate } from './paging.js';
import { sleep } from './sleep.js';

const POLL_MS = { first: 50, longest: 1000 };

export interface WatchOptions {
  /** Ends the watching, and not the job. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (job: Job) => void;
  /** Ends the watching once the job is far enough. */
  readonly until?: (job: Job) => boolean;
}

/** Gives the job once it has finished, or as it was when the signal came. */
export async function watchJob(
  client: Pick<ApiClient, 'getJob'>,
  started: Job,
  { signal, onProgress, until }: WatchOptions = {},
): Promise<Job> {
  let job = started;
  for (let delay = POLL_MS.first; isUnfinished(job.status); delay = Math.min(1.5 * delay, POLL_MS.longest)) {
    await sleep(delay, signal);
    if (signal?.aborted) break;
    job = await client.getJob(job.id);
    onProgress?.(job);
    if (until?.(job)) break;
  }
  return job;
}

/** A dry run of the job, as it is once it has found its links: its `matched` and `selection` are final. */
export async function countLinks(client: ApiClient, request: NewJob, signal?: AbortSignal): Promise<Job> {
  const started = await client.startJob({ ...request, dry_run: true }, crypto.randomUUID());
  try {
    const job = await watchJob(client, started, { signal, until: ({ selecting }) => !selecting });
    signal?.throwIfAborted();
    if (job.error) throw new ApiResponseError(client.service.origin, 200, job.error);
    if (job.status === 'cancelled') throw new Error('Someone cancelled the count of the links. Try again.');
    return job;
  } finally {
    // If this fails, the dry run only goes on to its end.
    await client.cancelJob(started.id).catch(() => undefined);
  }
}

/** The results that the job has so far, from `cursor` on, read a page at a time. */
export async function* readResults(
  client: Pick<ApiClient, 'listJobResults'>,
  id: string,
  { cursor: start, ...query }: Omit<ResultQuery, 'limit'> = {},
): AsyncGenerator<JobResult, void> {
  const pages = paginate(({ limit, cursor = start }) => client.listJobResults(id, { ...query, limit, cursor }));
  for await (const { results } of pages) yield* results;
}
