import { Terminal } from '../../../../lib/clients/cli/terminal/terminal.js';
import { smoke } from '../../../../lib/tools/smoke/smoke.js';
import { createIo } from '../../../support/command.js';
import { startWatchedService } from '../../../support/service.js';

/** Runs the smoke test on a new stack with these options, by the stack's own clock. */
export async function runSmoke(options, deadlines) {
  const service = await startWatchedService({ ...options, manualClock: true });
  try {
    const { io, end } = createIo();
    const timer = { now: () => service.clock.now(), sleep: (milliseconds) => service.advance(milliseconds / 1000) };
    const passed = await smoke(
      new Terminal(io),
      { origin: service.url, key: service.adminKey },
      { limits: deadlines, timer },
    );
    const lines = (await end()).out.trimEnd().split('\n');
    const { links } = (await service.api('GET', '/v1/links?owner=*')).body;
    const { keys } = (await service.api('GET', '/v1/keys')).body;
    const { jobs } = (await service.api('GET', '/v1/jobs')).body;
    const left = [
      ...links,
      ...keys.filter(({ revoked_at }) => !revoked_at),
      ...jobs.filter(({ finished_at }) => !finished_at),
    ];
    return { passed, left, lines, failures: lines.filter((line) => line.startsWith('FAIL')) };
  } finally {
    await service.stop();
  }
}
