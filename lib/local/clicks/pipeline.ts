import { endsWithin, until, type Background, type CatchUp } from '../background.js';
import type { StreamPlan } from '../blueprint.js';
import type { KeyValueStore } from '../data-folder.js';
import type { Invoke } from '../functions/local-function.js';
import type { StorageCall } from '../storage/client.js';
import { LogShipper } from './log-shipper.js';
import { ShardPoller } from './poller.js';
import { Shard } from './shard.js';

/** Moves log lines from the edge, through one stream, to its consumer. */
export class Pipeline {
  readonly shipper: LogShipper;
  private shards: Shard[] = [];
  private ship?: CatchUp;
  private polls: CatchUp[] = [];

  constructor(
    readonly plan: StreamPlan,
    private readonly kinesis: Readonly<Record<'edge' | 'poller', StorageCall>>,
  ) {
    this.shipper = new LogShipper(kinesis.edge, plan.name);
  }

  async start(background: Background, checkpoints: KeyValueStore<string>, invoke: Invoke): Promise<void> {
    const { name, consumer } = this.plan;
    this.shards = await Shard.listAll(this.kinesis.poller, name);
    this.ship = background.repeat('edge', () => this.shipper.step());
    if (!consumer) return;
    const consume = (event: unknown) => invoke(consumer, event);
    const pollers = this.shards.map((shard) => new ShardPoller(shard, checkpoints, consume));
    this.polls = pollers.map((poller) => background.repeat(consumer, () => poller.step()));
  }

  async trim(): Promise<void> {
    for (const shard of this.shards) await shard.trim();
  }

  /** Waits until every line has reached the consumer, because the stream may have dropped them by the next start. */
  async drain(): Promise<void> {
    void this.ship?.();
    if (!(await until(() => this.shipper.isEmpty, 10_000))) {
      throw new Error('The stream did not take the last clicks, so they were not counted.');
    }
    await endsWithin(Promise.all(this.polls.map((poll) => poll())), 60_000);
  }
}
