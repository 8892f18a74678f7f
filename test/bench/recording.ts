import assert from 'node:assert/strict';
import pMap from 'p-map';
import { loadCurrent, loadReleased, measureProcessor } from './aggregators.js';
import { withBareTables } from './baselines.js';
import { median, times, verdict, whole } from './measure.js';

const LINKS = 2000;
const BATCHES = 7;

/** A function that gives a build its next batch, with one click for each link, and measures its time for a link. */
function prepare(build, client, prefix, options) {
  const table = new build.Table(client, 'clicks');
  const next = build.shard();
  return async () => {
    const records = times(LINKS, (link) => next(build.line({ path: `/${prefix}${link}` })));
    return (await measureProcessor(() => build.deliver(table, records, options))) / LINKS;
  };
}

/** The aggregator's own processor time for each link in a batch, which the capacity model takes. */
export const recording = () =>
  withBareTables(async function* (tables, endpoint) {
    const builds = [await loadCurrent(), await loadReleased()];
    const [current, released] = builds;
    const [client, releasedClient] = builds.map((build) => build.createDynamoClient({ endpoint }));
    const link = (n) => ({ code: `link${n}`, url: 'https://example.com/', owner: `owner${n % 10}`, tags: ['spring'] });
    await pMap(times(LINKS, link), (item) => tables.links.put(item), { concurrency: 16 });
    // As it is from an hour after the upgrade.
    await tables.clicks.put({ code: '#format', period: '2', since: 0 });
    const deliver = prepare(current, client, 'link', { links: new current.Table(client, 'links') });
    const deliverReleased = prepare(released, releasedClient, 'old');

    const turns = [];
    while (turns.length < BATCHES) turns.push({ now: await deliver(), then: await deliverReleased() });
    for (const each of [client, releasedClient]) each.destroy();
    assert.equal((await current.readStats(tables.clicks).owner('owner3')).total_clicks, (BATCHES * LINKS) / 10);

    const [now, then] = ['now', 'then'].map((name) => median(turns.map((turn) => turn[name])));
    const percent = median(turns.map((turn) => (100 * turn.now) / turn.then));
    yield `${now.toFixed(2)} ms for each link in a batch, ${whole(percent)}% of the release's ${then.toFixed(2)} ms ${verdict('50%', percent <= 50)}`;
  });
