// Webhooks, which the release d798b07 added: one that works, one that is failing, and one that is paused.
import { expect } from '@jest/globals';
import { eventually } from '../support/client.js';
import { createWebhook } from '../support/receiver.js';

/** A receiver's answer, by which only the webhook `failing` fails. */
export const answerByPath = ({ path }, response) => response.writeHead(path === '/failing' ? 500 : 204).end();

/** Returns them by name, and as `waiting` the id of the message that waits for its retry. */
export async function fillWebhooks(service, send, receiver) {
  const key = await service.issueKey({ owner: 'hooks' });
  const add = (name, fields) =>
    createWebhook(service, { url: `${receiver.url}/${name}`, events: ['link.created'], ...fields }, key);
  const working = await add('working', { events: ['link.created', 'link.clicked'], tag: 'hooked' });
  const [failing, paused] = [await add('failing'), await add('paused')];
  await service.create({ alias: 'hooked', tags: ['hooked'] }, key);
  for (const { id } of [working, failing, paused]) {
    await eventually(async () =>
      expect((await send('GET', `/v1/webhooks/${id}/deliveries`)).deliveries).not.toEqual([]),
    );
  }

  // What the release stores after a day of failures.
  const database = await service.connect('dynamodb');
  await database('UpdateItem', {
    TableName: 'control',
    Key: { pk: { S: 'webhook' }, sk: { S: paused.id } },
    UpdateExpression: 'SET failing_since = :since, paused_at = :now, last_error = :error',
    ExpressionAttributeValues: {
      ':since': { N: String(Date.now() - 86_400_000) },
      ':now': { N: String(Date.now()) },
      ':error': { S: 'It answered 500.' },
    },
  });
  const { webhooks } = await send('GET', '/v1/webhooks', undefined, key);
  expect(webhooks.map(({ status }) => status).toSorted()).toEqual(['active', 'failing', 'paused']);
  const waiting = receiver.requests.find(({ path }) => path === '/failing').headers['webhook-id'];
  return { key, working, failing, paused, waiting };
}
