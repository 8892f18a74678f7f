// What a release stored opens whole in the current build.
import { cp } from 'node:fs/promises';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { packageRoot } from '../../lib/artifacts.js';
import { mutateBuild } from '../support/builds.js';
import { eventually } from '../support/client.js';
import { startFaultyServe } from '../support/faulty-serve.js';
import { useScratch } from '../support/scratch.js';
import { startServeProcess } from '../support/serve-process.js';
import { startWatchedService } from '../support/service.js';
import { click, CLICKS, ENVIRONMENT, fill, IDEMPOTENT, IDEMPOTENT_BATCH, REUSED } from './fill.js';
import { releases } from './releases.js';
import { takeSnapshot } from './snapshot.js';

const newPath = useScratch();

describe.each(releases)('the data folder of $commit', (release) => {
  let folder, filled, adminKey, expected;

  async function copyFolder() {
    const copy = newPath();
    await cp(folder, copy, { recursive: true });
    return copy;
  }

  /** Runs `check` on the build at `root`, started on its own copy of the folder. */
  async function runOn(root, check) {
    const service = await startServeProcess({ root, data: await copyFolder(), env: ENVIRONMENT });
    try {
      return await check(service);
    } finally {
      await service.stop();
    }
  }

  beforeAll(async () => {
    folder = newPath();
    const service = await startFaultyServe(newPath(), { root: release.root, data: folder, env: ENVIRONMENT });
    try {
      filled = await fill(service);
      expect(await service.clicksOn('busy')).toBe((CLICKS.busy * 2) / 3);
    } finally {
      await service.stop();
    }
    adminKey = service.adminKey;
    // The release itself says what its folder means.
    expected = await runOn(release.root, (restarted) => takeSnapshot(restarted, filled));
  }, 180_000);

  async function readsTheSame(service) {
    expect(service.adminKey).toBe(adminKey);
    const snapshot = await takeSnapshot(service, filled);
    // A later build may add fields.
    for (const [name, answer] of Object.entries(expected)) {
      expect({ [name]: snapshot[name] }).toMatchObject({ [name]: answer });
    }
  }

  async function countsExactly(service) {
    expect((await service.api('GET', '/v1/links/poster')).body.last_clicked_at).toMatch(/:(00|15|30|45):00\.000Z$/);
    const readStats = async (code) => (await service.api('GET', `/v1/links/${code}/stats`)).body;
    // Visitors 11 and 12 have been here before.
    await click(service, 'poster', 11, 15);
    await eventually(async () => expect(await service.clicksOn('poster')).toBeGreaterThanOrEqual(CLICKS.poster + 5));
    expect(await readStats('poster')).toMatchObject({ total_clicks: 17, bot_clicks: 1, unique_visitors: 15 });
    expect(await service.clicksOn('poster')).toBe(17);
    expect(await readStats('poster')).toMatchObject({ top_variants: [{ variant: 'default', clicks: 17 }] });
    // A tag's report has what the release counted, and a rollup only what came after.
    const readTop = async (query) => (await service.api('GET', `/v1/stats?${query}`)).body.top_links;
    expect(await readTop('owner=ann&tag=spring')).toContainEqual(expect.objectContaining({ id: 'poster', clicks: 17 }));
    await eventually(async () =>
      expect(await readTop('owner=ann')).toContainEqual(expect.objectContaining({ id: 'poster', clicks: 5 })),
    );
    await eventually(async () => expect(await service.clicksOn('busy')).toBeGreaterThanOrEqual(CLICKS.busy));
    expect([await service.clicksOn('busy'), (await readStats('busy')).total_clicks]).toEqual([210, 210]);
  }

  async function repeatsNoCode({ api }) {
    // Its item is gone, so only the counter knows that this code was given out.
    for (const alias of [filled.reclaimed, 'erased', 'deleted']) {
      const { body } = await api('POST', '/v1/links', { body: { url: 'https://other.example/', alias } });
      expect({ alias, error: body.error }).toEqual({ alias, error: 'alias_conflict' });
    }
    // More than one block of the counter.
    const codes = [...filled.codes];
    const body = { links: Array(100).fill({ url: 'https://other.example/' }) };
    for (let batch = 0; batch < 11; batch++) {
      codes.push(...(await api('POST', '/v1/links/batch', { body })).body.results.map(({ link }) => link.code));
    }
    expect(new Set(codes).size).toBe(filled.codes.length + 1100);
  }

  async function honoursClaims({ api }) {
    const post = (path, body, key) =>
      api('POST', path, { ...filled.keys.ann, body, headers: key && { 'idempotency-key': key } });
    expect((await post('/v1/links', IDEMPOTENT, 'single')).body.code).toBe(filled.idempotent);
    expect((await post('/v1/links', { ...IDEMPOTENT, title: 'Other' }, 'single')).status).toBe(422);
    const { results } = (await post('/v1/links/batch', IDEMPOTENT_BATCH, 'batch')).body;
    expect(results.map(({ link }) => link.code)).toEqual(filled.batched);
    expect((await post('/v1/links', REUSED)).body).toMatchObject({ code: filled.reused, reused: true });
  }

  async function keepsItsRules({ api }) {
    const create = async (fields, caller) =>
      (await api('POST', '/v1/links', { body: { url: 'https://example.com/', ...fields }, ...caller })).body.error;
    expect(await create({}, filled.keys.spent)).toBe('rate_limited');
    expect(await create({ url: 'https://a.bad.example/' })).toBe('blocked_url');
    expect(await create({ alias: 'jobs' }, filled.keys.ann)).toBe('reserved_alias');
  }

  async function acceptsEdits({ api }) {
    const headers = { 'if-match': expected['/v1/links/poster'].etag };
    const { url, title, forward_query } = expected['/v1/links/poster'].body;
    const edited = await api('PATCH', '/v1/links/poster', { ...filled.keys.ann, headers, body: { tags: ['new'] } });
    expect(edited.body).toMatchObject({ url, title, forward_query, tags: ['new'] });
    expect((await api('GET', '/v1/links/poster/history')).body.history).toMatchObject([
      { changes: { tags: { from: ['spring'], to: ['new'] } } },
      ...expected['/v1/links/poster/history'].body.history,
    ]);
    expect((await api('POST', '/v1/links/deleted/restore', filled.keys.ann)).body.status).toBe('active');
  }

  test.each([
    ['every released field reads the same', readsTheSame],
    ['counting goes on exactly, with the clicks that were still in the stream', countsExactly],
    ['no code is given out twice', repeatsNoCode],
    ['a repeated create finds the link that the release made', honoursClaims],
    ['rate limits, the blocklist and settings still apply', keepsItsRules],
    ['a link can be edited, and its history goes on', acceptsEdits],
  ])('%s', (_, check) => runOn(packageRoot, check));

  test('the purge and the erasure that the release queued are carried out', async () => {
    const service = await startWatchedService({ data: await copyFolder(), manualClock: true });
    try {
      await service.advance(15 * 60);
      expect(service.calls.flatMap(({ input }) => input.paths ?? [])).toContain('/edited-last');
      expect(service.calls).toContainEqual(
        expect.objectContaining({
          caller: 'rescan',
          action: 'DeleteItem',
          input: expect.objectContaining({ Key: { pk: { S: 'report' }, sk: { S: 'erased' } } }),
        }),
      );
      expect(service.logs.filter(({ line }) => line.includes('"ERROR"'))).toEqual([]);
    } finally {
      await service.stop();
    }
  });

  test.each([
    ['a renamed field', 'forward_query', 'pass_query', readsTheSame, /forward_query/],
    ["the history's changed key", 'history#', 'changes#', readsTheSame, /- +"action": "created"/],
    ["the counter's changed key", 'pk:"counter"', 'pk:"ids"', repeatsNoCode, /alias_conflict/],
    ["a claim's changed key", 'idempotency#', 'retry#', honoursClaims, /Expected: .*\nReceived: /],
    [
      "a checkpoint's changed name",
      '"base64url").slice(0,6)',
      '"base64url").slice(0,7)',
      countsExactly,
      /total_clicks/,
    ],
  ])('the test goes red for %s', async (_, from, to, check, failure) => {
    await expect(runOn(await mutateBuild(newPath(), from, to), check)).rejects.toThrow(failure);
  });
});
