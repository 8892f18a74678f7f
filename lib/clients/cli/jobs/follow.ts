import { randomUUID } from 'node:crypto';
import type { Job } from '../../../../lambdas/api/types.js';
import { isUnfinished } from '../../../../lambdas/contract/jobs.js';
import { hasErrorCode } from '../../sdk/errors.js';
import { countHandled, describeProgress } from '../../sdk/job-words.js';
import { watchJob } from '../../sdk/jobs.js';
import { Interruption } from '../terminal/errors.js';
import { withChangingTotal } from '../terminal/progress.js';
import type { Session } from '../session.js';

/** Starts a job, or a dry run of it. A repeat with the same key starts no second job. */
export type Start = (dryRun: boolean, idempotencyKey: string) => Promise<Job>;

/** Waits while the owner has too many unfinished jobs, so that a script can run many commands at once. */
export async function startWhenFree<Result>(
  session: Session,
  start: (idempotencyKey: string) => Promise<Result>,
): Promise<Result> {
  const retries = session.connect().createRetryBudget();
  for (;;) {
    try {
      return await start(randomUUID());
    } catch (error) {
      if (!hasErrorCode(error, 'too_many_jobs')) throw error;
      await retries.wait({ isRateLimit: true, message: error.message });
    }
  }
}

export const describeAttaching = ({ id }: Job): string[] => [
  `To watch it:  shortlink jobs attach ${id}`,
  `To stop it:   shortlink jobs cancel ${id}`,
];

/** Undefined after Ctrl-C, which also ends the wait for a service that is down. */
async function watchUntilInterrupted(session: Session, job: Job): Promise<Job | undefined> {
  const watching = new AbortController();
  const interrupted = new Promise<undefined>((resolve) => {
    watching.signal.addEventListener('abort', () => resolve(undefined));
  });
  const stop = () => watching.abort();
  session.io.on('SIGINT', stop);
  try {
    return await withChangingTotal(session, job.dry_run ? 'Checking' : 'Working', (show) => {
      const onProgress = (now: Job) => show(countHandled(now), now.matched, describeProgress(now));
      onProgress(job);
      return Promise.race([interrupted, watchJob(session.connect(), job, { signal: watching.signal, onProgress })]);
    });
  } finally {
    session.io.off('SIGINT', stop);
  }
}

/** Shows a job's progress until it has finished. Ctrl-C ends the command, and leaves the job running. */
export async function followJob(session: Session, job: Job): Promise<Job> {
  if (!isUnfinished(job.status)) return job;
  const ended = await watchUntilInterrupted(session, job).catch((error: unknown) => {
    session.advise(`The job ${job.id} may still be running.`, ...describeAttaching(job));
    throw error;
  });
  if (ended) return ended;
  throw new Interruption([`The job ${job.id} goes on without this command.`, ...describeAttaching(job)], job.id);
}

/** Gives the finished dry run. Ctrl-C cancels it, because it would hold one of the owner's places for nobody. */
export async function previewJob(session: Session, start: Start): Promise<Job> {
  const job = await startWhenFree(session, (key) => start(true, key));
  const ended = await watchUntilInterrupted(session, job);
  if (ended) return ended;
  const impatient = session.open(session.connect().service, 0);
  await impatient.cancelJob(job.id).catch(() => undefined);
  throw new Interruption(['Nothing was changed.']);
}

export const runJob = async (session: Session, start: Start): Promise<Job> =>
  followJob(session, await startWhenFree(session, (key) => start(false, key)));
