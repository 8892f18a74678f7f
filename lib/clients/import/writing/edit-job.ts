import type { Job, JobResult, LinkChange } from '../../../../lambdas/api/types.js';
import { jobLimits } from '../../../../lambdas/contract/jobs.js';
import { limits } from '../../../../lambdas/contract/limits.js';
import type { ApiClient } from '../../sdk/api-client.js';
import { ApiResponseError } from '../../sdk/errors.js';
import { readResults, watchJob } from '../../sdk/jobs.js';
import { truncate } from '../../sdk/text.js';
import { RowError } from '../errors.js';
import { createBatcher, type Waiting } from './batcher.js';

interface Edit {
  readonly id: string;
  readonly version: number;
  readonly change: LinkChange;
}

export interface JobOptions {
  readonly dryRun: boolean;
  /** The file's name, for the list of jobs. */
  readonly file?: string;
  /** Stops sending. Requests under way finish. */
  readonly signal?: AbortSignal;
  /** Gets the job that holds the import's edits, each time that it has been read. */
  readonly onJob?: (job: Job) => void;
}

/** A character takes up to three bytes. */
const weigh = (edit: Edit): number =>
  Math.max(
    1 / (edit.change.password ? jobLimits.passwords : jobLimits.links),
    (3 * JSON.stringify(edit).length) / limits.bodyBytes,
  );

/** Makes all of an import's edits in one job, so that the service finds clashes and one undo takes them all back. */
export function createEditor(client: ApiClient, { dryRun, signal, onJob, file = 'a file' }: JobOptions) {
  const name = truncate(`Import of ${file}`, jobLimits.name);
  let job: Job | undefined;

  async function send(batch: Waiting<Edit, JobResult>[]): Promise<void> {
    const links = batch.map(({ item }) => item);
    let added: Job & { results_cursor?: string };
    try {
      added = await (job
        ? client.addJobLinks(job.id, { links, offset: job.matched })
        : client.startJob({ action: 'edit', links, dry_run: dryRun, name }, crypto.randomUUID()));
    } catch (error) {
      // One item that is too large, or nests too deeply, has the whole body refused.
      if (!(error instanceof ApiResponseError && [400, 413].includes(error.status))) throw error;
      if (batch.length === 1) return batch[0]?.reject(new RowError(error.message));
      for (const one of batch) await send([one]);
      return;
    }
    onJob?.(added);
    job = await watchJob(client, added);
    onJob?.(job);
    const waiting = [...batch];
    for await (const result of readResults(client, job.id, { cursor: added.results_cursor }))
      waiting.shift()?.resolve(result);
    if (waiting.length > 0) throw new Error(job.error?.message ?? `The job ${job.id} was cancelled.`);
  }

  return createBatcher(send, { signal, senders: 1, weigh });
}
