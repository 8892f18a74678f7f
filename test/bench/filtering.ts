import assert from 'node:assert/strict';
import pMap from 'p-map';
import { functions } from '../../lambdas/contract/functions.js';
import { seededRandom, zipfSampler } from '../../lib/tools/capacity/random.js';
import { withBareTables } from './baselines.js';
import { loadCounting, measureProcessor } from './counting.js';
import { median, times, verdict, whole } from './measure.js';

const [SHARDS, BATCHES, BATCH_CLICKS] = [4, 125, 100];
const DAY_CLICKS = SHARDS * BATCHES * BATCH_CLICKS;
const [DAYS, TOO_MANY_DAYS] = [1_000_000 / DAY_CLICKS, 2_000_000 / DAY_CLICKS + 1];

const toDate = (index) => new Date(Date.UTC(2031, 0, 1 + index)).toISOString().slice(0, 10);

/** An owner's day with 50,000 clicks, each from another visitor, with Zipf links, referrers, countries and cities. */
function makeDay({ agents, DAY, line, mergeInto, shard }) {
  const random = seededRandom(1);
  const [link, referrer, country, city, agent] = [5000, 5000, 100, 30, 3].map((values) => zipfSampler(values, random));
  const items = new Map();
  for (const next of times(SHARDS, (number) => shard(number))) {
    for (let batch = 0; batch < BATCHES; batch++) {
      const click = () =>
        line({
          time: ((batch + random()) * (DAY - 1)) / BATCHES,
          logData: `link${link()} default\tCity ${city()}`,
          address: times(4, () => Math.floor(random() * 256)).join('.'),
          agent: Object.values(agents)[agent() - 1].text,
          referrer: random() < 0.5 ? '' : `https://site${referrer()}.example/`,
          country: ((rank) => String.fromCharCode(65 + (rank % 26), 65 + rank / 26))(country()),
        });
      mergeInto(items, [next(...times(BATCH_CLICKS, click))], (scope) => scope === '#owner#ann');
    }
  }
  return [...items.values()];
}

/** The API's processor time and memory for a filter that all of a million clicks match, and its time to refuse more. */
export const filtering = () =>
  withBareTables(async function* (tables, endpoint) {
    const counting = await loadCounting();
    const day = makeDay(counting).filter(({ period }) => period[0] !== 'p');
    const copy = (index) =>
      day
        // A refusal reads no pages.
        .filter(({ period }) => period[0] === 'e' || index < DAYS)
        .map((item) => {
          const [first, last] = [item.first, item.last].map((time) => time && time + Date.parse(toDate(index)));
          return { ...item, first, last, period: item.period.replace('1970-01-01', toDate(index)), ttl: 4e9 };
        });
    await pMap(times(TOO_MANY_DAYS, copy).flat(), (item) => tables.clicks.put(item), { concurrency: 16 });

    const client = counting.createDynamoClient({ endpoint });
    const stats = counting.readStats(new counting.Table(client, 'clicks'));
    const ask = (days) => stats.owner('ann', { from: toDate(0), to: toDate(days - 1), variant: ['default'] });
    const runs = [];
    const read = async () => assert.equal((await ask(DAYS)).total_clicks, DAYS * DAY_CLICKS);
    while (runs.length < 3) runs.push(await measureProcessor(read));
    yield `${whole(median(runs))} ms (${whole(runs[0])} the first time) for a million clicks ${verdict('3 s', Math.max(...runs) < 3000)}`;

    const [used, most] = [process.resourceUsage().maxRSS / 1024, functions.api.memoryMb];
    yield `${whole(used)} MB at most, with making the clicks ${verdict(`${whole(most)} MB`, used < most)}`;

    const started = performance.now();
    await assert.rejects(ask(TOO_MANY_DAYS), /too many to filter/);
    const refusal = performance.now() - started;
    client.destroy();
    yield `${whole(refusal)} ms to refuse ${whole(TOO_MANY_DAYS * DAY_CLICKS)} clicks ${verdict('1 s', refusal < 1000)}`;
  });
