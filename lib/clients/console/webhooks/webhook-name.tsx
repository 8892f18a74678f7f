import type { Webhook } from '../../../../lambdas/api/types.js';
import { LongText } from '../controls/long-text.js';

/** An item of a list in a dialog. */
export const nameWebhook = ({ id, url, owner }: Webhook) => (
  <li key={id}>
    <LongText class="strong" text={url} /> (<bdi>{owner}</bdi>)
  </li>
);
