import { expect, test } from '@jest/globals';
import { seededRandom, zipfSampler } from '../../../../lib/tools/capacity/random.js';
import { simulate, total } from '../../../../lib/tools/capacity/traffic.js';

/** Follows every click on every link through the caches and batches, and gives the rates. */
function replay(rate, links, { edges, edgeCacheSeconds, replicas, instances, shards, batchSeconds }) {
  const random = seededRandom(2);
  const [pickLink, pickEdge] = [zipfSampler(links, random), zipfSampler(edges, random)];
  const seconds = 6000;
  const seen = { clicks: 0, pastEdge: 0, atHome: 0, pastMemory: 0, pastDax: 0, replicaReads: 0, batches: 0 };
  const [freshUntil, batches] = [new Map(), new Set()];
  for (let now = -3 * edgeCacheSeconds; now < seconds; now -= Math.log(random()) / rate) {
    const [link, edge] = [pickLink(), pickEdge()];
    const region = (edge - 1) % (1 + replicas);
    const count = (name) => now >= 0 && (seen[name] += 1 / seconds);
    const misses = (cache, lifetime) =>
      !(freshUntil.get(`${link} ${cache}`) > now) && freshUntil.set(`${link} ${cache}`, now + lifetime);

    count('clicks');
    const batch = `${link} ${Math.floor(random() * shards)} ${Math.floor(now / batchSeconds)}`;
    if (!batches.has(batch) && batches.add(batch)) count('batches');
    if (!misses(`edge ${edge}`, region ? 60 : edgeCacheSeconds)) continue;
    count('pastEdge');
    if (!region) count('atHome');
    if (!misses(`memory ${region} ${Math.floor((random() * instances) / (1 + replicas))}`, 2)) continue;
    count(region ? 'replicaReads' : 'pastMemory');
    if (!region && misses('dax', 5)) count('pastDax');
  }
  return seen;
}

test.each([
  { edgeCacheSeconds: 60, replicas: 0 },
  { edgeCacheSeconds: 600, replicas: 0 },
  { edgeCacheSeconds: 600, replicas: 1 },
])('with %j, bands of links give what following every click gives', (settings) => {
  const [rate, links] = [25, 2000];
  const caches = { edges: 30, instances: 2, shards: 2, batchSeconds: 30, ...settings };
  const bands = simulate(rate, links, caches);
  for (const [name, replayed] of Object.entries(replay(rate, links, caches))) {
    const error = Math.abs(total(bands, (flow) => flow[name]) - replayed);
    expect({ name, isWithin2Percent: error <= 0.02 * replayed }).toEqual({ name, isWithin2Percent: true });
  }
});
