import assert from 'node:assert/strict';
import pMap from 'p-map';
import { seededRandom, zipfSampler } from '../../lib/tools/capacity/random.js';
import { eventually } from '../support/client.js';
import { startBare } from './baselines.js';
import { createMany } from '../support/stack-jobs.js';
import { compare, CONNECTIONS, load, times, verdict, whole, withStack } from './measure.js';

/** Requests on each connection in a round. Over many links, a shorter round would be mostly first misses. */
const EACH = { oneLink: 4000, manyLinks: 12_000 };
/** A round over thousands of links leaves a backlog, which takes a slow machine two minutes to count. */
const BACKLOG_MS = 600_000;

/** Clicks the paths of `makeRequests()` at the stack and at the bare server, and checks each link's count afterwards. */
async function clickThrough(service, each, makeRequests) {
  const sent = new Map();
  function noted() {
    const list = makeRequests();
    for (const { path } of list) sent.set(path, (sent.get(path) ?? 0) + each / list.length);
    return list;
  }
  const isCounted = async ([path, clicks]) =>
    eventually(async () => assert.equal(await service.clicksOn(path.slice(1)), clicks), { timeout: BACKLOG_MS });
  async function subject() {
    const result = await load(service.url, each, noted);
    // Before the next baseline, which a backlog would slow.
    await pMap(sent, isCounted, { concurrency: 8 });
    return result;
  }
  const bare = await startBare();
  try {
    const result = await compare(() => load(bare.url, each, makeRequests), subject);
    const clicks = [...sent.values()].reduce((total, count) => total + count);
    assert.equal(clicks % (each * CONNECTIONS), 0);
    return {
      ...result,
      text: `${result.text}, p99 ${result.p99.toFixed(1)} ms, ${whole(clicks)} clicks counted exactly`,
    };
  } finally {
    await bare.stop();
  }
}

async function oneLink(service, fields) {
  const { code } = await service.create(fields);
  return clickThrough(service, EACH.oneLink, () => [{ path: `/${code}` }]);
}

export const hot = () =>
  withStack({}, async function* (service) {
    const { text, percent } = await oneLink(service);
    yield `${text} ${verdict('30%', percent >= 30)}`;
  });

/** The visitor matches the last rule. */
const RULES = [{ systems: ['ios'] }, { systems: ['android'] }, { countries: ['DE'] }, { systems: ['windows'] }].map(
  (conditions, at) => ({ name: `rule ${at}`, if: conditions, url: `https://example.com/${at}` }),
);

export const rules = () =>
  withStack({}, async function* (service) {
    const { text, percent } = await oneLink(service, { rules: RULES });
    yield `${text} ${verdict('30%', percent >= 30)}`;
  });

export const uncached = () =>
  withStack({ SHORTLINK_EDGE_CACHE: '0' }, async function* (service) {
    const { text, percent } = await oneLink(service);
    yield `${text} ${verdict('20%', percent >= 20)}`;
  });

export const zipf = () =>
  withStack({}, async function* (service) {
    const codes = await createMany(service, 5000);
    const rank = zipfSampler(codes.length, seededRandom(1));
    const { text, percent } = await clickThrough(service, EACH.manyLinks, () =>
      times(EACH.manyLinks / 3, () => ({ path: `/${codes[rank() - 1]}` })),
    );
    yield `${text} ${verdict('20%', percent >= 20)}`;
  });
