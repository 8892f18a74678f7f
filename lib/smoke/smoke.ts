import { can } from '../../lambdas/contract/permissions.js';
import type { ApiClient, Service } from '../client/api-client.js';
import { connect } from '../terminal/connect.js';
import { describeError, exitCodes } from '../terminal/errors.js';
import { locateService } from '../terminal/locate.js';
import { ignoreClosedPipes, note, print } from '../terminal/output.js';
import { deadlines, SmokeSteps, systemTimer } from './steps.js';

interface SmokeOptions {
  readonly say: (line: string) => Promise<void> | void;
  readonly limits?: Partial<typeof deadlines>;
  /** Ends the test early. It still cleans up. */
  readonly signal?: AbortSignal;
  readonly timer?: typeof systemTimer;
}

/** Runs the steps until one fails, and returns whether all passed. */
export async function smoke(service: Service, options: SmokeOptions): Promise<boolean> {
  const { say, limits, signal = new AbortController().signal, timer = systemTimer } = options;
  const client = connect(service, 30);
  const steps = new SmokeSteps(client, { ...deadlines, ...limits }, signal, timer);

  async function passes(name: string, step: () => Promise<string>): Promise<boolean> {
    const start = Date.now();
    const [passed, detail] = await step().then(
      (seen) => [true, seen] as const,
      (error: unknown) => [false, describeError(error).message] as const,
    );
    await say(
      `${passed ? 'ok  ' : 'FAIL'}  ${name.padEnd(8)}  ${detail} (${((Date.now() - start) / 1000).toFixed(1)} s)`,
    );
    return passed;
  }

  let passed = await passes('access', () => access(client));
  if (!passed) return false;
  for (const name of ['create', 'cache', 'edit', 'takedown', 'count'] as const) {
    passed &&= !signal.aborted && (await passes(name, () => steps[name]()));
  }
  return (await passes('clean up', () => steps.cleanUp())) && passed;
}

async function access(client: ApiClient): Promise<string> {
  await client.checkHealth();
  const me = await client.getMe();
  if (!can(me, 'moderate') || !can(me, 'erase'))
    throw new Error("SHORTLINK_KEY must be an admin's, to take the link down and erase it.");
  return `${client.service.origin} is healthy, and the key is an admin's`;
}

/** The exit code of `npm run smoke`. */
export async function main([url, ...others]: readonly string[]): Promise<number> {
  ignoreClosedPipes();
  if (!url || url.startsWith('-') || others.length > 0) {
    note('Usage: SHORTLINK_KEY=<admin key> npm run smoke -- <url>');
    return exitCodes.usage;
  }
  const interruption = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => interruption.abort());
  try {
    const passed = await smoke(await locateService(url), { say: (line) => print([line]), signal: interruption.signal });
    await print([passed ? 'Passed.' : 'Failed.']);
    return passed ? 0 : exitCodes.failed;
  } catch (error) {
    note(`error: ${describeError(error).message}`);
    return exitCodes.usage;
  }
}
