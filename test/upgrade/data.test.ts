// What a release stored opens whole in the current build, and no release opens it after that.
import { describe, expect, test } from '@jest/globals';
import { mutateBuild } from '../support/builds.js';
import { eventually } from '../support/client.js';
import { verify } from '../support/receiver.js';
import { useScratch } from '../support/scratch.js';
import { startServeProcess } from '../support/serve-process.js';
import { startWatchedService, useService } from '../support/service.js';
import * as checks from './data-checks.js';
import { useFilledFolder } from './filled-folder.js';
import { firstRelease, releases } from './releases.js';

const newPath = useScratch();

describe.each(releases)('the data folder of $commit', (release) => {
  const folder = useFilledFolder(release);
  const isLater = release.isAtLeast('d798b07');

  // They share a stack, because it is slow to start. Only the first needs all to be as the release left it.
  describe('in the current build', () => {
    const service = useService(async () => ({ data: await folder.copy(), env: folder.env }), startServeProcess);

    test.each([
      ['every released field reads the same', checks.readsTheSame],
      ['counting goes on exactly, with the clicks that were still in the stream', checks.countsExactly],
      ['no code is given out twice', checks.repeatsNoCode],
      ['a repeated create finds the link that the release made', checks.honoursClaims],
      ['rate limits, the blocklist and settings still apply', checks.keepsItsRules],
      ['a link can be edited, and its history goes on', checks.acceptsEdits],
      ...(isLater
        ? [
            ['passwords and click limits hold', checks.keepsProtection],
            ['a repeated create with a password or an external id finds its link', checks.honoursLaterClaims],
            ['sessions and personal keys keep their roles', checks.keepsPeoplesRights],
          ]
        : []),
    ])('%s', (_, check) => check(service, folder));
  });

  describe('with what the release left in its queues', () => {
    const service = useService(async () => {
      const data = await folder.copy();
      folder.receiver.requests.length = 0;
      folder.receiver.answer = 204;
      return { data, env: folder.env, manualClock: true };
    }, startWatchedService);

    test('the purge and the erasure are carried out', async () => {
      await service.advance(15 * 60);
      const cacheTag = `#${Buffer.from('edited-last').toString('hex')}`;
      expect(service.calls.flatMap(({ input }) => input.paths ?? [])).toContain(cacheTag);
      expect(service.calls).toContainEqual(
        expect.objectContaining({
          caller: 'rescan',
          action: 'DeleteItem',
          input: expect.objectContaining({ Key: { pk: { S: 'report' }, sk: { S: 'erased' } } }),
        }),
      );
      expect(service.logs.filter(({ line }) => line.includes('"ERROR"'))).toEqual([]);
    });

    if (!isLater) return;

    /** The first request to the webhook `name` that `matches`, once its released secret has verified it. */
    const receive = (name, matches) =>
      eventually(async () => {
        await service.advance(60);
        const request = folder.receiver.requests.find((one) => one.path === `/${name}` && matches(one));
        if (!request) throw new Error(`The webhook ${name} has not got its event.`);
        return verify(folder.filled.webhooks[name].secret, request, request.headers['webhook-timestamp'] * 1000);
      });

    test("a failing webhook's retry arrives, with its id", async () => {
      const retry = await receive('failing', ({ headers }) => headers['webhook-id'] === folder.filled.webhooks.waiting);
      expect(retry).toMatchObject({ type: 'link.created', data: { code: 'hooked' } });
    });

    test('a webhook gets new links and clicks, and so does a paused one once it is resumed', async () => {
      const { key, paused } = folder.filled.webhooks;
      expect((await service.api('POST', `/v1/webhooks/${paused.id}/resume`, key)).body.status).toBe('active');
      await service.advance(60);
      const { code } = await service.create({ tags: ['hooked'] }, key);
      await service.visit('/hooked');
      for (const name of ['working', 'paused']) await receive(name, ({ payload }) => payload.data.code === code);
      const { data } = await receive('working', ({ payload }) => payload.type === 'link.clicked');
      expect(data.clicks).toMatchObject([{ code: 'hooked' }]);
    });
  });

  test('is refused by every release once the current build has opened it', async () => {
    const options = { data: await folder.copy(), env: folder.env };
    await (await startServeProcess(options)).stop();
    for (const { root } of releases) {
      const outcome = await startServeProcess({ ...options, root }).then(
        ({ stop }) => stop(),
        (error) => error,
      );
      expect(outcome).toMatchObject({
        exitCode: 1,
        output: expect.stringMatching(/^error: The data folder .* release/),
      });
    }
  });

  test('stays open to the release if the current build only finds it in use', async () => {
    const options = { data: await folder.copy(), env: folder.env };
    const running = await startServeProcess({ ...options, root: release.root });
    await expect(startServeProcess(options).finally(running.stop)).rejects.toThrow('is in use');
    expect(await (await startServeProcess({ ...options, root: release.root })).stop()).toBe(0);
  });

  if (release !== firstRelease) return;

  test.each([
    ['a renamed field', 'forward_query', 'pass_query', checks.readsTheSame, /forward_query/],
    ["the history's changed key", 'history#', 'changes#', checks.readsTheSame, /- +"action": "created"/],
    ["the counter's changed key", 'pk:"counter"', 'pk:"ids"', checks.repeatsNoCode, /alias_conflict/],
    ["a claim's changed key", 'idempotency#', 'retry#', checks.honoursClaims, /Expected: .*\nReceived: /],
    [
      "a checkpoint's changed name",
      '"base64url").slice(0,6)',
      '"base64url").slice(0,7)',
      checks.countsExactly,
      /total_clicks/,
    ],
  ])('the test goes red for %s', async (_, from, to, check, failure) => {
    await expect(folder.runOn(await mutateBuild(newPath(), from, to), check)).rejects.toThrow(failure);
  });
});
