import assert from 'node:assert/strict';
import pMap from 'p-map';
import { seededRandom, zipfSampler } from '../../lib/tools/capacity/random.js';
import { loadCounting, measureProcessor } from './counting.js';
import { withBareTables } from './baselines.js';
import { median, times, verdict, whole } from './measure.js';

const DAYS = 400;
const [SHARDS, BATCHES, BATCH_CLICKS] = [4, 200, 100];

/** One link's day with 80,000 clicks, each from another visitor, with Zipf referrers and countries. */
function makeDay({ agents, DAY, line, mergeInto, shard }) {
  const random = seededRandom(1);
  const [referrer, country, agent] = [5000, 100, 3].map((values) => zipfSampler(values, random));
  const items = new Map();
  for (const next of times(SHARDS, (number) => shard(number))) {
    for (let batch = 0; batch < BATCHES; batch++) {
      const click = () =>
        line({
          time: ((batch + random()) * DAY) / BATCHES,
          address: times(4, () => Math.floor(random() * 256)).join('.'),
          agent: Object.values(agents)[agent() - 1].text,
          referrer: random() < 0.5 ? '' : `https://site${referrer()}.example/`,
          country: ((rank) => String.fromCharCode(65 + (rank % 26), 65 + rank / 26))(country()),
        });
      mergeInto(items, [next(...times(BATCH_CLICKS, click))], (scope) => scope === 'sale');
    }
  }
  return [...items.values()];
}

/** The API's processor time for the longest report of a link that is busy every day, in a zone that splits two days. */
export const reporting = () =>
  withBareTables(async function* (tables, endpoint) {
    const counting = await loadCounting();
    const day = makeDay(counting);
    const toDate = (index) => new Date(Date.UTC(2031, 0, index)).toISOString().slice(0, 10);
    const items = times(DAYS + 1, (index) =>
      day
        .filter(({ period }) => period[0] === 'e' || (period[0] === 'p' && index % DAYS === 0))
        .map((item) => ({ ...item, period: item.period.replace('1970-01-01', toDate(index)), ttl: 4e9 })),
    );
    await pMap(items.flat(), (item) => tables.clicks.put(item), { concurrency: 16 });

    const client = counting.createDynamoClient({ endpoint });
    let pages = 0;
    client.middlewareStack.add((next) => (args) => (pages++, next(args)));
    const stats = counting.readStats(new counting.Table(client, 'clicks'));
    async function read() {
      const report = await stats.link('sale', { from: toDate(1), to: toDate(DAYS), tz: 'Asia/Kolkata' });
      assert.equal(report.total_clicks, DAYS * SHARDS * BATCHES * BATCH_CLICKS);
    }
    const runs = [];
    while (runs.length < 5) runs.push(await measureProcessor(read));
    client.destroy();
    yield `${whole(median(runs))} ms (${whole(runs[0])} the first time) and ${pages / runs.length} pages for ${DAYS} days ${verdict('1 s', median(runs) < 1000)}`;
  });
