import path from 'node:path';
import { HOUR_SECONDS } from '../../lambdas/contract/time.js';
import { Background, type Log } from './background.js';
import type { Blueprint, DistributionPlan } from './blueprint.js';
import { startPipeline } from './clicks/pipeline.js';
import { systemClock, type ManualClock } from './clock.js';
import type { DataFolder } from './data-folder.js';
import type { EdgeCache } from './edge/cache.js';
import { Distribution } from './edge/distribution.js';
import { EdgeServer } from './edge/server.js';
import { readHost } from './edge/viewer.js';
import { prepareEnvironment, type Endpoints } from './functions/environment.js';
import { ConcurrentFunction, type Invoke } from './functions/local-function.js';
import { PooledFunction } from './functions/pooled-function.js';
import type { Origin } from './gateway/exchange.js';
import { httpApi } from './gateway/http-api.js';
import { close, listenAsService } from './loopback.js';
import { LocalBucket } from './services/bucket.js';
import { Invalidations } from './services/invalidations.js';
import { LocalQueue } from './services/queue.js';
import { servicesServer } from './services/server.js';
import { storageClient, type StorageCall } from './storage/client.js';
import { startStorage } from './storage/storage.js';
import { sweepTable } from './storage/sweep.js';

export interface StackOptions {
  readonly folder: DataFolder;
  /** 0 for any free one. */
  readonly port: number;
  readonly log: Log;
  /** Replaces the system's time in the stand-ins and the functions. */
  readonly clock?: ManualClock;
  /** Above 0, the functions run as in Lambda (see `PooledFunction`), each with at most this many instances. */
  readonly lambdaInstances?: number;
  /** Runs once the tables are ready, and before any function can use them. */
  readonly prepareTables?: (dynamodb: StorageCall) => Promise<void>;
  /** Gives a caller (a function, `edge` or `poller`) other endpoints than the real ones, such as a proxy's. */
  readonly reroute?: (caller: string, endpoints: Endpoints) => Promise<Endpoints>;
  /** Gives a distribution another origin than the blueprint's HTTP API, such as one that has several regions. */
  readonly replaceOrigin?: (plan: DistributionPlan, invoke: Invoke) => Origin | undefined;
}

type Undo = () => unknown;

/** Runs the blueprint that `design` makes for the stack's own URL. */
export async function runStack(design: (url: string) => Blueprint, options: StackOptions) {
  const undos: Undo[] = [];
  /** Stops the parts in reverse order, so that requests finish and their clicks are counted. Continues if one fails. */
  async function stop(): Promise<void> {
    const undo = undos.pop();
    try {
      await undo?.();
    } finally {
      if (undo) await stop();
    }
  }
  try {
    return { ...(await assemble(design, options, (undo) => undos.push(undo))), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function assemble(
  design: (url: string) => Blueprint,
  { folder, port, log, clock: manualClock, lambdaInstances, prepareTables, reroute, replaceOrigin }: StackOptions,
  onStop: (undo: Undo) => void,
) {
  const clock = manualClock ?? systemClock;
  const server = new EdgeServer();
  const url = await server.listen(port);
  onStop(() => server.close(0));
  const blueprint = design(url);

  const storage = await startStorage(folder.path, blueprint);
  onStop(() => storage.stop());
  const dynamodb = storageClient('dynamodb', storage.endpoints.dynamodb);
  await prepareTables?.(dynamodb);

  const queues = blueprint.queues.map((plan) => new LocalQueue(plan, folder, clock));
  const buckets = (blueprint.buckets ?? []).map((plan) => new LocalBucket(plan, folder.path, clock));
  const caches = new Map<string, EdgeCache>();
  const invalidations = new Invalidations(caches, clock);
  const services = servicesServer({ queues, buckets, secrets: blueprint.secrets, invalidations });
  const shared = await listenAsService(services);
  onStop(() => close(services));
  const endpoints = { ...storage.endpoints, sqs: shared, s3: shared, secretsmanager: shared, cloudfront: shared };
  const resolveEndpoints = async (caller: string) => (await reroute?.(caller, endpoints)) ?? endpoints;

  const functions = new Map<string, ConcurrentFunction | PooledFunction>();
  const layers = path.join(folder.path, 'layers');
  for (const [name, plan] of Object.entries(blueprint.functions)) {
    const environment = await prepareEnvironment(name, plan, await resolveEndpoints(name), layers);
    const options = { name, plan: { ...plan, environment }, log, clock: manualClock };
    const lambda = lambdaInstances ? new PooledFunction(options, lambdaInstances) : new ConcurrentFunction(options);
    functions.set(name, lambda);
  }
  onStop(() => Promise.all([...functions.values()].map((lambda) => lambda.stop())));
  const invoke: Invoke = (name, event) =>
    functions.get(name)?.invoke(event) ?? Promise.reject(new Error(`There is no function ${name}.`));

  const background = new Background(log, clock);
  onStop(() => background.stop());
  const kinesis = {
    edge: storageClient('kinesis', (await resolveEndpoints('edge')).kinesis),
    poller: storageClient('kinesis', (await resolveEndpoints('poller')).kinesis),
  };
  const polling = { background, checkpoints: folder.openStore<string>('checkpoints'), invoke };
  const pipelines = await Promise.all(blueprint.streams.map((plan) => startPipeline(plan, kinesis, polling)));
  const findShipper = (stream: string) => {
    const pipeline = pipelines.find(({ name }) => name === stream);
    if (!pipeline) throw new Error(`There is no stream ${stream}.`);
    return pipeline.shipper;
  };

  const origin = httpApi(blueprint.routes, invoke, log);
  function addDistribution(plan: DistributionPlan): Distribution {
    const distribution = new Distribution(plan, replaceOrigin?.(plan, invoke) ?? origin, findShipper, clock);
    caches.set(plan.id, distribution.cache);
    return distribution;
  }
  const fallback = addDistribution(blueprint.distribution);
  const further = Object.entries(blueprint.furtherDistributions ?? {});
  const byHost = new Map(further.map(([host, plan]) => [host, addDistribution(plan)]));

  /** Removes expired items, records, messages and files. */
  async function sweep(): Promise<void> {
    for (const table of blueprint.tables) await sweepTable(dynamodb, table, clock);
    for (const shard of pipelines.flatMap(({ shards }) => shards)) await shard.trim();
    for (const store of [...queues, ...buckets]) await store.expire();
  }

  for (const queue of queues) {
    const { consumer } = queue.plan;
    if (!consumer) continue;
    for (let loop = 0; loop < (consumer.concurrency ?? 1); loop++) {
      const { wake } = background.repeat(consumer.name, () => queue.step(consumer, invoke));
      // A batch fills during the pause, but a consumer of single messages gains nothing by waiting.
      if (consumer.batchSize === 1) queue.onMessage(wake);
    }
  }
  const lastRuns = folder.openStore<number>('schedules');
  background.schedule('sweep', HOUR_SECONDS, lastRuns, sweep);
  for (const { target, everySeconds } of blueprint.schedules) {
    const event = { source: 'aws.events', 'detail-type': 'Scheduled Event', detail: {} };
    background.schedule(target, everySeconds, lastRuns, () => invoke(target, event));
  }

  onStop(() => Promise.all(pipelines.map((pipeline) => pipeline.drain())));
  server.open((request, response) => (byHost.get(readHost(request)) ?? fallback).handle(request, response));
  onStop(() => server.close(5000));
  return { url, endpoints, invoke, failure: storage.failure, sweep, catchUp: () => background.catchUp() };
}
