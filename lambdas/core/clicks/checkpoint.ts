import { hash } from 'node:crypto';

/** A record's position in its shard. A checkpoint is the position of the last record that an item has counted. */
export interface ShardPosition {
  /** In decimal, without leading zeros. */
  readonly sequence: string;
  /** When the stream took the record, in epoch milliseconds. */
  readonly arrival: number;
}

const ARRIVAL_BYTES = 6;

/** Allows for rounding. No stream can be deleted and recreated this quickly. */
const ARRIVAL_SLACK_MS = 1000;

/** Every stream numbers its shards from 0, so a checkpoint's name includes a hash of the stream's ARN. */
export const toCheckpointName = (streamArn: string, shard: number): string =>
  `${hash('sha256', streamArn, 'base64url').slice(0, 6)}.${shard}`;

/**
 * Whether the record has already been counted. A stream that is recreated under its old name may start with lower
 * sequence numbers, so the arrival time is compared too: its records arrive after any that the checkpoint covers.
 */
export const isCovered = (record: ShardPosition, checkpoint: ShardPosition): boolean =>
  record.arrival <= checkpoint.arrival + ARRIVAL_SLACK_MS && isAtMost(record.sequence, checkpoint.sequence);

const isAtMost = (a: string, b: string): boolean => (a.length === b.length ? a <= b : a.length < b.length);

/** Arrival times are approximate and may go backwards, so a checkpoint keeps the latest one that it has seen. */
export function advanceCheckpoint(
  stored: Uint8Array | undefined,
  counted: readonly { readonly position: ShardPosition }[],
): Uint8Array {
  const before = stored ? decodeCheckpoint(stored).arrival : 0;
  const arrival = counted.reduce((latest, { position }) => Math.max(latest, position.arrival), before);
  return encodeCheckpoint({ sequence: counted.at(-1)?.position.sequence ?? '0', arrival });
}

/** Binary, because a sequence number is too long for a DynamoDB number, and a busy item has one for every shard. */
function encodeCheckpoint({ sequence, arrival }: ShardPosition): Uint8Array {
  const digits = BigInt(sequence).toString(16);
  const even = digits.length % 2 ? `0${digits}` : digits;
  const bytes = Buffer.alloc(ARRIVAL_BYTES + even.length / 2);
  bytes.write(even, bytes.writeUIntBE(arrival, 0, ARRIVAL_BYTES), 'hex');
  return bytes;
}

export function decodeCheckpoint(stored: Uint8Array): ShardPosition {
  const bytes = Buffer.from(stored);
  const sequence = String(BigInt(`0x${bytes.toString('hex', ARRIVAL_BYTES)}`));
  return { arrival: bytes.readUIntBE(0, ARRIVAL_BYTES), sequence };
}
