import assert from 'node:assert/strict';
import { clickBatch } from '../../lambdas/contract/click-log.js';
import { sumClicks } from '../../lambdas/core/clicks/day-item.js';
import { seededRandom, zipfSampler } from '../../lib/capacity/random.js';
import { agents, line, mergeInto, shard, times } from '../lambdas/core/clicks/fixtures.js';

const BATCHES = 30;

/** Records a second in each batch: one line each, as CloudFront sends them, from 200 browsers, 500 referrers and 65,536 addresses. */
export function ratesOver(links) {
  const random = seededRandom(1);
  const [link, browser, referrer] = [links, 200, 500].map((count) => zipfSampler(count, random));
  const next = shard();
  const click = () =>
    line({
      path: `/link${link()}`,
      address: `198.18.${Math.floor(random() * 256)}.${Math.floor(random() * 256)}`,
      agent: agents.chrome.text.replace('151.0.0', `151.0.${browser()}`),
      referrer: random() < 0.5 ? '' : `https://site${referrer()}.example/page`,
    });
  const items = new Map();
  const rates = times(BATCHES, () => {
    // Through JSON, as Lambda delivers them.
    const records = JSON.parse(JSON.stringify(times(clickBatch.size, () => next(click()))));
    const start = performance.now();
    mergeInto(items, records);
    return (clickBatch.size * 1000) / (performance.now() - start);
  });
  assert.equal(
    [...items.values()].reduce((total, item) => total + sumClicks(item), 0),
    BATCHES * clickBatch.size,
  );
  return rates;
}
