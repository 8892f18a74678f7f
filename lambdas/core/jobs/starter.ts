import { hash } from 'node:crypto';
import pMap from 'p-map';
import { isUnfinished, jobLimits } from '../../contract/jobs.js';
import { expireIn } from '../../contract/tables.js';
import { DAY_SECONDS } from '../../contract/time.js';
import type { Caller } from '../access/caller.js';
import type { Link } from '../links/link.js';
import { ApiError } from '../platform/api-error.js';
import { expr, type Expression } from '../platform/expression.js';
import { takeSlot } from '../platform/slots.js';
import { logger } from '../platform/telemetry.js';
import { randomToken } from '../platform/tokens.js';
import type { JobDependencies } from './dependencies.js';
import { getJobStatus, NO_COUNTS, type Entry, type Job, type JobRequest } from './job.js';
import { queueTurn } from './queue.js';
import { addToSelection, NO_SELECTION } from './selection.js';

/** An undo that starts on a job's last day still needs its records. */
const STORED_SECONDS = (jobLimits.days + 1) * DAY_SECONDS;
/** By then, the request has ended. */
const BACKUP_SECONDS = 30;

/** The links that a request names. The same request always gives the same pages. */
export interface Named {
  readonly pages: readonly (readonly Entry[])[];
  /** Those of them that the caller can see. */
  readonly links: readonly Link[];
}

export interface Prepared extends Pick<Job, 'selecting' | 'cursor'> {
  readonly request: JobRequest;
  readonly named?: Named;
}

interface Call {
  readonly caller: Caller;
  /** A hash of the request. */
  readonly digest: string;
}

export const jobConflict = (message: string): ApiError => new ApiError('job_conflict', message);

/** Stores jobs and their named links, and queues them. A repeat of a request that failed half way finishes it. */
export class JobStarter {
  constructor(private readonly dependencies: JobDependencies) {}

  /** @param prepare Validates the request. A repeat skips it, since an expiry in it may have passed by then. */
  async start(call: Call, idempotencyKey: string | undefined, prepare: () => Promise<Prepared>): Promise<Job> {
    const { jobs, keyRecheck } = this.dependencies;
    const { caller, digest } = call;
    const id = hash('sha256', JSON.stringify([caller.owner, idempotencyKey ?? randomToken()])).slice(0, 16);
    const earlier = idempotencyKey === undefined ? undefined : await jobs.get(id);
    if (earlier?.is_started && earlier.ttl > expireIn(0)) return checkRepeat(earlier, digest);

    const { request, named = { pages: [], links: [] }, selecting, cursor } = await prepare();
    await this.takeSlot(caller.owner, id);
    const job = await jobs.insert({
      ...request,
      ...{ id, digest, owner: caller.owner, actor: caller.name ?? caller.owner, key_id: caller.keyId },
      key_stamp: await keyRecheck.stamp(caller.keyId),
      created_at: new Date().toISOString(),
      ttl: expireIn(STORED_SECONDS),
      ...{ selecting, cursor, pages: 0, matched: 0, selection: NO_SELECTION, handled: 0, counts: NO_COUNTS },
    });
    if (checkRepeat(job, digest).is_started) return job;
    await jobs.addToLists(job);
    return this.commit(job, named, expr`attribute_exists(pk) AND attribute_not_exists(is_started)`);
  }

  /** Adds links to a job that has `offset` of them. Gives the number of their first page too. */
  async extend(job: Job, { digest }: Call, offset: number, prepare: () => Promise<Named>): Promise<[Job, number]> {
    const { jobs } = this.dependencies;
    const isRepeat = job.adding?.digest === digest && job.adding.offset === offset;
    if (isRepeat && job.matched > offset) return [job, job.adding.page];
    if (job.stop ?? job.stopped ?? job.undone_by) throw jobConflict('The job was stopped or undone. Start another.');
    if (job.matched !== offset) throw jobConflict(`The job has ${job.matched} links, so "offset" must be that.`);

    const named = await prepare();
    await this.takeSlot(job.owner, job.id);
    // Only one request can add the links at an offset, so two never write the same page.
    const adding = { digest, offset, page: job.pages };
    const isFree = expr`attribute_not_exists(adding) OR adding.#offset < ${offset} OR adding.digest = ${digest}`;
    if (!(await jobs.update(job.id, { adding }, expr`attribute_exists(pk) AND (${isFree})`))) {
      throw jobConflict('Another request is adding other links at this offset. Repeat that one, or start another job.');
    }
    return [await this.commit(job, named, expr`matched = ${offset}`), adding.page];
  }

  private async commit(job: Job, { pages, links }: Named, when: Expression): Promise<Job> {
    const { jobs, jobQueue } = this.dependencies;
    // A repeat must not wipe the results that a page has got meanwhile.
    const store = (page: readonly Entry[], index: number) =>
      jobs.putPage(job, job.pages + index, page, expr`attribute_not_exists(pk)`);
    await pMap(pages, store, { concurrency: 10 });
    // This message goes first, so that a job which is stored runs even if the request ends right after that.
    await queueTurn(jobQueue, job, {}, BACKUP_SECONDS);
    const added = {
      is_started: true as const,
      pages: job.pages + pages.length,
      matched: job.matched + pages.flat().length,
      selection: addToSelection(job.selection, links),
    };
    await jobs.update(job.id, added, when);
    await queueTurn(jobQueue, job).catch((error: unknown) => logger.warn('A job will start late', { error }));
    return { ...job, ...added };
  }

  private async takeSlot(owner: string, id: string): Promise<void> {
    const { jobs } = this.dependencies;
    const isInUse = (id: string) => jobs.get(id).then((job) => job?.is_started && isUnfinished(getJobStatus(job)));
    const key = { pk: `job-slots#${owner}`, sk: 'slots' };
    const slots = { key, limit: jobLimits.unfinished, ttl: expireIn(STORED_SECONDS), isInUse };
    if (await takeSlot(jobs.control, slots, id)) return;
    const message = `You have ${jobLimits.unfinished} unfinished jobs. Wait for one to end, or cancel one.`;
    throw new ApiError('too_many_jobs', message);
  }
}

function checkRepeat(job: Job, digest: string): Job {
  if (job.digest === digest) return job;
  throw new ApiError('idempotency_key_reused', 'This idempotency key was used for another job. Use a new key.');
}
