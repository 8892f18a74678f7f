import assert from 'node:assert/strict';
import { clickBatch } from '../../lambdas/contract/click-log.js';
import { seededRandom, zipfSampler } from '../../lib/tools/capacity/random.js';
import { loadCounting, measureProcessor } from './counting.js';
import { median, times, verdict, whole } from './measure.js';

const BATCHES = 15;

/** One line a record, as CloudFront sends them, from 200 browsers, 500 referrers and 65,536 addresses. */
function batchesFor({ agents, line, shard }, links) {
  const random = seededRandom(1);
  const [link, browser, referrer] = [links, 200, 500].map((count) => zipfSampler(count, random));
  const next = shard();
  const click = (code) =>
    line({
      path: `/${code}`,
      logData: `${code} default`,
      address: `198.18.${Math.floor(random() * 256)}.${Math.floor(random() * 256)}`,
      agent: agents.chrome.text.replace('151.0.0', `151.0.${browser()}`),
      referrer: random() < 0.5 ? '' : `https://site${referrer()}.example/page`,
    });
  // Through JSON, as Lambda delivers them.
  return () => JSON.parse(JSON.stringify(times(clickBatch.size, () => next(click(`link${link()}`)))));
}

/** The clicks that one second of processor time parses and merges into their three scopes. */
export async function* folding() {
  const counting = await loadCounting();
  for (const links of [1, 5000]) {
    const items = new Map();
    const nextBatch = batchesFor(counting, links);
    const durations = [];
    while (durations.length < BATCHES) {
      const records = nextBatch();
      durations.push(await measureProcessor(() => counting.mergeInto(items, records)));
    }
    const counted = [...items.values()].reduce((total, item) => total + (item.clicks ?? 0), 0);
    assert.equal(counted, 3 * BATCHES * clickBatch.size, 'Each click is in a link, an owner and everyone.');

    const rate = (1000 * clickBatch.size) / median(durations);
    const work = links === 1 ? 'one link' : `Zipf over ${whole(links)} links`;
    yield `${whole(rate)} clicks/s, ${work} ${verdict('20,000', rate > 20_000)}`;
  }
}
