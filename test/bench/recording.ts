import { deliver, line, shard } from '../lambdas/core/clicks/fixtures.js';
import { withBareTable } from './baselines.js';
import { median, times } from './measure.js';

const LINKS = 2000;

/** The aggregator's own processor time for each link in a batch, which the capacity model takes. */
export const recording = () =>
  withBareTable('clicks', async function* (table) {
    const next = shard();
    const milliseconds = [];
    while (milliseconds.length < 5) {
      const records = times(LINKS, (link) => next(line({ path: `/link${link}` })));
      const before = process.cpuUsage();
      await deliver(table, records);
      const { user, system } = process.cpuUsage(before);
      milliseconds.push((user + system) / 1000 / LINKS);
    }
    yield `${median(milliseconds).toFixed(1)} ms of a core for each link in a batch: a read, the merge and two writes`;
  });
