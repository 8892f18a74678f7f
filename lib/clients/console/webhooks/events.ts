import type { WebhookEvent } from '../../../../lambdas/contract/webhooks.js';

export const eventLabels: Record<WebhookEvent, string> = {
  'link.clicked': 'Clicks',
  'link.created': 'New links',
  'link.updated': 'Changed links',
  'link.deleted': 'Deleted links',
};
