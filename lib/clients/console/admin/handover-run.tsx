import { useMutation } from '@tanstack/preact-query';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { handOver, type HandoverProgress, type HandoverResult } from '../../sdk/handover.js';
import { describeError } from '../api/error-text.js';
import { Button } from '../controls/button.js';
import { Dialog } from '../controls/dialog.js';
import { toast, toastFailure } from '../controls/toast.js';
import { useClose } from '../controls/use-dialog.js';
import { useMounted } from '../controls/use-mounted.js';
import { pluralise } from '../format.js';
import { Problem } from '../loading/states.js';
import { useSession } from '../session/session.js';
import { describeUnfinished, Failures, Progress } from './handover-status.js';
import { reloadAccess } from './keys-query.js';

interface Props {
  readonly from: string;
  readonly to: string;
  readonly revoke?: string;
  readonly keepWebhooks?: boolean;
}

/** Runs a handover for as long as it is open. */
export function HandoverRun(request: Props) {
  const close = useClose();
  const { api } = useSession();
  const mounted = useMounted();
  const stopper = useRef<AbortController>(undefined);
  const [progress, setProgress] = useState<HandoverProgress>();
  const summarise = ({ moved }: HandoverResult) =>
    `${request.revoke ? 'The key is revoked. ' : ''}Moved ${pluralise(moved, 'link')} from ${request.from} to ${request.to}.`;

  const run = useMutation({
    /** @param earlier The result of the try before, which has revoked the key. */
    async mutationFn(earlier: HandoverResult | undefined): Promise<HandoverResult> {
      const { signal } = (stopper.current = new AbortController());
      const revoke = earlier ? undefined : request.revoke;
      setProgress(undefined);
      const ended = await handOver(api, { ...request, revoke, signal, onProgress: setProgress });
      return { ...ended, moved: ended.moved + (earlier?.moved ?? 0) };
    },
    onSettled(ended, failure) {
      reloadAccess(api);
      if (mounted.current) return;
      if (!ended) toastFailure(`The handover failed. ${describeError(failure)}`);
      else if (!ended.unfinished && ended.failed.length === 0) toast(summarise(ended));
      else toastFailure(`${summarise(ended)} Some may be left: hand over again to finish.`);
    },
  });
  const { data: result, error } = run;
  const stop = () => stopper.current?.abort();
  useLayoutEffect(() => {
    run.mutate(undefined);
    return stop;
  }, []);

  const isRunning = !result && !error;
  const step = progress?.isWaiting ? 'Waiting some seconds for any links that were made just now' : 'Moving the links';
  const problem = error ? describeError(error) : result && describeUnfinished(result);
  return (
    <Dialog title="Hand over links">
      <div class="stack">
        <p class="optional" role="status">
          {result ? summarise(result) : isRunning && `${step}. Keep this open.`}
        </p>
        {isRunning && <Progress progress={progress} />}
        <Problem message={problem} />
        {result && <Failures failed={result.failed} to={request.to} />}
        <footer>
          {Boolean(problem ?? result?.failed.length) && (
            <Button label="Try again" onClick={() => run.mutate(result ?? run.variables)} />
          )}
          <Button key="last" label={isRunning ? 'Stop' : 'Done'} onClick={isRunning ? stop : close} />
        </footer>
      </div>
    </Dialog>
  );
}
