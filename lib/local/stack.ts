import path from 'node:path';
import { HOUR_SECONDS } from '../../lambdas/contract/time.js';
import { Background, type Log } from './background.js';
import type { Blueprint, DistributionPlan } from './blueprint.js';
import { Pipeline } from './clicks/pipeline.js';
import { systemClock, type ManualClock } from './clock.js';
import type { DataFolder } from './data-folder.js';
import { Distribution } from './edge/distribution.js';
import { Distributions, listDistributionIds } from './edge/distributions.js';
import { EdgeServer } from './edge/server.js';
import { buildEnvironment, type Endpoints } from './functions/environment.js';
import { unpackLayers } from './functions/layers.js';
import { ConcurrentFunction, type Invoke, type LocalFunction } from './functions/local-function.js';
import { PooledFunction } from './functions/pooled-function.js';
import type { Origin } from './gateway/exchange.js';
import { httpApi } from './gateway/http-api.js';
import { close, listenAsService } from './loopback.js';
import { LocalBucket } from './services/bucket.js';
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

export interface Stack {
  readonly url: string;
  readonly endpoints: Endpoints;
  readonly invoke: Invoke;
  /** Rejects if the stack cannot go on. */
  readonly failure: Promise<never>;
  /** Removes expired items, records, messages and files now. This also runs every hour. */
  sweep(): Promise<void>;
  /** Does the background work that is due, without waiting for the next poll. */
  catchUp(): Promise<void>;
  /** Lets requests finish and their clicks be counted. */
  stop(): Promise<void>;
}

type Undo = () => unknown;

/** Runs the blueprint that `design` makes for the stack's own URL. */
export async function runStack(design: (url: string) => Blueprint, options: StackOptions): Promise<Stack> {
  const undos: Undo[] = [];
  /** Stops the parts in reverse order, and continues if one fails. */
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
): Promise<Omit<Stack, 'stop'>> {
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
  const services = servicesServer({
    queues,
    buckets,
    secrets: blueprint.secrets,
    distributionIds: listDistributionIds(blueprint),
    invalidate: (item, id) => distributions.invalidate(item, id),
    clock,
  });
  const shared = await listenAsService(services);
  onStop(() => close(services));
  const endpoints = { ...storage.endpoints, sqs: shared, s3: shared, secretsmanager: shared, cloudfront: shared };
  const resolveEndpoints = async (caller: string) => (await reroute?.(caller, endpoints)) ?? endpoints;

  const functions = new Map<string, LocalFunction>();
  for (const [name, plan] of Object.entries(blueprint.functions)) {
    const unpacked = await unpackLayers(plan, path.join(folder.path, 'layers'));
    const environment = buildEnvironment(name, unpacked, await resolveEndpoints(name));
    const options = { name, plan: { ...plan, environment }, log, clock: manualClock };
    functions.set(
      name,
      lambdaInstances ? new PooledFunction(options, lambdaInstances) : new ConcurrentFunction(options),
    );
  }
  onStop(() => Promise.all([...functions.values()].map((lambda) => lambda.stop())));
  const invoke: Invoke = (name, event) =>
    functions.get(name)?.invoke(event) ?? Promise.reject(new Error(`There is no function ${name}.`));

  const streamClients = {
    edge: storageClient('kinesis', (await resolveEndpoints('edge')).kinesis),
    poller: storageClient('kinesis', (await resolveEndpoints('poller')).kinesis),
  };
  const pipelines = blueprint.streams.map((plan) => new Pipeline(plan, streamClients));
  const findShipper = (stream: string) => {
    const pipeline = pipelines.find(({ plan }) => plan.name === stream);
    if (!pipeline) throw new Error(`There is no stream ${stream}.`);
    return pipeline.shipper;
  };
  const origin = httpApi(blueprint.routes, invoke, log);
  const distributions = new Distributions(
    blueprint,
    (plan) => new Distribution(plan, replaceOrigin?.(plan, invoke) ?? origin, findShipper, clock),
  );

  async function sweep(): Promise<void> {
    for (const table of blueprint.tables) await sweepTable(dynamodb, table, clock);
    for (const pipeline of pipelines) await pipeline.trim();
    for (const queue of queues) await queue.expire();
    for (const bucket of buckets) await bucket.expire();
  }

  const background = new Background(log, clock);
  onStop(() => background.stop());
  for (const pipeline of pipelines) await pipeline.start(background, folder.openStore('checkpoints'), invoke);
  for (const queue of queues) {
    const { consumer } = queue.plan;
    if (!consumer) continue;
    for (let loop = 0; loop < (consumer.concurrency ?? 1); loop++) {
      background.repeat(consumer.name, () => queue.step(consumer, invoke));
    }
  }
  const lastRuns = folder.openStore<number>('schedules');
  background.schedule('sweep', HOUR_SECONDS, lastRuns, sweep);
  for (const { target, everySeconds } of blueprint.schedules) {
    const event = { source: 'aws.events', 'detail-type': 'Scheduled Event', detail: {} };
    background.schedule(target, everySeconds, lastRuns, () => invoke(target, event));
  }

  onStop(() => Promise.all(pipelines.map((pipeline) => pipeline.drain())));
  server.open((request, response) => distributions.handle(request, response));
  onStop(() => server.close(5000));
  return { url, endpoints, invoke, failure: storage.failure, sweep, catchUp: () => background.catchUp() };
}
