import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { useApi } from '../../../support/api.js';
import { shortlink } from '../../../support/command.js';
import { scale } from '../../../support/scale.js';
import { useScratch } from '../../../support/scratch.js';

const apis = useApi();
const scratch = useScratch();
const url = 'https://a.example/';
let service;
let runs = 0;

const server = http.createServer(async (request, response) => {
  const sent = { headers: request.headers, body: (await buffer(request)).toString() || undefined };
  const { status, headers, bytes } = await service.send(request.method, request.url, sent);
  response.writeHead(status, headers).end(bytes);
});
server.keepAliveTimeout = 0;

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  service = await apis.fresh({ baseUrl, config: { createsPerHour: 10_000 } });
  await service.create({ alias: 'theirs', owner: 'somebody' });
  await service.api('PUT', '/v1/blocklist/evil.example');
});
afterAll(() => {
  server.closeAllConnections();
  server.close();
});

const oneOf = fc.constantFrom;
const listOf = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const someOf = (parts, maxLength) => fc.array(oneOf(...parts), { maxLength }).map((all) => Object.assign({}, ...all));
const withValues = (name, ...values) => values.map((value) => ({ [name]: value }));

const SETTINGS = [
  ...withValues('url', `${url}b?q=1,2#top`, 'https://bücher.example/für'),
  ...withValues('title', '1/2', '-20% off', "'=quoted", 'Two\r\nlines, "quoted"', 'null', '007', '_x0041_', null),
  ...withValues('tags', ['print'], ['a, b', 'c|d'], ['[1]'], ['=x', '2027'], []),
  ...withValues('external_id', '015112345678', '+4915112345678', '12345678901234567890', null),
  ...withValues('expires_at', '2931-01-01', '2932-03-04T05:06:07.089Z', null),
  ...withValues('starts_at', '2930-01-01', null),
  ...withValues('disabled', true, false),
  ...withValues('max_clicks', 1, 5, null),
  { redirect_status: 301, forward_query: true },
  { rules: [{ name: 'German', if: { countries: ['DE'] }, url: `${url}de` }] },
  { split: [1, 2].map((weight) => ({ name: `v${weight}`, weight, url: `${url}${weight}` })) },
];

const anyLink = someOf(
  [
    ...SETTINGS,
    ...withValues('moderation', 'flagged', 'blocked'),
    { expires_at: '2020-01-01' },
    { expires_at: '2020-01-01', expired_url: `${url}over` },
    { max_clicks: 1, used_clicks: 1 },
    { deleted: true },
    { has_password: true },
    { alias: undefined },
    { created_at: '2019-02-03T04:05:06.789Z', imported_clicks: 12 },
  ],
  6,
);

const request = (method, ending, body) => (link) => service.api(method, `/v1/links/${link.id}${ending}`, { body });

/** What may happen to a link after its export. The service refuses some of it, which is one more case. */
const EVENTS = {
  delete: request('DELETE', ''),
  restore: request('POST', '/restore'),
  erase: request('DELETE', '?erase=true'),
  handOver: request('PATCH', '', { owner: 'somebody' }),
  open: request('PATCH', '', { password: null, max_clicks: null, disabled: false, expires_at: '2933-01-01' }),
  block: request('PUT', '/moderation', { state: 'blocked', reason: 'Test' }),
  flag: request('PUT', '/moderation', { state: 'flagged', reason: 'Test' }),
  clear: request('PUT', '/moderation', { state: 'clear', reason: 'Test' }),
  visit: ({ id }) => service.api('POST', '/v1/unlock', { body: { link: id } }),
};
const anyEvents = fc.array(fc.oneof(oneOf(...Object.keys(EVENTS)), someOf(SETTINGS, 3)), { maxLength: 3 });

/** Makes the links for a new owner, and exports them. Then their `events` happen. */
async function exportLinks(cases, formats) {
  const owner = `owner${runs++}`;
  const { key } = await service.issueKey({ owner });
  const items = cases.map(({ fields }, at) => ({ url, alias: `${owner}-${at}`, owner, ...fields }));
  const { results } = (await service.api('POST', '/v1/links/batch', { body: { links: items } })).body;
  const files = formats.map((format) => `${scratch()}.${format}`);
  for (const file of files)
    expect((await shortlink(service, ['export', '--deleted', '-o', file], { key })).code).toBe(0);
  for (const [at, { status, link }] of results.entries()) {
    for (const event of status === 201 ? cases[at].events : []) {
      await (typeof event === 'string' ? EVENTS[event] : request('PATCH', '', event))(link);
    }
  }
  return { owner, key, files, count: results.filter(({ status }) => status === 201).length };
}

