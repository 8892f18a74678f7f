import type { Webhook } from '../../../../lambdas/api/types.js';
import { LongText } from '../controls/long-text.js';

/** Names webhooks in a dialog. */
export function WebhookList({ webhooks }: { webhooks: readonly Webhook[] }) {
  return (
    <ul class="named">
      {webhooks.map(({ id, url, owner }) => (
        <li key={id}>
          <LongText class="strong" text={url} /> (<bdi>{owner}</bdi>)
        </li>
      ))}
    </ul>
  );
}
