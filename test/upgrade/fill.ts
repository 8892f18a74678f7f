import { expect } from '@jest/globals';
import { eventually } from '../support/client.js';
import { click, CLICKS } from './clicks.js';
import { fillPeople } from './fill-people.js';
import { fillRouting, handOverUncounted } from './fill-routing.js';
import { fillWebhooks } from './fill-webhooks.js';

export const IDEMPOTENT = { url: 'https://example.com/idempotent', tags: ['once'] };
export const IDEMPOTENT_BATCH = { links: [{ url: 'https://example.com/0' }, { url: 'https://example.com/1' }] };
export const REUSED = { url: 'https://example.com/reused', reuse_existing: true };

/** Stores something of every kind through a release's API, and returns what the checks need to know of it. */
export async function fill(service, release, { provider, receiver }) {
  const keys = {
    ann: await service.issueKey({ owner: 'ann', name: 'Newsletter' }),
    admin: await service.issueKey({ owner: 'ops', role: 'admin' }),
    spent: await service.issueKey({ owner: 'bob', creates_per_hour: 1 }),
    revoked: await service.issueKey({ owner: 'ann' }),
  };
  async function send(method, path, body, options) {
    const response = await service.api(method, path, { body, ...options });
    if (response.status >= 300) throw new Error(`${method} ${path} answered ${response.status}: ${response.text}`);
    return response.body;
  }
  await send('DELETE', `/v1/keys/${keys.revoked.id}`);

  const links = await fillLinks(service, send, keys);
  await fillAbuse(service, send);
  const later = {};
  if (release.isAtLeast('d798b07')) {
    Object.assign(keys, await fillPeople(service, send, provider));
    Object.assign(later, await fillRouting(service, send, keys));
    // The database's address is known once a click has been counted.
    await eventually(async () => expect(await service.clicksOn('passed-on')).toBe(5));
    later.webhooks = await fillWebhooks(service, send, receiver);
  }
  await fillClicks(service);
  if (release.isAtLeast('d798b07')) later.rolledUp = await handOverUncounted(service, send);

  // What DynamoDB's TTL does to a generated link, long after it has ended.
  const database = await service.connect('dynamodb');
  await database('DeleteItem', { TableName: 'links', Key: { code: { S: links.reclaimed } } });
  // Its purge is still in the queue when the release stops.
  await send('PATCH', '/v1/links/edited-last', { url: 'https://example.com/edited' });

  const { links: listed } = await send('GET', '/v1/links?owner=*&limit=100');
  const { links: deleted } = await send('GET', '/v1/links?owner=*&status=deleted');
  const statuses = new Set([...listed, ...deleted].map(({ status }) => status));
  const { components } = await send('GET', '/v1/openapi.json');
  expect(statuses).toEqual(new Set(components.schemas.Link.properties.status.enum));

  const gone = ['erased', links.reclaimed].map((code) => ({ code, short_url: `${service.url}/${code}` }));
  const all = [...listed, ...deleted, ...gone];
  // The first release gave no link an id.
  const ids = all.map(({ code, id = code }) => id);
  const shortUrls = all.map(({ short_url }) => new URL(short_url));
  const { next_cursor: cursor } = await send('GET', '/v1/links?owner=ann&limit=2');
  return { keys, ids, shortUrls, statuses: [...statuses], cursor, ...links, ...later };
}

async function fillLinks({ create }, send, { ann, spent }) {
  const settings = { title: 'Café "menu"', tags: ['spring', 'a,b'], redirect_status: 308, expires_at: '2931-01-01' };
  await create({ alias: 'poster', url: 'https://example.com/?a=1#top', forward_query: true, ...settings }, ann);
  await send('PATCH', '/v1/links/poster', { title: 'Menu' }, ann);
  await send('PATCH', '/v1/links/poster', { redirect_status: 307, tags: ['spring'] });

  const aliases = ['busy', 'disabled', 'flagged', 'blocked', 'cleared', 'deleted', 'restored', 'erased', 'handed-over'];
  for (const alias of [...aliases, 'reported', 'edited-last']) await create({ alias }, ann);
  await send('PATCH', '/v1/links/disabled', { disabled: true }, ann);
  await send('PATCH', '/v1/links/handed-over', { owner: 'bob' });
  for (const alias of ['deleted', 'restored']) await send('DELETE', `/v1/links/${alias}`, undefined, ann);
  await send('POST', '/v1/links/restored/restore', undefined, ann);
  await send('DELETE', '/v1/links/erased?erase=true');

  const imported = { url: 'https://example.com/old', created_at: '2020-05-01', imported_clicks: 1_234_567 };
  await send('POST', '/v1/links/batch', { links: [imported, { ...imported, expires_at: '2021-01-01' }] }, ann);
  await create({}, { key: null });
  await create({}, spent);

  const withKey = (key) => ({ ...ann, headers: { 'idempotency-key': key } });
  const { results } = await send('POST', '/v1/links/batch', IDEMPOTENT_BATCH, withKey('batch'));
  return {
    idempotent: (await create(IDEMPOTENT, withKey('single'))).code,
    batched: results.map(({ link }) => link.code),
    reused: (await create(REUSED, ann)).code,
    reclaimed: (await create({}, ann)).code,
  };
}

async function fillAbuse({ create }, send) {
  for (const [code, state] of Object.entries({ flagged: 'flagged', blocked: 'blocked', cleared: 'clear' })) {
    await send('PUT', `/v1/links/${code}/moderation`, { state, reason: `Ruled ${state}` });
  }
  for (const reason of ['Asks for my password', 'Spam,\nand more spam']) {
    await send('POST', '/v1/reports', { link: 'reported', reason }, { key: null });
  }
  await create({ alias: 'listed', url: 'https://www.bad.example/' });
  await send('PUT', '/v1/blocklist/bad.example', { reason: 'Phishing' });
  await eventually(async () => expect((await send('GET', '/v1/links/listed')).status).toBe('blocked'));
}

/** A third of the clicks is counted, a third is counted but will be delivered again, and a third is not counted yet. */
async function fillClicks(service) {
  async function clickThird(third, isCounted) {
    for (const [code, total] of Object.entries(CLICKS)) {
      await click(service, code, ((third - 1) * total) / 3 + 1, (third * total) / 3);
      if (isCounted) await eventually(async () => expect(await service.clicksOn(code)).toBe((third * total) / 3));
    }
  }
  await service.visit('/poster', { headers: { 'user-agent': 'curl/8.5.0' } });
  await clickThird(1, true);
  await service.failConsumers('after');
  await clickThird(2, true);
  await service.failConsumers('before');
  await clickThird(3, false);
}
