import { useQuery } from '@tanstack/preact-query';
import type { Job } from '../../../../lambdas/api/types.js';
import { describeJob } from '../../sdk/job-words.js';
import { useSession } from '../session/session.js';
import { jobQuery } from './queries.js';

/** What a job does. An undo is named for the job that it takes back, for as long as that job is kept. */
export function JobTitle({ job }: { job: Job }) {
  const undone = useQuery({ ...jobQuery(useSession().api, job.undoes ?? ''), enabled: job.undoes !== null }).data;
  if (!job.undoes || !undone) return <bdi>{describeJob(job)}</bdi>;
  return (
    <>
      Undo of: <JobTitle job={undone} />
    </>
  );
}
