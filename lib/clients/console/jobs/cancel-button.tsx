import type { Job } from '../../../../lambdas/api/types.js';
import { isUnfinished } from '../../../../lambdas/contract/jobs.js';
import { can } from '../../../../lambdas/contract/permissions.js';
import { describeError } from '../api/error-text.js';
import { toastFailure } from '../controls/toast.js';
import { useSubmit } from '../loading/use-submit.js';
import { useSession } from '../session/session.js';
import { storeJob } from './queries.js';

/** It shows nothing unless the viewer can cancel the job. */
export function CancelButton({ job }: { job: Job }) {
  const { api, me } = useSession();
  const cancel = useSubmit(() =>
    api.cancelJob(job.id).then(
      (cancelled) => storeJob(api, cancelled),
      (error: unknown) => toastFailure(`Cancelling the job failed. ${describeError(error)}`),
    ),
  );
  if (!isUnfinished(job.status) || !can(me, 'edit', job)) return null;
  // The second click of a double click on the button that started the job may land here.
  return (
    <button type="button" aria-busy={cancel.isPending} onClick={({ detail }) => detail < 2 && cancel.run()}>
      Cancel job
    </button>
  );
}
