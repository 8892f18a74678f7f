import type { Job, NewJob } from '../../../../lambdas/api/types.js';
import { jobLimits } from '../../../../lambdas/contract/jobs.js';
import type { ApiClient } from '../../sdk/api-client.js';
import { describeError } from '../api/error-text.js';
import { formatCount } from '../format.js';

const askBeforeClosing = (event: Event) => event.preventDefault();

/** Starts a job with any number of links. A repeat with the same key adds only those that the job lacks. */
export async function startJob(api: ApiClient, request: NewJob, idempotencyKey: string): Promise<Job> {
  const { links = [], dry_run } = request;
  const take = (offset: number) => links.slice(offset, offset + jobLimits.links);
  let job = await api.startJob({ ...request, links: request.links && take(0) }, idempotencyKey);
  let offset = jobLimits.links;
  // Until it has all its links, the job does need this tab.
  if (!dry_run) addEventListener('beforeunload', askBeforeClosing);
  try {
    for (; offset < links.length; offset += jobLimits.links) {
      job = await api.addJobLinks(job.id, { links: take(offset), offset });
    }
    return job;
  } catch (cause) {
    if (dry_run) throw cause;
    const started = `The job has started with the first ${formatCount(offset)} links. Try again to add the rest.`;
    throw new Error(`${describeError(cause)} ${started}`, { cause });
  } finally {
    removeEventListener('beforeunload', askBeforeClosing);
  }
}
