import { randomUUID } from 'node:crypto';
import { createWebhook, useReceivers, verify } from './receiver.js';

/** What tests of webhooks do with a service that has a manual clock. */
export function useWebhooks(service) {
  const startReceiver = useReceivers();

  /** A receiver and a webhook, made with `holder`'s key or a new owner's. `as` are the options that send the key. */
  async function subscribe(events, { answer, holder, ...fields } = {}) {
    const { owner, key, id } = holder ?? (await service.issueKey({ owner: `Zoë ${randomUUID()}` }));
    const as = { key };
    const receiver = await startReceiver(answer);
    const webhook = await createWebhook(service, { url: `${receiver.url}/in?a=1`, events, ...fields }, as);
    const path = `/v1/webhooks/${webhook.id}`;
    async function read() {
      const { body } = await service.api('GET', `/v1/webhooks?owner=${encodeURIComponent(webhook.owner)}`);
      return body.webhooks.find(({ id }) => id === webhook.id);
    }
    const readLog = async () => (await service.api('GET', `${path}/deliveries`)).body.deliveries;
    const verified = (request) => verify(webhook.secret, request, service.clock.now());
    return { owner, keyId: id, as, receiver, webhook, path, read, readLog, verified };
  }

  /** Moves the clock, and follows each message through the stream and both queues. */
  async function settle(seconds = 0) {
    await service.advance(seconds);
    for (let stage = 0; stage < 3; stage++) await service.advance(0);
  }

  return { startReceiver, subscribe, settle };
}

/** The titles of the links whose events a receiver has accepted, sorted. */
export const listTitles = (receiver) =>
  receiver
    .accepted()
    .flatMap(({ test, data }) => (test ? [] : data.title))
    .sort();
