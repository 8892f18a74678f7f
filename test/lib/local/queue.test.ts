import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { DataFolder } from '../../../lib/local/data-folder.js';
import { LocalQueue } from '../../../lib/local/services/queue.js';
import { useScratch } from '../../support/scratch.js';

const data = useScratch();
let folder, jobs, dead, now;

beforeEach(async () => {
  now = Date.now();
  jest.spyOn(Date, 'now').mockImplementation(() => now);
  folder = await DataFolder.open(data());
  const deadLetter = { queue: 'dead', maxReceives: 2 };
  jobs = new LocalQueue({ name: 'jobs', delaySeconds: 1, visibilitySeconds: 30, deadLetter }, folder);
  dead = new LocalQueue({ name: 'dead', visibilitySeconds: 30 }, folder);
});
afterEach(async () => {
  jest.restoreAllMocks();
  await folder.close();
});

/** The bodies that are delivered `seconds` from now. */
async function deliver(queue, seconds, handle = () => undefined) {
  now += seconds * 1000;
  let bodies = [];
  const invoke = async (_, { Records }) => ((bodies = Records.map(({ body }) => body)), handle(Records));
  await queue.step({ name: 'worker', batchSize: 2, reportsItemFailures: true }, invoke).catch(() => {});
  return bodies;
}

test("a message waits for its own delay or the queue's, and is delivered once", async () => {
  await jobs.send('late', 8);
  await jobs.send('usual');
  expect(await deliver(jobs, 0.999)).toEqual([]);
  expect(await deliver(jobs, 0.001)).toEqual(['usual']);
  expect(await deliver(jobs, 7)).toEqual(['late']);
  expect(await deliver(jobs, 60)).toEqual([]);
});

test('only the messages that are reported as failed come back, after the visibility timeout', async () => {
  for (const delay of [1, 2, 3]) await jobs.send(`m${delay}`, delay);
  const failSecond = (records) => ({ batchItemFailures: [{ itemIdentifier: records[1].messageId }] });
  expect(await deliver(jobs, 3, failSecond)).toEqual(['m1', 'm2']);
  expect(await deliver(jobs, 29)).toEqual(['m3']);
  expect(await deliver(jobs, 1)).toEqual(['m2']);
});

test('a message that keeps failing moves to the dead-letter queue', async () => {
  const fail = () => Promise.reject(new Error('no'));
  await jobs.send('poison');
  const deliveries = [await deliver(jobs, 30, fail), await deliver(jobs, 30, fail), await deliver(jobs, 30, fail)];
  expect(deliveries).toEqual([['poison'], ['poison'], []]);
  expect(await deliver(dead, 0)).toEqual(['poison']);
});

test('a message is dropped after 14 days', async () => {
  await dead.send('old');
  now += 14 * 86_400_000 + 1;
  await dead.send('new');
  await dead.expire();
  expect(await deliver(dead, 0)).toEqual(['new']);
});

test("message groups take turns, and one whose batch is under way does not hold up another's", async () => {
  for (let count = 0; count < 20; count++) await jobs.send('busy', 0, 'a');
  await jobs.send('quiet', 1, 'ab');
  await jobs.send('plain', 1);
  const turns = [await deliver(jobs, 1), await deliver(jobs, 0), await deliver(jobs, 0), await deliver(jobs, 0)];
  expect(turns).toEqual([['busy', 'busy'], ['quiet'], ['plain'], ['busy', 'busy']]);

  let meanwhile;
  await deliver(jobs, 0, async () => {
    await jobs.send('quiet', 0, 'b');
    meanwhile = [await deliver(jobs, 0), await deliver(jobs, 0)];
  });
  expect(meanwhile).toEqual([['quiet'], []]);
});
