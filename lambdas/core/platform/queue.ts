import {
  SendMessageBatchCommand,
  SendMessageCommand,
  SQSClient,
  type SendMessageBatchRequestEntry,
} from '@aws-sdk/client-sqs';
import pMap from 'p-map';
import { unavailable } from './api-error.js';
import { AWS_CLIENT_CONFIG } from './aws-client.js';
import { chunkBySize } from './chunks.js';

export interface Queue<Message> {
  /** @param group One group's backlog does not hold up another's messages. */
  send(message: Message, delaySeconds?: number, group?: string): Promise<void>;
}

interface Entry {
  readonly message: unknown;
  readonly group: string;
  readonly delaySeconds: number;
}

/** SQS's limits on one call. */
const BATCH = { count: 10, size: 1024 * 1024 };
const CONCURRENT_BATCHES = 16;

const createClient = () => new SQSClient({ ...AWS_CLIENT_CONFIG, useQueueUrlAsEndpoint: false });

/** SQS refuses these two characters, and JSON leaves them as they are. */
const serialise = (message: unknown): string =>
  JSON.stringify(message).replace(/[\ufffe\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16)}`);

export const countMessageBytes = (message: unknown): number => Buffer.byteLength(serialise(message));

export function sqsQueue<Message>(url: string): Queue<Message> {
  const client = createClient();
  return {
    async send(message, DelaySeconds = 0, MessageGroupId) {
      const input = { QueueUrl: url, MessageBody: serialise(message), DelaySeconds, MessageGroupId };
      await client.send(new SendMessageCommand(input));
    },
  };
}

/** Gives a function that sends many messages. If that fails, some may have been sent. */
export function sqsBatchQueue(url: string): (entries: readonly Entry[]) => Promise<void> {
  const client = createClient();
  async function sendBatch(Entries: SendMessageBatchRequestEntry[]): Promise<void> {
    const { Failed: [failed] = [] } = await client.send(new SendMessageBatchCommand({ QueueUrl: url, Entries }));
    if (failed) throw unavailable(`A queue refused a message (${failed.Code ?? 'no reason'}). Try again shortly.`);
  }
  return async (entries) => {
    const all = entries.map(({ message, group, delaySeconds }, index) => ({
      Id: String(index),
      MessageBody: serialise(message),
      MessageGroupId: group,
      DelaySeconds: delaySeconds,
    }));
    const batches = chunkBySize(all, ({ MessageBody }) => Buffer.byteLength(MessageBody), BATCH);
    await pMap(batches, sendBatch, { concurrency: CONCURRENT_BATCHES });
  };
}
