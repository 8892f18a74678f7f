import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import kinesalite from 'kinesalite';
import { LogShipper } from '../../../lib/local/clicks/log-shipper.js';
import { pollShard } from '../../../lib/local/clicks/poller.js';
import { Shard } from '../../../lib/local/clicks/shard.js';
import { close, listenAsService } from '../../../lib/local/loopback.js';
import { storageClient } from '../../../lib/local/storage/client.js';
import { provideStream } from '../../../lib/local/storage/provision.js';
import { eventually } from '../../support/client.js';

let server, call, shard;
beforeEach(async () => {
  server = kinesalite({ createStreamMs: 0 });
  call = storageClient('kinesis', await listenAsService(server));
  await provideStream(call, { name: 'lines', shards: 1 });
  [shard] = await Shard.listAll(call, 'lines');
});
afterEach(() => {
  jest.restoreAllMocks();
  return close(server);
});

const put = (...texts) =>
  call('PutRecords', { StreamName: 'lines', Records: texts.map((text) => ({ PartitionKey: 'k', Data: btoa(text) })) });
const stored = async () => (await shard.read(undefined, 1000)).map(({ Data }) => atob(Data));

test('the shipper packs lines, keeps them through a failure, and is congested while its buffer is full', async () => {
  const flaky = jest.fn(call).mockRejectedValueOnce(new Error('down'));
  const shipper = new LogShipper(flaky, 'lines', 300_000);
  const lines = Array.from({ length: 3000 }, (_, index) => `${String(index).padStart(99)}\n`);
  for (const line of lines) {
    expect(shipper.congestion).toBeUndefined();
    shipper.write(line);
  }
  const { congestion } = shipper;

  await expect(shipper.step()).rejects.toThrow('down');
  expect(shipper.congestion).toBeDefined();
  await shipper.step();
  await congestion;
  expect(shipper).toMatchObject({ congestion: undefined, isEmpty: true });
  expect(await stored()).toHaveLength(3);
  expect((await stored()).join('')).toBe(lines.join(''));
});

// This is what limits the loss from kill -9 to the last second's clicks.
test('the shipper sends even one line with its next step, and pauses for 100 ms at most', async () => {
  const shipper = new LogShipper(call, 'lines');
  expect(await shipper.step()).toBeLessThanOrEqual(100);
  shipper.write('one\n');
  expect(await shipper.step()).toBeLessThanOrEqual(100);
  expect(await stored()).toEqual(['one\n']);
});

test('the poller goes on from its checkpoint, and redelivers from the first record that failed', async () => {
  const kept = new Map();
  const checkpoints = { get: (key) => kept.get(key), put: (key, value) => kept.set(key, value) };
  const batches = [];
  const step = (answer = () => undefined) =>
    pollShard(shard, checkpoints, async ({ Records }) => {
      batches.push(Records.map(({ kinesis }) => atob(kinesis.data)).join(''));
      return answer(Records);
    });
  const failing = (itemIdentifier) => ({ batchItemFailures: [{ itemIdentifier }] });

  await put(...'abcdefghij');
  await expect(step(() => Promise.reject(new Error('crash')))).rejects.toThrow('crash');
  await expect(step(() => failing('nonsense'))).rejects.toThrow('retried');
  await expect(step((records) => failing(records[8].kinesis.sequenceNumber))).rejects.toThrow('retried');
  await step();
  await shard.trim();
  await step();
  await put('k');
  await step();
  expect(batches).toEqual(['abcdefghij', 'abcdefghij', 'abcdefghij', 'ij', 'k']);
});

test('a trim frees the records that are past the retention, and no others', async () => {
  const began = Date.now();
  const clock = jest.spyOn(Date, 'now');
  const at = (hours) => clock.mockReturnValue(began + hours * 3_600_000);
  await put(...Array(120).fill('old'));
  at(2);
  await put('recent');
  at(25);
  await shard.trim();
  // Back in time, where kinesalite would still show the old records if it had them.
  clock.mockRestore();
  await eventually(async () => expect(await stored()).toEqual(['recent', '']));
});
