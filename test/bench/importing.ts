import assert from 'node:assert/strict';
import { spawnShortlink } from '../support/command.js';
import { times, whole, withStack } from './measure.js';

const AT_EXIT = 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))';
const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(AT_EXIT)}`;

export const importing = () =>
  withStack({}, async function* (service) {
    const peaks = [];
    for (const rows of [10_000, 100_000]) {
      const row = (index) =>
        `${index % 2 ? `c${rows}-${index}` : ''},https://example.com/${rows}/${index}?${'x'.repeat(500)},Row ${index}`;
      const input = ['code,url,title', ...times(rows, row)].join('\n');
      const start = performance.now();
      const { out, err } = await spawnShortlink(service, ['import', '-'], { input, env: { NODE_OPTIONS } });
      assert.equal(out, `${whole(rows)} links created, 0 already there, 0 failed.\n`, err);
      const seconds = (performance.now() - start) / 1000;
      const peak = Number(/peak (\d+)/.exec(err)[1]) / 1024;
      peaks.push(peak);
      yield `${whole(rows)} rows in ${whole(seconds)} s, at most ${whole(peak)} MB resident`;
    }
    yield `The larger peak is ${(peaks[1] / peaks[0]).toFixed(2)} times the smaller. The target is 1.3 at most.`;
  });
