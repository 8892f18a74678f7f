import { formatWait } from '../../../../lambdas/contract/time.js';
import { formatCount, pluralise } from '../format.js';
import type { Job } from './job.js';

function describeCounts({ counts, dryRun }: Job): string {
  const { created, updated, unchanged, failed, newCodes } = counts;
  const parts = [
    `${pluralise(created, 'link')} ${dryRun ? 'to create' : 'created'}`,
    updated > 0 && `${formatCount(updated)} ${dryRun ? 'to change' : 'changed'}`,
    `${formatCount(unchanged)} already there`,
    `${formatCount(failed)} ${dryRun ? 'would fail' : 'failed'}`,
  ];
  const codes = newCodes > 0 ? ` ${pluralise(newCodes, 'link')} ${dryRun ? 'would get' : 'got'} a new code.` : '';
  return `${parts.filter(Boolean).join(', ')}.${codes}`;
}

/** It changes only with the state, because a screen reader says it each time. */
function describeState(job: Job): string {
  const { state, dryRun, done, prepared } = job;
  if (job.isBusy && job.isStopping) return 'Stopping…';
  if (state === 'reading') return 'Reading the file…';
  if (state === 'running') return dryRun ? 'Checking what would happen…' : 'Importing. Keep this page open.';
  if (!prepared) return state === 'stopped' ? 'Stopped.' : '';
  if (state === 'complete') return `${dryRun ? 'Nothing is changed yet:' : 'Done:'} ${describeCounts(job)}`;
  const stopped = `stopped after ${formatCount(done)} of ${pluralise(prepared.rows, 'row')}: ${describeCounts(job)}`;
  return dryRun
    ? `The check ${stopped}`
    : `The import ${stopped} Continue now, or import the same file later: no link is made twice.`;
}

function describeWait({ wait }: Job): string | undefined {
  if (!wait || wait.until < Date.now()) return undefined;
  const when = formatWait(Math.ceil((wait.until - Date.now()) / 1000));
  return wait.isRateLimit
    ? `Your hourly limit is used up, so this goes on by itself ${when}. You can also stop and continue later, or ask an admin for a higher limit.`
    : `The service is not answering. Trying again ${when}.`;
}

export function Progress({ job }: { job: Job }) {
  const total = job.prepared?.rows ?? 0;
  const wait = job.isBusy && describeWait(job);
  return (
    <>
      <p class="strong" role="status">
        {describeState(job)}
      </p>
      {job.state === 'running' && (
        <label class="hint">
          <progress max={total} value={job.done} />
          {formatCount(job.done)} of {pluralise(total, 'row')}: {describeCounts(job)}
        </label>
      )}
      {wait && <p class="notice flagged">{wait}</p>}
    </>
  );
}
