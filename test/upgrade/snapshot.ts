import { expect } from '@jest/globals';
import { DAY_MS, toUtcDate } from '../../lambdas/core/clicks/day-item.js';
import { eventually } from '../support/client.js';
import { CLICKS } from './fill.js';

// Fixed once, so that midnight cannot give two stacks different ranges.
const RANGE = `from=${toUtcDate(Date.now() - 2 * DAY_MS)}&to=${toUtcDate(Date.now() + 2 * DAY_MS)}`;

const listPaths = ({ codes, statuses, cursor }) => [
  ...['/v1/keys', '/v1/reports', '/v1/blocklist'],
  ...['owner=*', 'owner=ann', 'owner=bob', 'owner=anonymous', 'owner=ann&tag=spring', 'owner=ann&q=menu']
    .concat(`owner=ann&limit=2&cursor=${cursor}`, ...statuses.map((status) => `owner=*&status=${status}`))
    .map((query) => `/v1/links?${query}`),
  ...codes.flatMap((code) => [`/v1/links/${code}`, `/v1/links/${code}/history`]),
  ...Object.keys(CLICKS).flatMap((code) =>
    ['', '&tz=Asia/Kolkata&interval=hour'].map((query) => `/v1/links/${code}/stats?${RANGE}${query}`),
  ),
];

/** What the API and visitors read from a stack on the filled data folder, once its stream has been counted. */
export async function takeSnapshot(service, filled) {
  for (const [code, total] of Object.entries(CLICKS)) {
    await eventually(async () => expect(await service.clicksOn(code)).toBeGreaterThanOrEqual(total));
  }

  // The port, an error's wording and a cursor's content may differ.
  const summarise = ({ status, headers, text }) => {
    const { message, next_cursor, ...body } = JSON.parse(text.replaceAll(service.url, ''));
    return { status, etag: headers.etag, body, hasNextPage: Boolean(next_cursor) };
  };
  const snapshot = {};
  for (const path of listPaths(filled)) snapshot[path] = summarise(await service.api('GET', path));
  for (const [name, { key }] of Object.entries(filled.keys)) {
    snapshot[`the key of ${name}`] = summarise(await service.api('GET', '/v1/me', { key }));
  }
  for (const code of filled.codes) {
    const { status, headers } = await service.visit(`/${code}?from=poster`, { method: 'HEAD' });
    snapshot[`a visit to ${code}`] = { status, location: headers.location, code: headers['x-link-code'] };
  }
  return snapshot;
}
