import type { Delivery, Webhook } from '../../lambdas/api/types.js';
import { formatMinute, formatTable } from '../terminal/table.js';
import { formatCount } from '../terminal/text.js';

function describeTrouble({ id, status, failing_since, paused_at, last_error }: Webhook): string[] {
  const since = paused_at ?? failing_since;
  if (status === 'active' || !since) return [];
  const state = `${id} has been ${status} since ${formatMinute(since)}${last_error ? `: ${last_error}` : '.'}`;
  return status === 'paused' ? [state, `  It gets no events until "shortlink webhooks resume ${id}".`] : [state];
}

export function formatWebhooks(webhooks: readonly Webhook[]): string[] {
  const rows = webhooks.map(({ id, owner, status, events, tag, url }) => [
    id,
    owner,
    status,
    events.join(','),
    tag,
    url,
  ]);
  const troubles = webhooks.flatMap(describeTrouble);
  return [
    ...formatTable([['ID', 'OWNER', 'STATUS', 'EVENTS', 'TAG', 'URL'], ...rows]),
    ...(troubles.length > 0 ? ['', ...troubles] : []),
  ];
}

const describeAnswer = ({ error, response_status }: Delivery): string =>
  error ?? `The endpoint answered ${response_status ?? 'nothing'}.`;

export const formatTest = (delivery: Delivery): string =>
  `${delivery.succeeded ? 'Delivered in' : 'Failed after'} ${formatCount(delivery.duration_ms)} ms. ${describeAnswer(delivery)}`;

export const formatDeliveries = (deliveries: readonly Delivery[]): string[] =>
  formatTable([
    ['TIME', 'EVENT', 'MESSAGE', 'ATTEMPT', 'MS', 'RESULT'],
    ...deliveries.map((delivery) => [
      formatMinute(delivery.at),
      delivery.event + (delivery.test ? ' (test)' : ''),
      delivery.message_id,
      delivery.attempt,
      delivery.duration_ms,
      (delivery.succeeded ? 'Delivered.' : `Failed. ${describeAnswer(delivery)}`) +
        (delivery.next_attempt_at ? ` Next attempt: ${formatMinute(delivery.next_attempt_at)}.` : ''),
    ]),
  ]);
