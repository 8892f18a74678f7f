import { BatchWriteCommand } from '@aws-sdk/lib-dynamodb';
import { afterEach, expect, jest, test } from '@jest/globals';
import { Blocklist } from '../../../../lambdas/core/abuse/blocklist.js';
import { race } from '../../../support/client.js';
import { useDatabase } from '../../../support/database.js';
import { beforeNext, FAULTS } from '../../../support/faults.js';
import { id } from '../../../support/link-id.js';
import { abuseServices, BAD, beforeScan } from './fixture.js';

const database = useDatabase();
afterEach(() => jest.restoreAllMocks());

const SECOND_PASS = 33;
const LEASE_POLL = 2;

test('a pass that is out of time queues the rest, which misses nothing and does not read the list again', async () => {
  const { put, drain, list, purged, watcher, client, table } = await abuseServices(database);
  const link = await put('c0');
  for (let first = 0; first < 1100; first += 25) {
    const copies = Array.from({ length: 25 }, (_, index) => first + index).map((at) => ({
      PutRequest: { Item: { ...link, code: `c${at}`, ...(at % 50 === 0 && { url: BAD }) } },
    }));
    await client.send(new BatchWriteCommand({ RequestItems: { [table.name]: copies } }));
  }
  await list();
  watcher.calls.length = 0;
  await drain(0, { hasTime: () => false });
  expect(purged.flatMap(({ codes }) => codes)).toHaveLength(22);
  expect(watcher.calls.filter((call) => ['Scan', 'Query'].includes(call))).toEqual(['Scan', 'Query', 'Scan']);
});

test('many changes cost one pass at once and one later, which finds a link that was made meanwhile', async () => {
  const { put, drain, list, readThreat, watcher } = await abuseServices(database);
  const countPasses = () => watcher.calls.filter((call) => call === 'Scan').length;
  for (let index = 0; index < 20; index++) await list(`${index}.example`);
  await drain();
  await put('late', { url: 'https://19.example/' });
  expect(countPasses()).toBe(1);
  await drain(SECOND_PASS);
  expect([countPasses(), await readThreat('late')]).toEqual([2, 'blocklist']);
});

test('a change during a pass is applied after it, also to the links that it had passed', async () => {
  const { put, drain, list, links, readThreat } = await abuseServices(database);
  await put('a', { url: BAD });
  await put('b', { url: 'https://worse.example/' });
  await list();
  beforeNext(links, 'changeMany', async () => {
    await list('worse.example');
    await drain();
  });
  await drain();
  await drain(LEASE_POLL);
  expect([await readThreat('a'), await readThreat('b')]).toEqual(['blocklist', 'blocklist']);
});

test('a pass whose read is slow uses the list as it is afterwards', async () => {
  const { put, drain, list, table, links } = await abuseServices(database);
  await put('a', { url: BAD });
  await list('other.example');
  beforeScan(table, async () => {
    await list();
    await drain();
  });
  await drain();
  expect(await links.get(id('a'))).toMatchObject({ threat: 'blocklist', version: 2 });
});

/** Links that the list has blocked, and a domain that has just left it. `opened` names each link that is written open. */
async function startUnblocking(count) {
  const services = await abuseServices(database);
  const { table, put, unlist } = services;
  await race(count, (index) => put(`c${index}`, { url: BAD, threat: 'blocklist' }));
  await unlist();
  const opened = [];
  const write = table.put.bind(table);
  table.put = async (link, ...rest) => {
    const isStored = await write(link, ...rest);
    if (isStored && !link.threat) opened.push(link.code);
    return isStored;
  };
  return { ...services, opened };
}

test.each([
  ['before it reads the link', 'links', 'changeMany'],
  ['while it copies the history', 'history', 'archiveLastChange'],
  ['while its write is on the way', 'table', 'put'],
])('a pass never opens a link whose domain comes back %s', async (_, part, method) => {
  const services = await startUnblocking(1);
  const { deliver, queued, list, opened, readThreat } = services;
  beforeNext(services[part], method, list);
  await deliver(queued[0]);
  expect([opened, await readThreat('c0')]).toEqual([[], 'blocklist']);
});

