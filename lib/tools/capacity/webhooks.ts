import { webhookLimits } from '../../../lambdas/contract/webhooks.js';
import type { Scope } from './counting.js';
import { assumed, measured } from './footprint.js';

/** Messages and their bytes a second, if each owner has `perOwner` webhooks that want every event. */
export function estimateWebhooks(
  perOwner: number,
  creates: number,
  owners: readonly { count: number; scope: Scope }[],
) {
  let [messages, clicks] = [creates, 0];
  for (const { count, scope } of owners) {
    // An owner's clicks in a batch are at least one message, and the last of several is half full on average.
    messages += count * Math.max(scope.batches, scope.clicks / webhookLimits.clicksPerMessage + scope.batches / 2);
    clicks += count * scope.clicks;
  }
  return {
    messages: perOwner * messages,
    bytes: perOwner * (messages * assumed.deliveryBytes + clicks * measured.clickEventBytes),
  };
}
