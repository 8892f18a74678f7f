import { stripVTControlCharacters } from 'node:util';
import { expect } from '@jest/globals';
import { DAY_MS } from '../../lambdas/contract/time.js';
import { toUtcDate } from '../../lambdas/core/clicks/day-item.js';
import { eventually } from '../support/client.js';
import { CLICKS } from './clicks.js';
import { BRAND } from './fill-routing.js';

// Fixed once, so that midnight cannot give two stacks different ranges.
const RANGE = `from=${toUtcDate(Date.now() - 2 * DAY_MS)}&to=${toUtcDate(Date.now() + 2 * DAY_MS)}`;

const listPaths = ({ ids, statuses, cursor }) => [
  ...['/v1/keys', '/v1/reports', '/v1/blocklist'],
  ...['owner=*', 'owner=ann', 'owner=bob', 'owner=anonymous', 'owner=ann&tag=spring', 'owner=ann&q=menu']
    .concat(`owner=ann&limit=2&cursor=${cursor}`, ...statuses.map((status) => `owner=*&status=${status}`))
    .map((query) => `/v1/links?${query}`),
  ...ids.flatMap((id) => [`/v1/links/${id}`, `/v1/links/${id}/history`]),
  ...Object.keys(CLICKS).flatMap((code) =>
    ['', '&tz=Asia/Kolkata&interval=hour'].map((query) => `/v1/links/${code}/stats?${RANGE}${query}`),
  ),
];

/** Those that the release d798b07 added. The failing webhook's log is left out, because each retry adds to it. */
const listLaterPaths = ({ webhooks }) => [
  ...['/v1/domains', '/v1/owners', '/v1/tags?owner=ann', '/v1/webhooks?owner=*'],
  ...['external_id=order-1', `domain=${BRAND}`].map((query) => `/v1/links?owner=ann&${query}`),
  ...['*', 'ann', 'bob', 'cy', 'ann&tag=spring'].map((owner) => `/v1/stats?${RANGE}&owner=${owner}`),
  ...['ruled', 'passed-on'].map((code) => `/v1/links/${code}/stats?${RANGE}`),
  ...[webhooks.working, webhooks.paused].map(({ id }) => `/v1/webhooks/${id}/deliveries`),
];

/** One for each rule of the link `ruled`, and some for its split. */
const VISITORS = [
  { query: 'from=mail' },
  { headers: { 'user-agent': 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Mobile/15E148 Safari/604.1' } },
  { headers: { 'cloudfront-viewer-country': 'JP' } },
  ...['de-AT', 'zh-HK'].map((language) => ({ headers: { 'accept-language': language } })),
  ...[2, 3, 4, 5].map((host) => ({ from: `127.0.0.${host}` })),
];

async function waitForCounts(service, { rolledUp }) {
  for (const [code, total] of Object.entries(CLICKS)) {
    await eventually(async () => expect(await service.clicksOn(code)).toBeGreaterThanOrEqual(total));
  }
  for (const [owner, total] of Object.entries(rolledUp ?? {})) {
    const read = () => service.api('GET', `/v1/stats?${RANGE}&owner=${owner}`);
    await eventually(async () => expect((await read()).body.total_clicks).toBeGreaterThanOrEqual(total));
  }
}

/** What the API and visitors read from a stack on the filled data folder, once its stream has been counted. */
export async function takeSnapshot(service, filled, release) {
  await waitForCounts(service, filled);
  const isLater = release.isAtLeast('d798b07');

  // The port, an error's wording and a cursor's content may differ.
  const port = new RegExp(`:${new URL(service.url).port}(?=[/"])`, 'g');
  const summarise = ({ status, headers, text }) => {
    const { message, next_cursor, ...body } = JSON.parse(
      text.replace(/"https?:[^"]+"/g, (url) => url.replace(port, '')),
    );
    return { status, etag: headers.etag, body, hasNextPage: Boolean(next_cursor) };
  };
  async function visit(path, options) {
    const { status, headers } = await service.visit(path, { method: 'HEAD', ...options });
    return { status, location: headers.location, code: headers['x-link-code'] };
  }

  const snapshot = {};
  for (const path of [...listPaths(filled), ...(isLater ? listLaterPaths(filled) : [])]) {
    snapshot[path] = summarise(await service.api('GET', path));
  }
  for (const [name, { key }] of Object.entries(filled.keys)) {
    snapshot[`the key of ${name}`] = summarise(await service.api('GET', '/v1/me', { key }));
  }
  for (const { hostname, pathname } of filled.shortUrls) {
    const name = `a visit to ${hostname}${pathname}`;
    snapshot[name] = await visit(`${pathname}?from=poster`, { headers: { host: hostname } });
  }
  for (const [index, { query = '', ...options }] of isLater ? VISITORS.entries() : []) {
    snapshot[`visitor ${index} of /ruled`] = await visit(`/ruled?${query}`, options);
  }
  return snapshot;
}

/** One text for each answer of `released` that `current` gives differently. A later build may add fields. */
export const findDifferences = (released, current) =>
  Object.entries(released).flatMap(([name, answer]) => {
    try {
      expect(current[name]).toMatchObject(answer);
      return [];
    } catch (error) {
      return `${name} has changed\n${stripVTControlCharacters(error.message)}`;
    }
  });
