import type { KinesisStreamRecord } from 'aws-lambda';
import { CLICK_LANES } from '../../contract/click-log.js';
import { toCheckpointName } from './checkpoint.js';
import type { Click } from './click.js';
import { createLineParser } from './log-line.js';

export interface Shard {
  readonly lane: number;
  readonly checkpointName: string;
}

export interface Batch {
  readonly shard: Shard;
  /** In the shard's order. */
  readonly clicks: Click[];
  readonly unreadable: number;
  /** Lines that show a failure of the edge function. */
  readonly edgeFailures: number;
}

/** Parses one shard's batch, which is never empty. A record may hold several lines. */
export function parseBatch(records: readonly KinesisStreamRecord[], salt: string, domains?: readonly string[]): Batch {
  const shard = identifyShard(records);
  const parseLine = createLineParser(salt, domains);
  const clicks: Click[] = [];
  const requests = new Set<string>();
  let unreadable = 0;
  let edgeFailures = 0;

  const { text, ends } = decodeRecords(records);
  let start = 0;
  records.forEach(({ kinesis }, index) => {
    const arrival = Math.round(kinesis.approximateArrivalTimestamp * 1000);
    const position = { sequence: kinesis.sequenceNumber, arrival };
    for (let end; start < (ends[index] ?? 0); start = end + 1) {
      end = text.indexOf('\n', start);
      const click = end === start ? 'no click' : parseLine(text.slice(start, end), position);
      if (click === 'unreadable') unreadable++;
      if (click === 'function failed') edgeFailures++;
      if (typeof click === 'string') continue;
      if (click.planFailed) edgeFailures++;
      click.isRepeat = click.requestId !== '' && requests.size === requests.add(click.requestId).size;
      clicks.push(click);
    }
  });
  return { shard, clicks, unreadable, edgeFailures };
}

const NEWLINE = 10;

/**
 * All records as one text, and where each ends. The garbage collector would copy a string for each record, but leaves
 * one this large in place. The log is ASCII.
 */
function decodeRecords(records: readonly KinesisStreamRecord[]): { text: string; ends: number[] } {
  const bytes = Buffer.allocUnsafe(records.reduce((total, { kinesis }) => total + kinesis.data.length + 1, 0));
  let end = 0;
  const ends = records.map(({ kinesis }) => {
    end += bytes.write(kinesis.data, end, 'base64');
    return (end = bytes.writeUInt8(NEWLINE, end));
  });
  return { text: bytes.toString('latin1', 0, end), ends };
}

function identifyShard(records: readonly KinesisStreamRecord[]): Shard {
  const [first] = records;
  const [prefix, digits] = /^shardId-(\d+):/.exec(first?.eventID ?? '') ?? [];
  if (!first || !prefix || !records.every(({ eventID }) => eventID.startsWith(prefix))) {
    throw new Error(`The batch that starts at "${String(first?.eventID)}" is not from one shard.`);
  }
  return { lane: Number(digits) % CLICK_LANES, checkpointName: toCheckpointName(first.eventSourceARN, Number(digits)) };
}
