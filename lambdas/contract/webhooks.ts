export const webhookEvents = ['link.created', 'link.updated', 'link.deleted', 'link.clicked'] as const;
export type WebhookEvent = (typeof webhookEvents)[number];

export const webhookStatuses = ['active', 'failing', 'paused'] as const;

export const webhookLimits = {
  perOwner: 10,
  /** In characters. */
  url: 2000,
  clicksPerMessage: 100,
  /** The attempts that a webhook's log keeps, and for how long. */
  logLength: 50,
  logDays: 7,
  /** For each owner. */
  testsPerHour: 60,
  /** For the whole attempt, from resolving the name to the response's headers. */
  timeoutSeconds: 5,
  /** How long a message is retried, and how long an endpoint may fail before it is paused. */
  retryHours: 24,
} as const;

/** The body of a delivery. */
export interface WebhookPayload {
  readonly type: WebhookEvent;
  readonly timestamp: string;
  readonly data: object;
  readonly test?: true;
}

/** A message on either webhook queue: one payload for one webhook. Times are in epoch milliseconds. */
export interface WebhookMessage {
  /** The `webhook-id` header. */
  readonly id: string;
  readonly webhookId: string;
  readonly owner: string;
  readonly payload: WebhookPayload;
  readonly queuedAt: number;
  readonly attempts: number;
  /** Only on the retry queue. */
  readonly dueAt?: number;
  /** When it first could not be delivered. */
  readonly failedAt?: number;
}

/** Only our own failures count, not an endpoint's. So a message outlasts an outage of half an hour. */
export const WEBHOOK_MAX_RECEIVES = 30;

/** The control table's partitions. The aggregator and the delivery function are each allowed only those they need. */
export const webhookPartitions = {
  subscriptions: 'subscriptions',
  webhooks: 'webhook',
  /** Followed by a webhook's id. */
  log: 'deliveries#',
} as const;
