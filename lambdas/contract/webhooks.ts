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
