import { noop, useQuery } from '@tanstack/preact-query';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Job } from '../../../../lambdas/api/types.js';
import { isUnfinished, jobLimits } from '../../../../lambdas/contract/jobs.js';
import { describeMissingText, summariseJob } from '../../sdk/job-words.js';
import type { ConsoleClient } from '../api/client.js';
import { Button } from '../controls/button.js';
import { DialogForm } from '../controls/dialog.js';
import { useMounted } from '../controls/use-mounted.js';
import { pluralise } from '../format.js';
import { Failure } from '../loading/states.js';
import { useOnce } from '../loading/use-once.js';
import { useSession } from '../session/session.js';
import { followInBackground } from './background.js';
import type { JobPlan } from './plan.js';
import { JobProgress } from './progress.js';
import { jobQuery, storeJob } from './queries.js';
import { JobResults } from './results.js';

/** An owner may have only so many unfinished jobs, so a preview that nobody waits for is ended. */
export async function dropPreview(api: ConsoleClient, started: Job): Promise<void> {
  const { status } = api.cache.getQueryData(jobQuery(api, started.id).queryKey) ?? started;
  if (isUnfinished(status)) await api.cancelJob(started.id).catch(noop);
}

/** A dry run for as long as it is on screen. */
function usePreview(start: () => Promise<Job>) {
  const { api } = useSession();
  const mounted = useMounted();
  const started = useOnce(async () => {
    const job = storeJob(api, await start());
    if (!mounted.current) void dropPreview(api, job);
    return job;
  });
  const first = started.data;
  const latest = useQuery({ ...jobQuery(api, first?.id ?? ''), enabled: first !== undefined });
  useLayoutEffect(() => first && (() => void dropPreview(api, first)), [first]);
  return { job: latest.data ?? first, step: first ? latest : started };
}

interface Props {
  readonly plan: JobPlan;
  /** The plan's dry run, if it has been started already. */
  readonly first?: Job;
  readonly onStarted: (job: Job) => void;
  readonly onBack?: () => void;
}

/** Shows what a job would do, and starts it if the viewer agrees. */
export function JobPreview({ first, ...props }: Props) {
  const [round, setRound] = useState(0);
  const start = async () => (round === 0 && first) || props.plan.startPreview();
  return <Preview key={round} {...props} start={start} onRetry={() => setRound(round + 1)} />;
}

function Preview({
  plan,
  start,
  onStarted,
  onBack,
  onRetry,
}: Props & { start: () => Promise<Job>; onRetry: () => void }) {
  const { api } = useSession();
  const mounted = useMounted();
  const { job, step } = usePreview(start);
  const [idempotencyKey] = useState(() => crypto.randomUUID());
  // Not the button: an Enter that is still held down must not agree to what nobody has read.
  const summary = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => summary.current?.focus(), []);

  async function confirm() {
    const started = storeJob(api, await plan.start(idempotencyKey));
    if (mounted.current) onStarted(started);
    else followInBackground(started);
  }

  const isChecking = !job || isUnfinished(job.status);
  const isWhole = job?.status === 'done';
  // Checking very many links takes as long as changing them, so the first results may be enough.
  const maySkip = job && isChecking && job.changed >= jobLimits.links;
  const count = isWhole
    ? pluralise(job.changed, 'link')
    : maySkip
      ? `up to ${pluralise(job.matched, 'link')}`
      : 'links';
  const isReady = maySkip || (isWhole && (job.changed > 0 || plan.doesMore));
  return (
    <DialogForm
      verb={plan.verb(count)}
      danger={plan.danger}
      unavailable={!isReady}
      action={confirm}
      onBack={onBack}
      hasNextStep
    >
      <p class="strong job-summary" role="status" ref={summary} tabIndex={-1}>
        {isChecking ? !step.error && 'Checking what would happen…' : (describeMissingText(job) ?? summariseJob(job))}
      </p>
      <Failure error={step.error} onRetry={step.refetch} />
      {job && <JobProgress job={job} />}
      {!isChecking && !isWhole && <Button label="Check again" onClick={onRetry} />}
      {job && !job.selecting && job.changed > 0 && plan.notes?.(job)}
      {job && <JobResults job={job} show={['failed', 'partly', 'changed']} inDialog />}
    </DialogForm>
  );
}
