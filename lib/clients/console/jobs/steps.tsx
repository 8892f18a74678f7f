import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Job } from '../../../../lambdas/api/types.js';
import { DialogForm } from '../controls/dialog.js';
import type { OpenDialog } from '../controls/use-dialog.js';
import { useMounted } from '../controls/use-mounted.js';
import { useSession } from '../session/session.js';
import type { JobPlan } from './plan.js';
import { dropPreview, JobPreview } from './preview.js';
import { JobRun } from './run.js';
import { openUndo } from './undo.js';

interface StepsProps {
  readonly plan: JobPlan;
  readonly first?: Job;
  readonly onBack?: () => void;
  readonly open: OpenDialog;
}

/** A dialog's way from the preview of a job to its result. */
export function JobSteps({ open, ...preview }: StepsProps) {
  const [started, setStarted] = useState<Job>();
  if (!started) return <JobPreview {...preview} onStarted={setStarted} />;
  return <JobRun started={started} lead={preview.plan.lead} onUndo={(job) => openUndo({ job, open })} />;
}

interface FormProps {
  /** Reads the fields. It throws if they must be fixed. */
  readonly plan: () => JobPlan | Promise<JobPlan>;
  readonly open: OpenDialog;
  readonly children: ComponentChildren;
}

/** The same after a form. The form starts the dry run, so that what the service refuses is shown beside its field. */
export function JobForm({ plan: makePlan, open, children }: FormProps) {
  const { api } = useSession();
  const mounted = useMounted();
  const [previewed, setPreviewed] = useState<{ plan: JobPlan; first: Job }>();
  if (previewed) return <JobSteps {...previewed} open={open} onBack={() => setPreviewed(undefined)} />;

  async function preview() {
    const plan = await makePlan();
    const first = await plan.startPreview();
    if (mounted.current) setPreviewed({ plan, first });
    else await dropPreview(api, first);
  }
  return (
    <DialogForm verb="Preview" action={preview} hasNextStep>
      {children}
    </DialogForm>
  );
}
