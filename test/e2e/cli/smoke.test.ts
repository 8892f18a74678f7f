import { expect, test } from '@jest/globals';
import { smoke } from '../../../lib/smoke/smoke.js';
import { startWatchedService } from '../../support/service.js';

async function runSmoke(options, limits) {
  const service = await startWatchedService({ ...options, manualClock: true });
  try {
    const lines = [];
    const timer = { now: () => service.clock.now(), sleep: (milliseconds) => service.advance(milliseconds / 1000) };
    const passed = await smoke(
      { origin: service.url, key: service.adminKey },
      { say: (line) => lines.push(line), limits, timer },
    );
    const { links } = (await service.api('GET', '/v1/links?owner=*')).body;
    return { passed, links, failures: lines.filter((line) => line.startsWith('FAIL')) };
  } finally {
    await service.stop();
  }
}

const refusing = (who) => ({ intercept: ({ caller }) => (caller === who ? { type: 'AccessDenied' } : undefined) });

test.concurrent(
  'passes on a sound stack, and leaves no link',
  async () => {
    expect(await runSmoke()).toEqual({ passed: true, links: [], failures: [] });
  },
  120_000,
);

test.concurrent.each([
  ['cache', { env: { SHORTLINK_EDGE_CACHE: '0' } }, { cache: 2 }],
  ['edit', refusing('purge'), { edit: 12 }],
  ['count', refusing('aggregate'), { count: 3 }],
])(
  'fails at "%s" when that part is broken, and still cleans up',
  async (step, options, limits) => {
    expect(await runSmoke(options, limits)).toEqual({
      passed: false,
      links: [],
      failures: [expect.stringContaining(step)],
    });
  },
  120_000,
);
