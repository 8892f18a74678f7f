import type { Job } from '../../../../lambdas/api/types.js';
import { summariseJob } from '../../sdk/job-words.js';

const endings: Partial<Record<Job['status'], string>> = {
  cancelled: 'The job was cancelled. ',
  failed: 'The job stopped. ',
};

/** What came of a job, for a place that does not show its status. */
export const describeOutcome = (job: Job): string => `${endings[job.status] ?? ''}${summariseJob(job)}`;
