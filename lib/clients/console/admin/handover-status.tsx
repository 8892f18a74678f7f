import { hasErrorCode } from '../../sdk/errors.js';
import type { HandoverProgress, HandoverResult } from '../../sdk/handover.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { describeError } from '../api/error-text.js';
import { formatCount, pluralise } from '../format.js';
import { linkHref } from '../shell/route.js';

export function Progress({ progress }: { progress: HandoverProgress | undefined }) {
  const { done = 0, found = 0 } = progress ?? {};
  return (
    <label class="hint">
      <progress max={found || 1} value={done} />
      {formatCount(done)} of {progress ? formatCount(found) : '…'}
    </label>
  );
}

export function describeUnfinished({ unfinished }: HandoverResult): string | undefined {
  if (unfinished instanceof Error) return `The handover did not finish. ${describeError(unfinished)}`;
  if (unfinished === 'growing') return 'New links keep appearing, so some may be left.';
  return unfinished && 'The handover was stopped, so some links may be left.';
}

function describeFailure(error: Error, to: string): string {
  if (hasErrorCode(error, 'external_id_conflict')) return `Another link of ${to} has its external id. Change one.`;
  return hasErrorCode(error, 'precondition_failed') ? 'Someone kept changing it.' : describeError(error);
}

export function Failures({ failed, to }: Pick<HandoverResult, 'failed'> & { to: string }) {
  if (failed.length === 0) return null;
  return (
    <section class="notice flagged scroller failures" aria-label="Not moved">
      <p class="strong">{pluralise(failed.length, 'link')} did not move:</p>
      <ul class="named">
        {failed.map(({ id, error }) => (
          <li key={id}>
            <a href={linkHref(id)} target="_blank">
              {describeLinkId(id)}
            </a>
            : {describeFailure(error, to)}
          </li>
        ))}
      </ul>
    </section>
  );
}
