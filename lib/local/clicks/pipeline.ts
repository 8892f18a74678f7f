import { endsWithin, until, type Background } from '../background.js';
import type { StreamPlan } from '../blueprint.js';
import type { KeyValueStore } from '../data-folder.js';
import type { Invoke } from '../functions/local-function.js';
import type { StorageCall } from '../storage/client.js';
import { LogShipper } from './log-shipper.js';
import { pollShard } from './poller.js';
import { Shard } from './shard.js';

/** Moves log lines from the edge, through one stream, to its consumer. */
export async function startPipeline(
  { name, consumer }: StreamPlan,
  kinesis: Readonly<Record<'edge' | 'poller', StorageCall>>,
  { background, checkpoints, invoke }: { background: Background; checkpoints: KeyValueStore<string>; invoke: Invoke },
) {
  const shipper = new LogShipper(kinesis.edge, name);
  const shards = await Shard.listAll(kinesis.poller, name);
  const shipping = background.repeat('edge', () => shipper.step());
  const startPolling = (target: string, shard: Shard) =>
    background.repeat(target, () => pollShard(shard, checkpoints, (event) => invoke(target, event)));
  const polls = consumer ? shards.map((shard) => startPolling(consumer, shard)) : [];

  /** Waits until every line has reached the consumer, because the stream may have dropped them by the next start. */
  async function drain(): Promise<void> {
    void shipping.catchUp();
    if (!(await until(() => shipper.isEmpty, 10_000))) {
      throw new Error('The stream did not take the last clicks, so they were not counted.');
    }
    await endsWithin(Promise.all(polls.map((poll) => poll.catchUp())), 60_000);
  }
  return { name, shipper, shards, drain };
}
