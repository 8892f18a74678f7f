import type { SQSRecord } from 'aws-lambda';
import { PURGE_DELAY_SECONDS } from '../contract/lifetimes.js';
import type { PurgeMessage } from '../contract/purge-message.js';
import { LinkId } from '../core/codes/link-id.js';

/** One change of one link, whose copies must leave the edge. */
export interface Purge {
  readonly id: LinkId;
  readonly change: string;
  readonly takedown: boolean;
  /** From when the origin gives the new answer, in epoch milliseconds. An earlier invalidation does not count. */
  readonly dueAt: number;
}

export interface ParsedMessage {
  readonly messageId: string;
  readonly purges: readonly Purge[];
  /** False if any part of the message was not understood. */
  readonly isComplete: boolean;
  /** It is part of a large job. */
  readonly isBulk?: boolean;
}

export function parseMessage({ messageId, body, attributes }: SQSRecord): ParsedMessage {
  try {
    const { codes, changes, takedown, bulk } = JSON.parse(body) as PurgeMessage;
    // A message that is redriven from the dead-letter queue has a new timestamp and no delay.
    const dueAt = Math.min(Number(attributes.SentTimestamp) + PURGE_DELAY_SECONDS * 1000, Date.now());
    const purges = codes.flatMap((key, index) => {
      // A key with a wildcard would purge other links, so each is checked.
      const id = LinkId.tryParseKey(key);
      return id ? { id, change: changes?.[index] ?? `${messageId}-${index}`, takedown, dueAt } : [];
    });
    return { messageId, purges, isComplete: purges.length === codes.length, isBulk: bulk };
  } catch {
    return { messageId, purges: [], isComplete: false };
  }
}

/** The messages that name links of this domain, with those links alone. */
export const selectDomain = (messages: readonly ParsedMessage[], domain: string | undefined): ParsedMessage[] =>
  messages
    .map((message) => ({ ...message, purges: message.purges.filter(({ id }) => id.domain === domain) }))
    .filter(({ purges }) => purges.length > 0);
