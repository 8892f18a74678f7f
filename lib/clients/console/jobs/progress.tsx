import type { Job } from '../../../../lambdas/api/types.js';
import { isUnfinished } from '../../../../lambdas/contract/jobs.js';
import { countHandled, describeProgress } from '../../sdk/job-words.js';
import { formatTime } from '../format.js';
import { Problem } from '../loading/states.js';

/** How far a job has got, or why it stopped. */
export function JobProgress({ job }: { job: Job }) {
  if (!isUnfinished(job.status)) return <Problem message={job.error?.message} />;
  return (
    <>
      <label class="hint">
        {job.selecting ? <progress key="endless" /> : <progress max={job.matched} value={countHandled(job)} />}
        {describeProgress({ ...job, waiting_until: null })}
      </label>
      {job.waiting_until && (
        <p class="notice flagged">
          The hourly limit of its key is used up, so the job goes on by itself on {formatTime(job.waiting_until)}.
        </p>
      )}
    </>
  );
}
