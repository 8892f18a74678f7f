// A restore turns the counter back, in a table of another name.
import { describe, expect, test } from '@jest/globals';
import { COUNTER_KEY, LEASE_BLOCK_SIZE } from '../../../../lambdas/contract/tables.js';
import { Counter } from '../../../../lambdas/core/codes/counter.js';
import { race } from '../../../support/client.js';
import { useDatabase } from '../../../support/database.js';
import { FAULTS, watch } from '../../../support/faults.js';

const database = useDatabase();
const BILLION = 1e9;

/** As releases before 0.2.0 stored it. */
const RELEASED = { ...COUNTER_KEY, leased: 5000, shuffle_key: '2a'.repeat(32) };

/** A new table that holds `item`, and a way to start function instances on it. */
async function createTable(item, isAdopted) {
  const { client, control } = await database.fresh();
  if (item) await control.put(item);
  return {
    watcher: watch(client),
    backUp: () => control.get(COUNTER_KEY),
    start: () => new Counter(control, isAdopted),
  };
}

const restore = (backup) => createTable(backup, true);

/** A table that has leased a block before its backup, and the `lost` one after it. */
async function loseBlock() {
  const original = await createTable();
  await original.start().lease();
  return { original, backup: await original.backUp(), lost: await original.start().lease() };
}

const firstCode = ({ cipher, next }) => cipher.encrypt(next);

function expectAdjoining(blocks) {
  const starts = blocks.map(({ next }) => next).toSorted((one, other) => one - other);
  expect(starts).toEqual(starts.map((_, index) => starts[0] + index * LEASE_BLOCK_SIZE));
}

describe('in a restored table', () => {
  test('the counter jumps once, however many instances find it, and keeps its cipher', async () => {
    const { backup, lost } = await loseBlock();
    const { start, backUp } = await restore(backup);
    const blocks = [...(await race(12, () => start().lease())), await start().lease()];
    expect(blocks[0].next).toBeGreaterThan(BILLION);
    expectAdjoining(blocks);
    expect((await backUp()).skipped).toHaveLength(1);
    expect(blocks[0].cipher.encrypt(lost.next)).toBe(firstCode(lost));
  });

  // The first write is the lease that finds another name, the second is the jump, and the third is the lease again.
  test.each(FAULTS.flatMap((fault) => [1, 2, 3].map((write) => [write, fault])))(
    'it jumps once if write %i has the fault "%s"',
    async (write, fault) => {
      const { start, backUp, watcher } = await restore((await loseBlock()).backup);
      watcher.fail(write, fault);
      const counter = start();
      const block = await counter.lease().catch(() => counter.lease());
      expect(watcher.struck).toBe(true);
      expect(block.next).toBeGreaterThan(BILLION);
      expect((await backUp()).skipped).toHaveLength(1);
    },
  );

  test('no alias can take a lost code, before the first lease or after it', async () => {
    const { backup, lost } = await loseBlock();
    const counter = (await restore(backup)).start();
    expect(await counter.hasLeased(firstCode(lost))).toBe(true);
    const block = await counter.lease();
    expect([await counter.hasLeased(firstCode(lost)), await counter.hasLeased(firstCode(block))]).toEqual([true, true]);
  });

  test('aliases that spell the ids it has jumped over, or not yet reached, stay free', async () => {
    const counter = (await restore((await loseBlock()).backup)).start();
    const { cipher, next, end } = await counter.lease();
    expect(await counter.hasLeased(...[BILLION / 2, next - 1, end].map((id) => cipher.encrypt(id)))).toBe(false);
  });

  test('two restores of one backup part ways', async () => {
    const { backup } = await loseBlock();
    const blocks = await race(2, async () => (await restore(backup)).start().lease());
    expect(Math.abs(blocks[0].next - blocks[1].next)).toBeGreaterThanOrEqual(LEASE_BLOCK_SIZE);
  });

  test('a restore of the restored table jumps again, and knows the codes that each has lost', async () => {
    const { backup, lost } = await loseBlock();
    const first = await restore(backup);
    await first.start().lease();
    const second = (await restore(await first.backUp())).start();
    const lostAgain = await first.start().lease();
    expect((await second.lease()).next).toBeGreaterThan(lostAgain.next + BILLION / 2);
    for (const block of [lost, lostAgain]) expect(await second.hasLeased(firstCode(block))).toBe(true);
  });

  test('a backup from before the first link starts anew, with another cipher', async () => {
    const { lost } = await loseBlock();
    const block = await (await restore(undefined)).start().lease();
    expect(block.next).toBe(0);
    expect(block.cipher.encrypt(lost.next)).not.toBe(firstCode(lost));
  });
});

test('after a switch back, and forth again, each table goes on where it was, far from the other', async () => {
  const { original, backup, lost } = await loseBlock();
  const restored = await restore(backup);
  const there = await restored.start().lease();
  const back = await original.start().lease();
  expectAdjoining([lost, back]);
  expectAdjoining([there, await restored.start().lease()]);
  expect(there.next - back.next).toBeGreaterThan(BILLION - 2 * LEASE_BLOCK_SIZE);
});

describe('a released counter, which names no table,', () => {
  test("goes on in the deployment's own table, where an upgrade costs no alias, and jumps once it is restored", async () => {
    const { start, backUp } = await createTable(RELEASED);
    const { next, end, cipher } = await start().lease();
    expect([next, await start().hasLeased(cipher.encrypt(end))]).toEqual([RELEASED.leased, false]);
    expect((await (await createTable(await backUp())).start().lease()).next).toBeGreaterThan(BILLION);
  });

  test('jumps in an adopted table, which may hold a backup from before the upgrade', async () => {
    const lost = await (await createTable(RELEASED)).start().lease();
    const { start } = await restore(RELEASED);
    expect(await start().hasLeased(firstCode(lost))).toBe(true);
    const blocks = await race(3, () => start().lease());
    expect(blocks[0].next).toBeGreaterThan(BILLION);
    expectAdjoining(blocks);
  });
});
