import { ManualClock } from '../../lib/local/clock.js';
import { DataFolder } from '../../lib/local/data-folder.js';
import { runStack } from '../../lib/local/stack.js';
import { storageClient } from '../../lib/local/storage/client.js';
import { startAwsProxy } from './aws-proxy.js';
import { removeFolder, scratchFolder } from './folders.js';

/** Calls a running stack's DynamoDB directly, past the proxies. */
export const connectDatabase = (stack) => storageClient('dynamodb', stack.endpoints.dynamodb);

/**
 * Runs the blueprint `design(url)` in this process, with a proxy in front of each caller's AWS. The stack also has
 * `calls` (every AWS call so far), `logs` and `proxies` (by caller). See `startAwsProxy` for `intercept`.
 *
 * With `manualClock`, time stands still for the stand-ins and the functions. `advance(seconds)` then moves the stack's
 * `clock`, and resolves when the work that has become due is done.
 *
 * With `lambdaInstances`, the functions run as in Lambda: one request at a time, and frozen in between. With 1, each
 * request thaws the instance that answered the one before.
 *
 * `replaceEndpoints(caller)` may give a caller other services than the stack's own.
 */
export async function startStack(design, options = {}) {
  const { intercept, data, manualClock, lambdaInstances, replaceOrigin, replaceEndpoints } = options;
  const clock = manualClock ? new ManualClock() : undefined;
  const folder = await DataFolder.open(data ?? (await scratchFolder()));
  const [calls, logs, proxies] = [[], [], {}];
  async function cleanUp() {
    await Promise.all(Object.values(proxies).map((proxy) => proxy.down()));
    await folder.close();
    if (!data) await removeFolder(folder.path);
  }
  async function reroute(caller, endpoints) {
    proxies[caller] = await startAwsProxy(caller, { ...endpoints, ...replaceEndpoints?.(caller) }, (call) => {
      calls.push(call);
      return intercept?.(call);
    });
    return proxies[caller].endpoints;
  }
  try {
    const stack = await runStack(design, {
      folder,
      port: 0,
      clock,
      lambdaInstances,
      reroute,
      replaceOrigin,
      log: (source, line) => logs.push({ source, line }),
    });
    async function advance(seconds) {
      clock.advance(seconds * 1000);
      await stack.catchUp();
    }
    return {
      ...stack,
      data: folder.path,
      clock,
      advance,
      calls,
      logs,
      proxies,
      stop: () => stack.stop().finally(cleanUp),
    };
  } catch (error) {
    await cleanUp();
    throw error;
  }
}
