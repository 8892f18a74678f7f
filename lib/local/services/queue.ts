import { createHash, randomUUID } from 'node:crypto';
import type { SQSBatchResponse, SQSRecord } from 'aws-lambda';
import type { QueuePlan } from '../blueprint.js';
import { systemClock, type Clock } from '../clock.js';
import type { DataFolder, KeyValueStore } from '../data-folder.js';
import type { Invoke } from '../functions/local-function.js';

interface Message {
  readonly id: string;
  readonly body: string;
  readonly sentAt: number;
  readonly receives: number;
}

const RETENTION_MS = 14 * 86_400_000;
const POLL_MS = 200;

/** Keys start with the time at which a message may next be delivered, so the due ones come first. */
const toKey = (visibleAt: number, id = '') => `${String(visibleAt).padStart(15, '0')} ${id}`;

const openMessages = (folder: DataFolder, queue: string) => folder.openStore<Message>(`queue-${queue}`);

export const md5 = (text: string): string => createHash('md5').update(text).digest('hex');

/** Stands in for an SQS queue and its event source mapping. Messages are on disk and nowhere else. */
export class LocalQueue {
  private readonly messages: KeyValueStore<Message>;
  private readonly deadLetters?: KeyValueStore<Message>;

  constructor(
    readonly plan: QueuePlan,
    folder: DataFolder,
    private readonly clock: Clock = systemClock,
  ) {
    this.messages = openMessages(folder, plan.name);
    this.deadLetters = plan.deadLetter && openMessages(folder, plan.deadLetter.queue);
  }

  /** Gives the message's id. */
  async send(body: string, delaySeconds = this.plan.delaySeconds ?? 0): Promise<string> {
    const message = { id: randomUUID(), body, sentAt: this.clock.now(), receives: 0 };
    await this.messages.put(toKey(message.sentAt + delaySeconds * 1000, message.id), message);
    return message.id;
  }

  /** Delivers one batch of the messages that are due, and gives the milliseconds until the next step. */
  async step(consumer: NonNullable<QueuePlan['consumer']>, invoke: Invoke): Promise<number> {
    const received = await this.receive(consumer.batchSize);
    if (received.size === 0) return POLL_MS;
    const Records = [...received].map(([key, message]) => this.lambdaRecord(key, message));
    const result = (await invoke(consumer.name, { Records })) as Partial<SQSBatchResponse> | undefined;
    const failures = (consumer.reportsItemFailures && result?.batchItemFailures) || [];
    for (const [key, { id }] of received) {
      if (!failures.some(({ itemIdentifier }) => itemIdentifier === id)) await this.messages.del(key);
    }
    return 0;
  }

  /** Drops the messages that have waited for longer than SQS keeps any. */
  expire(): Promise<void> {
    return this.messages.clear({ lt: toKey(this.clock.now() - RETENTION_MS) });
  }

  /** Hides the due messages for the visibility timeout, so that whatever happens next they come back unless deleted. */
  private async receive(limit: number): Promise<Map<string, Message>> {
    const received = new Map<string, Message>();
    const now = this.clock.now();
    for (const [key, message] of await this.messages.iterator({ lt: toKey(now + 1), limit }).all()) {
      const value = { ...message, receives: message.receives + 1 };
      if (value.receives > (this.plan.deadLetter?.maxReceives ?? Infinity)) {
        await this.deadLetters?.put(toKey(now, message.id), { ...message, receives: 0 });
        await this.messages.del(key);
      } else {
        const hidden = toKey(now + this.plan.visibilitySeconds * 1000, message.id);
        await this.messages.batch().del(key).put(hidden, value).write();
        received.set(hidden, value);
      }
    }
    return received;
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
