import { queryOptions } from '@tanstack/preact-query';
import type { Job } from '../../../../lambdas/api/types.js';
import { isUnfinished } from '../../../../lambdas/contract/jobs.js';
import { ignoreError } from '../../sdk/errors.js';
import type { ConsoleClient } from '../api/client.js';
import { willNotPass } from '../loading/polling.js';

/** Most jobs are small, so the first answers are asked for soon. */
const POLL_MS = { first: 100, longest: 2000 };
/** The index behind the lists is expected to lag by less than this. */
const INDEX_LAG_MS = 2000;

/** One job, loaded again until it has finished. Null if it does not exist, or is not the viewer's to see. */
export const jobQuery = (api: ConsoleClient, id: string) =>
  queryOptions({
    queryKey: ['job', id],
    async queryFn(): Promise<Job | null> {
      const job = await api.getJob(id).catch(ignoreError('job_not_found'));
      const known = api.cache.getQueryData<Job | null>(['job', id]);
      if (job && known && isUnfinished(known.status) && !isUnfinished(job.status)) refreshAfter(api, job);
      return job ?? null;
    },
    refetchInterval: ({ state: { data, error, dataUpdateCount } }) =>
      data && isUnfinished(data.status) && !willNotPass(error)
        ? Math.min(POLL_MS.first * 1.3 ** dataUpdateCount, POLL_MS.longest)
        : false,
  });

/** For the answer to starting or cancelling a job. */
export function storeJob(api: ConsoleClient, job: Job): Job {
  api.cache.setQueryData(jobQuery(api, job.id).queryKey, job);
  refreshAfter(api, job);
  return job;
}

function refreshAfter(api: ConsoleClient, { dry_run, status, undoes, changed }: Job): void {
  if (dry_run) return;
  void api.cache.invalidateQueries({ queryKey: ['jobs'] });
  if (undoes) void api.cache.invalidateQueries({ queryKey: ['job', undoes] });
  if (!isUnfinished(status) && changed > 0) refreshLinks(api);
}

/** Reloads all that a change to many links may have made out of date. */
export function refreshLinks({ cache }: ConsoleClient): void {
  // A list would show these older copies of links that it no longer has.
  cache.removeQueries({ queryKey: ['link'], type: 'inactive' });
  function reload() {
    for (const name of ['link', 'links', 'tags', 'owners']) void cache.invalidateQueries({ queryKey: [name] });
  }
  reload();
  setTimeout(reload, INDEX_LAG_MS);
}
