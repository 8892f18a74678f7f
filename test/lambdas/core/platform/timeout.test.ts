import { expect, test } from '@jest/globals';
import { AWS_CLIENT_CONFIG } from '../../../../lambdas/core/platform/aws-client.js';
import { createDynamoClient, Table } from '../../../../lambdas/core/platform/table.js';
import { withDeadline, withTimeout } from '../../../../lambdas/core/platform/timeout.js';
import { useDatabase } from '../../../support/database.js';

const database = useDatabase();
const LONG = 60_000;

async function setUp() {
  const { endpoint, links } = await database.fresh();
  const table = new Table(createDynamoClient({ ...AWS_CLIENT_CONFIG, endpoint }), links.name);
  let resume;
  const resumed = new Promise((resolve) => (resume = resolve));
  return {
    write: () => table.put({ code: 'a' }),
    resumed,
    /** Lets the work that was left behind go on, and expects its write to be refused. */
    async expectRefused(late) {
      resume();
      await expect(late).rejects.toMatchObject({ name: 'AbortError' });
      expect(await links.get({ code: 'a' })).toBeUndefined();
    },
  };
}

test('a write within the time is made', async () => {
  expect(await withTimeout(LONG, (await setUp()).write)).toBe(true);
});

test.each([
  ['has answered', LONG, async () => undefined],
  ['has failed', LONG, () => Promise.reject(new Error('Failed.'))],
  ['has run out of time', 1010, (late) => late],
])('no write starts once the handler %s, not even under a timeout of its own', async (_, left, end) => {
  for (const leave of [
    ({ resumed, write }) => resumed.then(write),
    ({ resumed, write }) => withTimeout(LONG, () => resumed.then(write)),
    ({ resumed, write }) => resumed.then(() => withTimeout(LONG, write)),
  ]) {
    const { expectRefused, ...work } = await setUp();
    let late;
    await withDeadline(() => end((late = leave(work))))({}, { getRemainingTimeInMillis: () => left }).catch(
      () => undefined,
    );
    await expectRefused(late);
  }
});

test('no write starts after the deadline, although its timer could not run', async () => {
  const { write, expectRefused } = await setUp();
  let late;
  await withTimeout(5, () => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    return (late = write());
  }).catch(() => undefined);
  await expectRefused(late);
});
