import { useEffect, useMemo, useState } from 'preact/hooks';
import { handOver, type HandoverProgress, type HandoverResult } from '../../sdk/handover.js';
import { Dialog } from '../controls/dialog.js';
import { toast, toastFailure } from '../controls/toast.js';
import { pluralise } from '../format.js';
import { Problem } from '../loading/states.js';
import { asError } from '../loading/use-action.js';
import { useSession } from '../session/session.js';
import { describeProgress, describeUnfinished, Failures, ProgressBar } from './handover-status.js';

export interface HandoverRequest {
  readonly from: string;
  readonly to: string;
  readonly revoke?: string;
  readonly keepWebhooks?: boolean;
}

/** Runs a handover for as long as it is open. */
export function HandoverRun({ onEnd, onClose, ...request }: HandoverRequest & Record<'onEnd' | 'onClose', () => void>) {
  const { api } = useSession();
  const [attempt, setAttempt] = useState({ ...request, movedBefore: 0 });
  const controller = useMemo(() => new AbortController(), [attempt]);
  const [progress, setProgress] = useState<HandoverProgress>();
  const [outcome, setOutcome] = useState<HandoverResult | Error>();

  useEffect(() => {
    let isOpen = true;
    void handOver(api, { ...attempt, signal: controller.signal, onProgress: setProgress })
      .catch(asError)
      .then((ended) => {
        setOutcome(ended);
        onEnd();
        if (isOpen) return;
        if (ended instanceof Error) toastFailure(`The handover failed. ${ended.message}`);
        else if (!ended.unfinished && ended.failed.length === 0) toast(summarise(ended));
        else toastFailure(`${summarise(ended)} Some may be left: hand over again to finish.`);
      });
    return () => {
      isOpen = false;
      controller.abort();
    };
  }, [attempt]);

  const summarise = ({ moved }: HandoverResult) =>
    `${request.revoke ? 'The key is revoked. ' : ''}Moved ${pluralise(attempt.movedBefore + moved, 'link')} from ${request.from} to ${request.to}.`;
  const result = outcome instanceof Error ? undefined : outcome;
  function retry() {
    // Only a try that threw can have left the key working.
    setAttempt(
      result ? { ...attempt, revoke: undefined, movedBefore: attempt.movedBefore + result.moved } : { ...attempt },
    );
    setProgress(undefined);
    setOutcome(undefined);
  }

  const problem = outcome instanceof Error ? outcome.message : outcome && describeUnfinished(outcome);
  return (
    <Dialog title="Hand over links" onClose={onClose}>
      <div class="stack handover">
        <p role="status">{result ? summarise(result) : !outcome && describeProgress(progress)}</p>
        {!outcome && <ProgressBar progress={progress} />}
        <Problem message={problem} />
        {result && <Failures failed={result.failed} to={request.to} />}
        <footer>
          {Boolean(problem ?? result?.failed.length) && (
            <button type="button" onClick={retry}>
              Try again
            </button>
          )}
          <button type="button" key="last" onClick={outcome ? onClose : () => controller.abort()}>
            {outcome ? 'Done' : 'Stop'}
          </button>
        </footer>
      </div>
    </Dialog>
  );
}
