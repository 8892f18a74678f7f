import pMap from 'p-map';
import { expireIn } from '../../contract/tables.js';
import { DAY_SECONDS } from '../../contract/time.js';
import { webhookLimits, webhookPartitions, type QueueMessage } from '../../contract/webhooks.js';
import { chunkBySize } from '../platform/chunks.js';
import { countMessageBytes } from '../platform/queue.js';
import type { Table } from '../platform/table.js';
import { logger } from '../platform/telemetry.js';
import { withTimeout } from '../platform/timeout.js';
import { randomToken } from '../platform/tokens.js';
import { pack, unpack, type Enqueue } from './messages.js';

/** How long a request waits for the queue, and how long its instance then goes without asking it. */
const QUEUE_MS = 2000;
const SKIP_MS = 10_000;

/** DynamoDB takes 400 KB. */
const ITEM = { count: Infinity, size: 300_000 };
const PAGE = 50;
const CONCURRENT_ITEMS = 10;

interface Item {
  readonly sk: string;
  readonly messages: Uint8Array;
}

const toKey = (sk: string) => ({ pk: webhookPartitions.outbox, sk });

/** Keeps messages in the control table while their queue cannot take them. */
export class Outbox {
  /** Set while this instance has stored messages, and has not asked for a sweep since. */
  private failedAt?: number;

  constructor(
    private readonly control: Table,
    private readonly queue: Enqueue,
  ) {}

  /** Fails only if the table does too. A call that timed out may have been queued, so a message can come twice. */
  readonly enqueue: Enqueue = async (messages) => {
    const [first] = messages;
    const { failedAt } = this;
    if (!first) return;
    if (failedAt !== undefined && Date.now() < failedAt + SKIP_MS) return this.store(messages);
    try {
      const sweep: QueueMessage[] = failedAt === undefined ? [] : [{ job: 'sweep', owner: first.owner }];
      await withTimeout(QUEUE_MS, () => this.queue([...messages, ...sweep]));
      if (this.failedAt === failedAt) this.failedAt = undefined;
    } catch (error) {
      logger.warn('Webhook events could not be queued, and wait in the outbox', { error });
      this.failedAt = Date.now();
      await this.store(messages);
    }
  };

  /** Moves a page of messages to the queue, oldest first. True if there are more. */
  async sweep(): Promise<boolean> {
    const { items, next } = await this.control.page<Item>(webhookPartitions.outbox, PAGE);
    const move = async ({ sk, messages }: Item) => {
      await this.queue((unpack(messages) as QueueMessage[]).map((message) => ({ ...message, dueAt: Date.now() })));
      await this.control.delete(toKey(sk));
    };
    await pMap(items, move, { concurrency: CONCURRENT_ITEMS, stopOnError: false });
    return next !== undefined;
  }

  private async store(messages: readonly QueueMessage[]): Promise<void> {
    const ttl = expireIn(webhookLimits.keptDays * DAY_SECONDS);
    const put = (chunk: QueueMessage[]) =>
      this.control.put({ ...toKey(`${Date.now()}#${randomToken()}`), messages: pack(chunk), ttl });
    await pMap(chunkBySize(messages, countMessageBytes, ITEM), put, { concurrency: CONCURRENT_ITEMS });
  }
}
