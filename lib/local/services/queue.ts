import { createHash, randomUUID } from 'node:crypto';
import type { SQSBatchResponse, SQSRecord } from 'aws-lambda';
import { DAY_MS } from '../../../lambdas/contract/time.js';
import type { QueueConsumer, QueuePlan } from '../blueprint.js';
import { systemClock, type Clock } from '../clock.js';
import type { DataFolder, KeyValueStore } from '../data-folder.js';
import type { Invoke } from '../functions/local-function.js';

interface Message {
  readonly id: string;
  readonly body: string;
  readonly sentAt: number;
  readonly receives: number;
}

const RETENTION_MS = 14 * DAY_MS;
const POLL_MS = 200;

/** Keys start with the time at which a message may next be delivered, so the due ones come first. */
const toKey = (visibleAt: number, id = '') => `${String(visibleAt).padStart(15, '0')} ${id}`;

/** Goes before the keys of a message group. A group's id has no space. */
const toPrefix = (group: string | undefined) => (group === undefined ? '' : `~${group} `);

const openMessages = (folder: DataFolder, queue: string) => folder.openStore<Message>(`queue-${queue}`);

export const md5 = (text: string): string => createHash('md5').update(text).digest('hex');

/** Stands in for an SQS queue and its event source mapping. Messages are on disk and nowhere else. */
export class LocalQueue {
  private readonly messages: KeyValueStore<Message>;
  private readonly deadLetters?: KeyValueStore<Message>;
  /** The prefixes of the groups that have a batch under way. */
  private readonly busy = new Set<string>();
  private readonly listeners: (() => void)[] = [];
  private lastServed = '';

  constructor(
    readonly plan: QueuePlan,
    folder: DataFolder,
    private readonly clock: Clock = systemClock,
  ) {
    this.messages = openMessages(folder, plan.name);
    this.deadLetters = plan.deadLetter && openMessages(folder, plan.deadLetter.queue);
  }

  /** Gives the message's id. */
  async send(body: string, delaySeconds = this.plan.delaySeconds ?? 0, group?: string): Promise<string> {
    const message = { id: randomUUID(), body, sentAt: this.clock.now(), receives: 0 };
    await this.messages.put(toPrefix(group) + toKey(message.sentAt + delaySeconds * 1000, message.id), message);
    for (const listener of this.listeners) listener();
    return message.id;
  }

  onMessage(listener: () => void): void {
    this.listeners.push(listener);
  }

  /**
   * Delivers one batch of the messages that are due, and gives the milliseconds until the next step. As in a fair
   * queue, one group's backlog does not hold up another's messages: the groups take turns, each one batch at a time.
   */
  async step(consumer: QueueConsumer, invoke: Invoke): Promise<number> {
    const prefixes = await this.listPrefixes();
    const turn = prefixes.filter((prefix) => prefix <= this.lastServed).length;
    for (const prefix of [...prefixes.slice(turn), ...prefixes.slice(0, turn)]) {
      if (this.busy.has(prefix)) continue;
      this.busy.add(prefix);
      try {
        const received = await this.receive(prefix, consumer.batchSize);
        if (received.size === 0) continue;
        this.lastServed = prefix;
        await this.deliver(received, consumer, invoke);
        return 0;
      } finally {
        this.busy.delete(prefix);
      }
    }
    return POLL_MS;
  }

  /** Drops the messages that have waited for longer than SQS keeps any. */
  async expire(): Promise<void> {
    const oldest = toKey(this.clock.now() - RETENTION_MS);
    for (const prefix of await this.listPrefixes()) await this.messages.clear({ gte: prefix, lt: prefix + oldest });
  }

  /** In order. It reads one key of each group. */
  private async listPrefixes(): Promise<string[]> {
    const prefixes = [toPrefix(undefined)];
    for (let after = '~'; ;) {
      const [key] = await this.messages.keys({ gt: after, limit: 1 }).all();
      if (key === undefined) return prefixes;
      const prefix = key.slice(0, key.indexOf(' ') + 1);
      prefixes.push(prefix);
      after = `${prefix}~`;
    }
  }

  /** Hides the due messages for the visibility timeout, so that whatever happens next they come back unless deleted. */
  private async receive(prefix: string, limit: number): Promise<Map<string, Message>> {
    const received = new Map<string, Message>();
    const now = this.clock.now();
    const due = this.messages.iterator({ gte: prefix, lt: prefix + toKey(now + 1), limit });
    for (const [key, message] of await due.all()) {
      const value = { ...message, receives: message.receives + 1 };
      if (value.receives > (this.plan.deadLetter?.maxReceives ?? Infinity)) {
        await this.deadLetters?.put(toKey(now, message.id), { ...message, receives: 0 });
        await this.messages.del(key);
      } else {
        const hidden = prefix + toKey(now + this.plan.visibilitySeconds * 1000, message.id);
        await this.messages.batch().del(key).put(hidden, value).write();
        received.set(hidden, value);
      }
    }
    return received;
  }

  private async deliver(received: Map<string, Message>, consumer: QueueConsumer, invoke: Invoke): Promise<void> {
    const Records = [...received].map(([key, message]) => this.lambdaRecord(key, message));
    const result = (await invoke(consumer.name, { Records })) as Partial<SQSBatchResponse> | undefined;
    const failures = (consumer.reportsItemFailures && result?.batchItemFailures) || [];
    for (const [key, { id }] of received) {
      if (!failures.some(({ itemIdentifier }) => itemIdentifier === id)) await this.messages.del(key);
    }
  }

  private lambdaRecord(receiptHandle: string, { id, body, sentAt, receives }: Message): SQSRecord {
    return {
      messageId: id,
      receiptHandle,
      body,
      attributes: {
        ApproximateReceiveCount: String(receives),
        SentTimestamp: String(sentAt),
        SenderId: 'local',
        ApproximateFirstReceiveTimestamp: String(sentAt),
      },
      messageAttributes: {},
      md5OfBody: md5(body),
      eventSource: 'aws:sqs',
      eventSourceARN: `arn:aws:sqs:us-east-1:000000000000:${this.plan.name}`,
      awsRegion: 'us-east-1',
    };
  }
}