const readLinks = async () => JSON.stringify((await service.tables.links.scan({})).items);

async function runImport(args, options) {
  const { code, out, err } = await shortlink(service, ['import', ...args, '--json'], options);
  if (code > 1) throw new Error(err);
  return JSON.parse(out);
}

test('importing an untouched export changes nothing, whatever happened to the links meanwhile', async () => {
  const property = fc.asyncProperty(listOf(fc.record({ fields: anyLink, events: anyEvents }), 40), async (cases) => {
    const { key, files, count } = await exportLinks(cases, ['csv', 'jsonl', 'xlsx']);
    const before = await readLinks();
    for (const file of files) {
      for (const caller of [{ key }, {}]) {
        const { results } = await runImport([file, '--update', '--reopen'], caller);
        expect([results.length, results.filter(({ action }) => action !== 'unchanged')]).toEqual([count, []]);
      }
    }
    expect(await readLinks()).toBe(before);
  });
  await fc.assert(property, { seed: 25, numRuns: scale(1, 8), endOnFailure: true });
}, 300_000);

const anyCells = someOf(
  [
    ...withValues('url', `${url}edited`, `${url}edited`, 'https://evil.example/', 'OWN', 'not a URL'),
    ...withValues('title', 'Poster', 'Flyer', ''),
    ...withValues('tags', 'print', 'print, spring', ''),
    ...withValues('status', 'active', 'disabled', 'deleted', 'flagged', 'blocked'),
    ...withValues('expires_at', '2940-01-01', '2001-01-01', ''),
    ...withValues('external_id', 'x', '015112345678', ''),
    { starts_at: '2999-01-01' },
    { max_clicks: '3' },
  ],
  3,
);

const anyImport = fc.record({
  cases: listOf(fc.record({ fields: anyLink, events: anyEvents }), 16),
  edits: listOf(anyCells, 16),
  added: listOf(fc.tuple(oneOf('', '', '', 'OWNER-new', 'OWNER-1', 'OWNER-other', 'theirs', 'v1'), anyCells), 12),
  flags: oneOf(['--update'], ['--update'], ['--update', '--reopen'], []),
  hasVersions: fc.boolean(),
  isAdmin: fc.boolean(),
});

test('the preview of an import equals its result, and changes nothing', async () => {
  const actions = new Set();
  const summarise = ({ results }) =>
    results.map(({ line, action, code, message, changes = {} }) => {
      // The time of a deletion is that of the run.
      return { line, action, code, message, changes: { ...changes, deleted_at: undefined } };
    });
  const property = fc.asyncProperty(anyImport, async ({ cases, edits, added, flags, hasVersions, isAdmin }) => {
    const { owner, key, files } = await exportLinks(cases, ['csv']);
    const exported = parse(await readFile(files[0]), { columns: true });
    const rows = [
      ...exported.map((row, at) => ({ ...row, ...edits[at] })),
      ...added.map(([code, cells]) => ({ code: code.replace('OWNER', owner), url, owner, ...cells })),
    ].map((row) => (row.url === 'OWN' ? { ...row, url: `${service.url}/theirs` } : row));
    const columns = Object.keys(exported[0]).filter((name) => hasVersions || !/^(version|statuses)$/.test(name));
    const options = { input: stringify(rows, { header: true, columns }), key: isAdmin ? undefined : key };

    const before = await readLinks();
    const preview = await runImport(['-', ...flags, '--dry-run'], options);
    expect(await readLinks()).toBe(before);
    const result = await runImport(['-', ...flags], options);
    expect(summarise(preview)).toEqual(summarise(result));
    for (const { action } of result.results) actions.add(action);
  });
  await fc.assert(property, { seed: 25, numRuns: scale(4, 50), endOnFailure: true });
  expect([...actions].sort()).toEqual(['created', 'failed', 'unchanged', 'updated']);
}, 300_000);
