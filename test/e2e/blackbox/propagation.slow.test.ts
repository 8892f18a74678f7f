import { expect, test } from '@jest/globals';
import { useService } from '../../support/service.js';

const service = useService({ manualClock: true });
const { api, create, visit } = service;
const OLD = 'https://example.com/old';
const STEP_SECONDS = 0.25;

const CHANGES = [
  ['an edit', 'PATCH', '', { url: 'https://example.com/new' }, 'https://example.com/new'],
  ['disabling', 'PATCH', '', { disabled: true }, 410],
  ['a delete', 'DELETE', '', undefined, 410],
  ['an erasure', 'DELETE', '?erase=true', undefined, 410],
  ['a block', 'PUT', '/moderation', { state: 'blocked', reason: 'Malware' }, 410],
  ['a flag', 'PUT', '/moderation', { state: 'flagged', reason: 'Spam' }, 200],
];

test('every change reaches steady visitors within 15 s, and for good', async () => {
  const links = [];
  for (const [name, method, suffix, body] of CHANGES) {
    const { code } = await create({ url: OLD });
    await visit(`/${code}`);
    await api(method, `/v1/links/${code}${suffix}`, { body });
    links.push({ name, code, seen: [] });
  }
  for (let seconds = 0; seconds <= 15; seconds += STEP_SECONDS) {
    for (const { code, seen } of links) {
      const { status, headers } = await visit(`/${code}`);
      if (seen.at(-1) !== (headers.location ?? status)) seen.push(headers.location ?? status);
    }
    await service.advance(STEP_SECONDS);
  }
  expect(links).toMatchObject(CHANGES.map(([name, , , , outcome]) => ({ name, seen: [OLD, outcome] })));
});

test('a takedown reaches a percent-encoded spelling, and spares a code that differs only in case', async () => {
  for (const alias of ['abc', 'ABC']) await create({ alias });
  const paths = ['/abc', '/%61bc', '/ABC'];
  for (const path of paths) await visit(path);
  await api('PUT', '/v1/links/abc/moderation', { body: { state: 'blocked', reason: 'Malware' } });
  await service.advance(15);
  expect(await Promise.all(paths.map((path) => visit(path)))).toMatchObject([
    { status: 410 },
    { status: 410 },
    { status: 302, headers: { 'x-cache': 'Hit from cloudfront' } },
  ]);
});
