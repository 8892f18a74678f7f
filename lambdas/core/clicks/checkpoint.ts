import { hash } from 'node:crypto';

/** Where a record stands in its shard. */
export interface ShardPosition {
  readonly sequence: bigint;
  /** When the stream took the record, in epoch milliseconds. */
  readonly arrival: number;
}

const ARRIVAL_BYTES = 6;

/** Room for rounding. No stream is deleted and made again this fast. */
const ARRIVAL_SLACK_MS = 1000;

/** The name of a shard's mark. Every stream numbers its shards from 0, so the name tells streams apart too. */
export const toCheckpointName = (streamArn: string, shard: number): string =>
  `${hash('sha256', streamArn, 'base64url').slice(0, 6)}.${shard}`;

/**
 * Whether the record was folded in before. A stream made again under its old name may start with lower sequence
 * numbers, but its records arrive later than any that the mark covers.
 */
export const isCovered = (record: ShardPosition, checkpoint: ShardPosition): boolean =>
  record.sequence <= checkpoint.sequence && record.arrival <= checkpoint.arrival + ARRIVAL_SLACK_MS;

/** Arrival times are approximate and need not rise, so a mark keeps the latest. */
export const advanceCheckpoint = (checkpoint: ShardPosition | undefined, record: ShardPosition): ShardPosition =>
  checkpoint && checkpoint.arrival > record.arrival
    ? { sequence: record.sequence, arrival: checkpoint.arrival }
    : record;

/** Binary, because a sequence number is too long for a DynamoDB number and a hot link has a mark for every shard. */
export function encodeCheckpoint({ sequence, arrival }: ShardPosition): Uint8Array {
  const digits = sequence.toString(16);
  const even = digits.length % 2 ? `0${digits}` : digits;
  const bytes = Buffer.allocUnsafe(ARRIVAL_BYTES + even.length / 2);
  bytes.write(even, bytes.writeUIntBE(arrival, 0, ARRIVAL_BYTES), 'hex');
  return bytes;
}

export function decodeCheckpoint(stored: Uint8Array): ShardPosition {
  const bytes = Buffer.from(stored);
  return { arrival: bytes.readUIntBE(0, ARRIVAL_BYTES), sequence: BigInt(`0x${bytes.toString('hex', ARRIVAL_BYTES)}`) };
}
