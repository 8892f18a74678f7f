import { can } from '../../../lambdas/contract/permissions.js';
import type { ApiClient } from '../../clients/sdk/api-client.js';
import type { Service } from '../../clients/sdk/requests.js';
import { connect } from '../../clients/cli/terminal/connect.js';
import { describeError, exitCodes } from '../../clients/cli/terminal/errors.js';
import { locateService } from '../../clients/cli/terminal/locate.js';
import { Terminal, type Io } from '../../clients/cli/terminal/terminal.js';
import { checkAlias, checkDomains } from './address-steps.js';
import { deadlines, type Deadlines } from './deadlines.js';
import { checkCountry, checkForwarding, checkLargestPlan, checkRules } from './edge-steps.js';
import { KeySteps } from './key-steps.js';
import { LinkSteps } from './link-steps.js';
import { OriginSteps } from './origin-steps.js';
import { Poller, systemTimer } from './poller.js';
import { TestLinks, type StepContext } from './test-links.js';
import { checkUnlock } from './unlock-step.js';

/** Returns a line about what it saw, or throws. */
type Step = (context: StepContext) => Promise<string>;

interface SmokeOptions {
  readonly limits?: Partial<Deadlines>;
  /** Ends the test early. It still cleans up. */
  readonly signal?: AbortSignal;
  readonly timer?: typeof systemTimer;
}

/** Runs the steps, except those that build on one that failed, and returns whether all passed. */
export async function smoke(terminal: Terminal, service: Service, options: SmokeOptions): Promise<boolean> {
  const { signal = new AbortController().signal, timer = systemTimer } = options;
  const client = connect(terminal, service, 30);
  const shared = { terminal, client, limits: { ...deadlines, ...options.limits }, poller: new Poller(timer, signal) };
  const [links, keys] = [new TestLinks(shared), new KeySteps(shared)];
  const context = { ...shared, links };
  const [link, origin] = [new LinkSteps(context), new OriginSteps(context)];

  async function passes(name: string, step: Step): Promise<boolean> {
    const start = Date.now();
    const [passed, detail] = await step(context).then(
      (seen) => [true, seen] as const,
      (error: unknown) => [false, describeError(error, terminal.io).message] as const,
    );
    await terminal.print([
      `${passed ? 'ok  ' : 'FAIL'}  ${name.padEnd(8)}  ${detail} (${((Date.now() - start) / 1000).toFixed(1)} s)`,
    ]);
    return passed;
  }

  const run = async (name: string, step: Step) => !signal.aborted && (await passes(name, step));

  if (!(await passes('access', () => access(client)))) return false;
  const redirects = await run('create', () => link.create());
  const caches = redirects && (await run('cache', () => link.cache()));
  const results = [
    caches && (await run('edit', () => link.edit())) && (await run('takedown', () => link.takedown())),
    caches &&
      (await run('rules', checkRules)) &&
      (await run('forward', checkForwarding)) &&
      (await run('plan', checkLargestPlan)) &&
      (await run('country', checkCountry)),
    await run('unlock', checkUnlock),
    await run('alias', checkAlias),
    await run('domains', checkDomains),
    await run('query', () => origin.query()),
    await run('dax', () => origin.dax()),
    await run('revoke', () => keys.revoke()),
    redirects && (await run('count', () => links.count())),
    await passes('clean up', () => cleanUp([links, keys])),
  ];
  return results.every(Boolean);
}

/** One part's failure does not keep the others from cleaning up. */
async function cleanUp(parts: readonly { cleanUp(): Promise<string | undefined> }[]): Promise<string> {
  const jobs = parts.map((part) => part.cleanUp());
  await Promise.allSettled(jobs);
  return (await Promise.all(jobs)).filter(Boolean).join(', ') || 'nothing was made';
}

async function access(client: ApiClient): Promise<string> {
  await client.checkHealth();
  const me = await client.getMe();
  if (!can(me, 'moderate') || !can(me, 'erase'))
    throw new Error("SHORTLINK_KEY must be an admin's, to take a link down and erase it.");
  return `${client.service.origin} is healthy, and the key is an admin's`;
}

/** Runs `npm run smoke`, and returns its exit code. */
export async function runSmoke([url, ...others]: readonly string[], io: Io): Promise<number> {
  const terminal = new Terminal(io);
  if (!url || url.startsWith('-') || others.length > 0) {
    terminal.note('Usage: SHORTLINK_KEY=<admin key> npm run smoke -- <url>');
    return exitCodes.usage;
  }
  const interruption = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) io.on(name, () => interruption.abort());
  try {
    const passed = await smoke(terminal, locateService(terminal, url), { signal: interruption.signal });
    await terminal.print([passed ? 'Passed.' : 'Failed.']);
    return passed ? 0 : exitCodes.failed;
  } catch (error) {
    terminal.note(`error: ${describeError(error, io).message}`);
    return exitCodes.usage;
  }
}
