import type { UseQueryResult } from '@tanstack/preact-query';
import type { Delivery } from '../../../../lambdas/api/types.js';
import { webhookLimits } from '../../../../lambdas/contract/webhooks.js';
import { Button } from '../controls/button.js';
import { formatCount, formatTime } from '../format.js';
import { Answer } from '../loading/states.js';

export const describeOutcome = ({ error, response_status, duration_ms }: Delivery): string =>
  `${error ?? `Status ${String(response_status)}`} (${formatCount(duration_ms)} ms)`;

export function DeliveryLog({ log }: { log: UseQueryResult<Delivery[]> }) {
  return (
    <section class="deliveries" aria-label="Log of attempts">
      <header class="strip spread">
        <p class="hint">
          The last {webhookLimits.logLength} attempts within {webhookLimits.logDays} days, newest first.
        </p>
        <Button
          icon="refresh"
          label="Refresh"
          subject="the log"
          busy={log.isFetching}
          onClick={() => void log.refetch()}
        />
      </header>
      <Answer query={log}>
        {(deliveries) =>
          deliveries.length === 0 ? (
            <p class="muted">Nothing has been sent in that time.</p>
          ) : (
            <ol class="scroller" tabIndex={0} aria-label="Attempts">
              {deliveries.map((delivery) => (
                <Attempt delivery={delivery} />
              ))}
            </ol>
          )
        }
      </Answer>
    </section>
  );
}

function Attempt({ delivery }: { delivery: Delivery }) {
  const { at, event, test, attempt, succeeded, next_attempt_at, message_id } = delivery;
  const retry = next_attempt_at ? `Retry at ${formatTime(next_attempt_at)}` : 'No retry';
  return (
    <li>
      <span class={succeeded ? 'badge active' : 'badge blocked'}>{succeeded ? 'Delivered' : 'Failed'}</span>
      <div>
        <p>
          <code>{event}</code>
          {test && ' (test)'} · <bdi>{describeOutcome(delivery)}</bdi>
        </p>
        <p class="hint">
          <time dateTime={at}>{formatTime(at)}</time> · Attempt {attempt}
          {!succeeded && ` · ${retry}`} · <code>{message_id}</code>
        </p>
      </div>
    </li>
  );
}
