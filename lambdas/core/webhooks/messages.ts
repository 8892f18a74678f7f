import { gunzipSync, gzipSync } from 'node:zlib';
import type { QueueMessage, WebhookMessage, WebhookPayload } from '../../contract/webhooks.js';
import { sqsBatchQueue } from '../platform/queue.js';
import { digest } from '../platform/tokens.js';
import type { Subscription } from './subscriptions.js';

export type Enqueue = (messages: readonly QueueMessage[]) => Promise<void>;

/** SQS's longest delay. A message that must wait longer is queued again when it comes. */
const MAX_DELAY_SECONDS = 900;

/** @param identity What makes it this event. One that is announced twice gets the same id, so receivers can tell. */
export const createMessage = (
  { id, owner }: Subscription,
  payload: WebhookPayload,
  identity: unknown,
): WebhookMessage => ({
  id: `msg_${digest(id, payload.type, identity).slice(0, 27)}`,
  webhookId: id,
  owner,
  payload,
  queuedAt: Date.now(),
  attempts: 0,
});

/** Asks for all of a webhook's waiting events to be sent now. */
export const requestRelease = (enqueue: Enqueue, { id, owner }: Subscription): Promise<void> =>
  enqueue([{ job: 'release', webhook: id, owner }]);

/** Each owner is a message group, so that SQS can serve the others before one who takes much of the function's time. */
export function webhookQueue(url: string): Enqueue {
  const sendAll = sqsBatchQueue(url);
  const getDelay = (dueAt = 0) => Math.min(Math.max(Math.ceil((dueAt - Date.now()) / 1000), 0), MAX_DELAY_SECONDS);
  return (messages) =>
    sendAll(
      messages.map((message) => ({ message, group: digest(message.owner), delaySeconds: getDelay(message.dueAt) })),
    );
}

/** For messages in the control table. DynamoDB bills by size, and a message of clicks shrinks to a fraction. */
export const pack = (value: unknown): Uint8Array => gzipSync(JSON.stringify(value));

export const unpack = (bytes: Uint8Array): unknown => JSON.parse(gunzipSync(bytes).toString());
