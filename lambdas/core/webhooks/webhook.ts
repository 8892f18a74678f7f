import { webhookPartitions, type WebhookEvent } from '../../contract/webhooks.js';
import { ApiError } from '../platform/api-error.js';

/** An item of the control table. */
export interface Webhook {
  readonly id: string;
  readonly owner: string;
  readonly url: string;
  readonly events: readonly WebhookEvent[];
  readonly tag?: string;
  /** Not hashed, because it signs. */
  readonly secret: string;
  readonly created_at: string;

  // The attempts set the rest. Times are in epoch milliseconds.
  readonly failing_since?: number;
  readonly paused_at?: number;
  readonly last_error?: string;
  /** It timed out, and gets no attempt until then. Only a success or a resume removes this. */
  readonly skip_until?: number;
  /** It answered slowly, and is served from the retry queue until then. */
  readonly slow_until?: number;
}

export const toWebhookKey = (id: string) => ({ pk: webhookPartitions.webhooks, sk: id });

export const webhookNotFound = (): ApiError =>
  new ApiError('webhook_not_found', 'There is no such webhook. GET /v1/webhooks lists their ids.');
