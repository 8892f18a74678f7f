import assert from 'node:assert/strict';
import { clickBatch } from '../../lambdas/contract/click-log.js';
import { seededRandom, zipfSampler } from '../../lib/tools/capacity/random.js';
import { loadCurrent, loadReleased, measureProcessor } from './aggregators.js';
import { median, times, verdict, whole } from './measure.js';

const BATCHES = 40;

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

function splitAll(records) {
  let fields = 0;
  for (const { kinesis } of records) {
    for (const text of Buffer.from(kinesis.data, 'base64').toString().split('\n')) fields += text.split('\t').length;
  }
  return fields;
}

/** Each build gets the same clicks in its own log layout. They take turns with the baseline, a batch at a time. */
export async function* folding() {
  const [current, released] = [await loadCurrent(), await loadReleased()];
  for (const links of [1, 5000]) {
    const [items, releasedItems] = [new Map(), new Map()];
    const [nextBatch, nextReleasedBatch] = [current, released].map((build) => batchesFor(build, links));
    const turns = [];
    while (turns.length < BATCHES) {
      const [records, releasedRecords] = [nextBatch(), nextReleasedBatch()];
      turns.push({
        base: await measureProcessor(() => splitAll(records)),
        now: await measureProcessor(() => current.mergeInto(items, records)),
        then: await measureProcessor(() => released.mergeInto(releasedItems, releasedRecords)),
      });
    }
    const counted = [...items.values()].reduce((total, item) => total + (item.clicks ?? 0), 0);
    assert.equal(counted, 3 * BATCHES * clickBatch.size, 'Each click is in a link, an owner and everyone.');

    const percentOf = (name) => median(turns.map((turn) => (100 * turn[name]) / turn.now));
    const rate = (1000 * clickBatch.size) / median(turns.map(({ now }) => now));
    yield [
      `${whole(rate)} records/s, ${links === 1 ? 'one link' : `Zipf over ${whole(links)} links`}`,
      `${whole(percentOf('base'))}% of decoding and splitting`,
      `${whole(percentOf('then'))}% of the release ${verdict('100%', percentOf('then') >= 100)}`,
    ].join(', ');
  }
}
