import { useQuery } from '@tanstack/preact-query';
import { useLayoutEffect } from 'preact/hooks';
import type { Job } from '../../../../lambdas/api/types.js';
import { isUnfinished } from '../../../../lambdas/contract/jobs.js';
import { Button } from '../controls/button.js';
import { pinNotice, toast, withdrawToast } from '../controls/toast.js';
import { useSession } from '../session/session.js';
import { jobHref, useRoute } from '../shell/route.js';
import { describeOutcome } from './outcome.js';
import { jobQuery } from './queries.js';

const GOES_ON = 'The job goes on, even if you close this tab. It is listed under Jobs.';

/** For a job whose dialog has gone. When the job ends, the lists are reloaded and a notice says what came of it. */
export function followInBackground(job: Job): void {
  if (isUnfinished(job.status)) toast(GOES_ON);
  pinNotice((dismiss) => <EndNotice id={job.id} onDismiss={dismiss} />);
}

function EndNotice({ id, onDismiss }: { id: string; onDismiss: () => void }) {
  const job = useQuery(jobQuery(useSession().api, id)).data;
  const hasEnded = job && !isUnfinished(job.status);
  const isOnScreen = `#${useRoute().path}` === jobHref(id);
  useLayoutEffect(() => {
    if (hasEnded && isOnScreen) onDismiss();
  }, [hasEnded, isOnScreen]);
  // The message that the job goes on may still be there.
  useLayoutEffect(() => {
    if (hasEnded) withdrawToast(GOES_ON);
  }, [hasEnded]);
  if (!hasEnded) return null;
  const isClean = job.status !== 'failed' && job.failed === 0;
  return (
    <div class={`line gap-m notice pinned ${isClean ? 'active' : 'flagged'}`} role="alert">
      <p>
        {describeOutcome(job)} <a href={jobHref(id)}>{job.can_undo ? 'Review or undo' : 'See the details'}</a>
      </p>
      <Button label="Dismiss" onClick={onDismiss} />
    </div>
  );
}
