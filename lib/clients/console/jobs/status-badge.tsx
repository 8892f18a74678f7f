import type { Job } from '../../../../lambdas/api/types.js';

const badges: Record<Job['status'], readonly [kind: string, text: string]> = {
  queued: ['scheduled', 'Waiting'],
  running: ['scheduled', 'Running'],
  done: ['active', 'Done'],
  cancelled: ['flagged', 'Cancelled'],
  failed: ['blocked', 'Failed'],
};

export function JobBadges({ job }: { job: Job }) {
  const [kind, text] = badges[job.status];
  return (
    <span class="badges">
      <span class={`badge ${kind}`}>{text}</span>
      {job.dry_run && <span class="badge">Preview</span>}
      {job.undone_by && <span class="badge">Undo was run</span>}
    </span>
  );
}
