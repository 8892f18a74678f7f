import { useState } from 'preact/hooks';
import type { Job } from '../../../../lambdas/api/types.js';
import { isUnfinished } from '../../../../lambdas/contract/jobs.js';
import { Button } from '../controls/button.js';
import { Dialog } from '../controls/dialog.js';
import type { OpenDialog } from '../controls/use-dialog.js';
import { formatTime } from '../format.js';
import { useSession } from '../session/session.js';
import type { JobPlan } from './plan.js';
import { JobPreview } from './preview.js';
import { JobRun } from './run.js';
import { JobTitle } from './title.js';

interface Props {
  readonly job: Job;
  readonly open: OpenDialog;
  /** Called when the undo ends, if its dialog is still open. */
  readonly onUndone?: (undo: Job) => void;
}

export const openUndo = (props: Props): void => props.open(<UndoDialog key={props.job.id} {...props} />);

/** It shows nothing unless the viewer can undo the job. */
export function UndoButton(props: Props) {
  if (!props.job.can_undo || isUnfinished(props.job.status)) return null;
  return <Button icon="restore" label="Undo" onClick={() => openUndo(props)} />;
}

function UndoDialog({ job, open, onUndone }: Props) {
  const { api } = useSession();
  const [started, setStarted] = useState<Job>();
  const plan: JobPlan = {
    startPreview: () => api.undoJob(job.id, { dry_run: true }, crypto.randomUUID()),
    start: (key) => api.undoJob(job.id, {}, key),
    verb: (links) => `Put back ${links}`,
    notes: () => <p>This puts back what the job changed. A field that someone has changed since is left alone.</p>,
  };
  return (
    <Dialog title="Undo the job">
      <div class="stack">
        <p class="muted">
          <JobTitle job={job} /> · {formatTime(job.created_at)}
        </p>
        {started ? (
          <JobRun started={started} onEnd={onUndone} onUndo={(undo) => openUndo({ job: undo, open })} />
        ) : (
          <JobPreview plan={plan} onStarted={setStarted} />
        )}
      </div>
    </Dialog>
  );
}