test('a domain that comes back in the middle of a page stops the pass from opening any more links', async () => {
  const { deliver, queued, list, links, opened, items, control } = await startUnblocking(50);
  const changeMany = links.changeMany.bind(links);
  jest.spyOn(links, 'changeMany').mockImplementationOnce((changes) => changeMany(changes).finally(list));
  await deliver(queued[0]);
  expect(opened).toHaveLength(20);
  expect((await items()).filter(({ threat }) => threat === 'blocklist')).toHaveLength(50);
  expect((await control.scan({})).items.filter(({ pk }) => pk === 'unblocking')).toEqual([]);
});

test('blocking another domain does not keep a pass from opening a link', async () => {
  const { deliver, queued, list, table, links } = await startUnblocking(1);
  beforeNext(table, 'put', () => list('other.example'));
  await deliver(queued[0]);
  const { threat, version } = await links.get(id('c0'));
  expect([threat, version]).toEqual([undefined, 2]);
});

test('a link is blocked again at once if the request that brought its domain back failed half way', async () => {
  const { deliver, queued, control, table, readThreat } = await startUnblocking(1);
  beforeNext(table, 'put', () => new Blocklist(control).add('bad.example', { owner: 'admin' }));
  await deliver(queued[0]);
  expect(await readThreat('c0')).toBe('blocklist');
});

test.each(FAULTS)('the link is blocked and purged whichever write has the fault "%s"', async (fault) => {
  for (let write = 1, struck = true; struck; write++) {
    const { put, list, queued, deliver, drain, watcher, purged, readThreat } = await abuseServices(database);
    await put('a', { url: BAD });
    await list();
    watcher.fail(write, fault);
    const message = queued.shift();
    await deliver(message).catch(() => deliver(message));
    await drain(LEASE_POLL);
    expect([await readThreat('a'), purged.length > 0]).toEqual(['blocklist', true]);
    struck = watcher.struck;
    if (write <= 5) expect(struck).toBe(true);
  }
});

test('only a pass that follows a failed one purges again what is already blocked', async () => {
  const { put, drain, list, purges, purged } = await abuseServices(database);
  await put('a', { url: BAD });
  await list();
  jest.spyOn(purges, 'send').mockRejectedValueOnce(new Error('No queue.'));
  await drain();
  expect(purged).toEqual([]);
  await list('other.example');
  await drain(SECOND_PASS);
  expect(purged.map(({ codes }) => codes)).toEqual([['a']]);
});

test("an earlier release's message, whose change raised no version, still gets its pass", async () => {
  const { put, drain, deliver, list, control, readThreat } = await abuseServices(database);
  await put('a', { url: BAD });
  await list('other.example');
  await drain(SECOND_PASS);
  await control.put({ pk: 'blocklist', sk: 'bad.example', domain: 'bad.example' });
  await deliver({ job: 'blocklist' });
  expect(await readThreat('a')).toBe('blocklist');
});

test('a pass notes a link that an earlier release cleared', async () => {
  const { put, drain, list, cleared } = await abuseServices(database);
  await put('a', { url: 'https://www.bad.example/', moderation: 'clear' });
  await list();
  await drain();
  expect(await cleared.findLeftUp(['bad.example'])).toEqual(new Map([['bad.example', [id('a')]]]));
});

test('a pass that keeps failing retries with growing delays, and then throws so that the alarm rings', async () => {
  const { put, drain, list, table, rescans } = await abuseServices(database);
  await put('a', { url: BAD });
  await list();
  jest.spyOn(table, 'scan').mockRejectedValue(new Error('No table.'));
  const send = jest.spyOn(rescans, 'send');
  await expect(drain(SECOND_PASS - 1)).rejects.toThrow('No table.');
  expect(send.mock.calls.map(([, delay]) => delay)).toEqual([1, 2, 4, 8, 16]);
});
