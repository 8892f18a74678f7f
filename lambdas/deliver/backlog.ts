import pMap from 'p-map';
import { expireIn } from '../contract/tables.js';
import { DAY_SECONDS, HOUR_SECONDS } from '../contract/time.js';
import {
  webhookLimits,
  webhookPartitions,
  type ReleaseJob,
  type RetryJob,
  type WebhookMessage,
} from '../contract/webhooks.js';
import { expr } from '../core/platform/expression.js';
import type { Table } from '../core/platform/table.js';
import { randomToken } from '../core/platform/tokens.js';
import { pack, unpack, type Enqueue } from '../core/webhooks/messages.js';

const PAGE = 200;
const CONCURRENT_WRITES = 20;

const KEPT_SECONDS = webhookLimits.keptDays * DAY_SECONDS;
/** The last retry is up to an hour late, and the pause's days come after it. */
const RETRIED_SECONDS = (webhookLimits.retryHours + 1) * HOUR_SECONDS;

/** A message on its way through the dispatcher. It has a `turn` if it is in the backlog. */
export type Pending = WebhookMessage & { readonly turn?: string };

interface Item extends Pick<WebhookMessage, 'attempts' | 'failedAt'> {
  readonly sk: string;
  readonly message: Uint8Array;
  /** Only a job with this turn gets the message, so a release cancels the retry that was scheduled before it. */
  readonly turn: string;
  readonly ttl: number;
}

const FIRST_TURN = 'first';

const toKey = (webhook: string, sk: string) => ({ pk: webhookPartitions.backlog + webhook, sk });

/** Sorts oldest first. */
const toSortKey = ({ queuedAt, id }: WebhookMessage): string => `${queuedAt}#${id}`;

/**
 * Each webhook's undelivered messages. SQS cannot end a message's delay early, so they wait in the control table, and
 * the queue holds only a small job for each retry. A message is written once, however often it is retried.
 */
export class Backlog {
  constructor(
    private readonly control: Table,
    private readonly requeue: Enqueue,
  ) {}

  /** Keeps each message, and retries it at its `dueAt`. One without that waits for a release. */
  async hold(messages: readonly Pending[]): Promise<void> {
    const added = messages.filter(({ turn }) => turn === undefined);
    await pMap(added, (message) => this.add(message), { concurrency: CONCURRENT_WRITES });
    await this.requeue(
      messages.flatMap((message): RetryJob[] => {
        const { webhookId: webhook, owner, turn = FIRST_TURN, attempts, failedAt, dueAt } = message;
        return dueAt
          ? [{ job: 'retry', webhook, owner, key: toSortKey(message), turn, attempts, failedAt, dueAt }]
          : [];
      }),
    );
  }

  /** Undefined if the message has been delivered or has expired, or if a later job has taken its turn. */
  async load({ webhook, key, turn, attempts, failedAt, dueAt }: RetryJob): Promise<Pending | undefined> {
    const item = await this.control.get<Item>(toKey(webhook, key));
    if (item?.turn !== turn || item.ttl * 1000 <= Date.now()) return undefined;
    return { ...(unpack(item.message) as WebhookMessage), turn, attempts, failedAt, dueAt };
  }

  async remove(messages: readonly WebhookMessage[]): Promise<void> {
    await pMap(messages, (message) => this.control.delete(toKey(message.webhookId, toSortKey(message))), {
      concurrency: CONCURRENT_WRITES,
    });
  }

  /** Makes a page of messages due now, and queues the release of the next. */
  async release({ webhook, owner, after }: ReleaseJob): Promise<void> {
    const { items, next } = await this.control.page<Item>(webhookPartitions.backlog + webhook, PAGE, after);
    const [turn, dueAt] = [randomToken(), Date.now()];
    const jobs = await pMap(
      items,
      async ({ sk: key, attempts, failedAt }): Promise<RetryJob[]> => {
        const isThere = await this.control.setAttributes(toKey(webhook, key), { turn }, expr`attribute_exists(pk)`);
        return isThere ? [{ job: 'retry', webhook, owner, key, turn, attempts, failedAt, dueAt }] : [];
      },
      { concurrency: CONCURRENT_WRITES },
    );
    const rest: ReleaseJob[] = next ? [{ job: 'release', webhook, owner, after: next }] : [];
    await this.requeue([...jobs.flat(), ...rest]);
  }

  private async add(message: WebhookMessage): Promise<void> {
    const { webhookId, attempts, failedAt, dueAt } = message;
    const ttl = expireIn(KEPT_SECONDS + (dueAt ? RETRIED_SECONDS : 0));
    const item = { message: pack(message), turn: FIRST_TURN, attempts, failedAt, ttl };
    await this.control.put({ ...toKey(webhookId, toSortKey(message)), ...item });
  }
}
