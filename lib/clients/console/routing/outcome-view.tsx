import { LongText } from '../controls/long-text.js';
import { formatList } from '../format.js';
import { nameItem } from './labels.js';
import type { CheckedLink, Outcome } from './outcome.js';
import { describeSplit, RouteList } from './route-list.js';

function describeOutcome(outcome: Outcome, { rules, status }: CheckedLink): string {
  const unmatched = rules.length > 0 ? 'No rule matches. ' : '';
  switch (outcome.kind) {
    case 'off':
      return `The link is ${status}. The visitor is told that it is gone.`;
    case 'gone':
      return 'The link has expired or used up its clicks. The visitor is told that it is gone.';
    case 'expired':
      return 'The link has expired or used up its clicks. The visitor goes to:';
    case 'not started':
      return 'The link has not started. The visitor is told so.';
    case 'before':
      return 'The link has not started. The visitor goes to:';
    case 'rule':
      return `${nameItem('Rule', outcome.index, rules[outcome.index]?.name ?? '')} matches. The visitor goes to:`;
    case 'split':
      return `${unmatched}The split gives the visitor one of these:`;
    case 'default':
      return `${unmatched}The visitor goes to the destination:`;
  }
}

/** A URL before the start or after expiry is not behind the password or the click limit. */
function listFirstSteps(outcome: Outcome, link: CheckedLink): string[] {
  const isLive = ['rule', 'split', 'default'].includes(outcome.kind);
  return [
    link.status === 'flagged' && (isLive || 'url' in outcome) && 'sees a warning',
    isLive && link.has_password && 'enters the password',
    isLive && link.max_clicks !== null && 'presses a button that uses one click',
  ].filter((step) => step !== false);
}

export function OutcomeView({ outcome, link }: { outcome: Outcome; link: CheckedLink }) {
  const steps = listFirstSteps(outcome, link);
  return (
    <>
      {steps.length > 0 && <p>First the visitor {formatList(steps)}.</p>}
      <p>{describeOutcome(outcome, link)}</p>
      {'url' in outcome && (
        <p>
          <LongText class="strong" text={outcome.url} />
        </p>
      )}
      {outcome.kind === 'split' && <RouteList routes={describeSplit(outcome.variants)} />}
    </>
  );
}
