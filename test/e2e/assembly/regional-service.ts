import { setTimeout as sleep } from 'node:timers/promises';
import { httpApi } from '../../../lib/local/gateway/http-api.js';
import { connectDatabase } from '../../support/stack.js';
import { toRoutes, toTablePlan } from './blueprint.js';
import { REGION } from './deployment.js';
import { startLaggingDatabase } from './lagging-table.js';
import { createRegionalOrigin } from './origin-groups.js';
import { startAssemblyService } from './service.js';

export const HOME = REGION;
export const REPLICA = 'eu-west-1';

/**
 * The templates of a deployment with one replica, on a manual clock. Its `world` has:
 * - `edgeRegion`, where the next visitor is;
 * - `faults`, by region: `{ gateway, function, table }`, each `'dead'` or `'hanging'`;
 * - `asked`, the regions that requests went to, and `waited`, the seconds that CloudFront gave failing regions.
 */
export async function startRegionalService(options) {
  const replica = await startLaggingDatabase();
  const world = { edgeRegion: HOME, faults: {}, asked: [], waited: 0, send };
  let deployment, invoke;
  const findRegion = (name) => deployment.find(name)?.region;

  /** What never answers is not waited for: its timeout is added up, and the test goes on. */
  async function send(region, request, timeouts) {
    world.asked.push(region);
    const fault = world.faults[region] ?? {};
    const giveUp = (outcome, seconds) => ((world.waited += seconds), outcome);
    if (fault.gateway === 'dead') return giveUp('unreachable', timeouts.connect);
    if (fault.gateway === 'hanging' || fault.function === 'hanging') return giveUp('timeout', timeouts.read);
    const call = fault.function === 'dead' ? () => Promise.reject(new Error('The function is dead.')) : invoke;
    const answer = httpApi(toRoutes(deployment, region), call, () => undefined)(request);
    if (!fault.table) return answer;
    // However soon the function gives up on its table, CloudFront waits no longer than this.
    world.waited += timeouts.read;
    return Promise.race([answer, sleep(timeouts.read * 1000, 'timeout', { ref: false })]);
  }

  function intercept({ caller, service }) {
    const fault = service === 'dynamodb' && world.faults[findRegion(caller)]?.table;
    if (fault) return fault === 'dead' ? 'reset' : new Promise(() => undefined);
  }

  const service = await startAssemblyService({
    ...options,
    settings: { env: { region: HOME }, replicaRegions: [REPLICA], dax: false, ...options?.settings },
    manualClock: true,
    intercept,
    onDeployed: (made) => (deployment = made),
    replaceEndpoints: (caller) => findRegion(caller) === REPLICA && { dynamodb: replica.endpoint },
    replaceOrigin(plan, invokeFunction) {
      invoke = invokeFunction;
      return createRegionalOrigin(deployment, plan.id, world);
    },
  }).catch(async (error) => {
    await replica.stop();
    throw error;
  });

  const replicated = deployment
    .all('DynamoDB::GlobalTable')
    .filter(({ properties }) => properties.Replicas.some(({ Region }) => Region === REPLICA));
  for (const table of replicated) await replica.addTable(toTablePlan(table));

  /** All writes since the clock last moved were made at its present time. */
  async function advance(seconds) {
    for (const { name } of replicated) await replica.record(connectDatabase(service), name, service.clock.now());
    await replica.catchUp(service.clock.now() + seconds * 1000);
    await service.advance(seconds);
  }
  return { ...service, world, replica, advance, stop: () => service.stop().finally(replica.stop) };
}
