import type { KinesisStreamBatchResponse, KinesisStreamRecord } from 'aws-lambda';
import type { KeyValueStore } from '../data-folder.js';
import { MAX_PAYLOAD_BYTES } from '../functions/payload-limit.js';
import type { Shard, StreamRecord } from './shard.js';

const PAGE_RECORDS = 8;
/** More than an event adds to a record's data. */
const RECORD_OVERHEAD_BYTES = 1024;
/** Far shorter than in AWS, so that a click shows at once. */
const WINDOW_MS = 400;

/**
 * Stands in for Lambda's event source mapping on one shard: in order, at least once, and retried for ever. Handles one
 * batch, and gives the milliseconds until the next.
 */
export async function pollShard(
  shard: Shard,
  checkpoints: KeyValueStore<string>,
  consume: (event: { Records: KinesisStreamRecord[] }) => Promise<unknown>,
): Promise<number> {
  const { records, isFull } = await collect(shard, await checkpoints.get(shard.identity));
  // Empty records are the markers that `Shard.trim` writes.
  const Records = records.filter(({ Data }) => Data).map((record) => toLambdaRecord(shard, record));
  const result = (Records.length ? await consume({ Records }) : undefined) as KinesisStreamBatchResponse | null;

  const failures = result?.batchItemFailures ?? [];
  const failed = new Set(failures.map(({ itemIdentifier }) => itemIdentifier));
  const firstFailed = records.findIndex(({ SequenceNumber }) => failed.has(SequenceNumber));
  // A failure that names no record fails them all.
  const last = failed.size ? records[firstFailed - 1] : records.at(-1);
  if (last) await checkpoints.put(shard.identity, last.SequenceNumber);
  if (failed.size) throw new Error(`Records of ${shard.stream} failed, and will be retried.`);
  return isFull ? 0 : WINDOW_MS;
}

async function collect(shard: Shard, checkpoint?: string): Promise<{ records: StreamRecord[]; isFull: boolean }> {
  const records: StreamRecord[] = [];
  let bytes = 0;
  for (;;) {
    const page = await shard.read(records.at(-1)?.SequenceNumber ?? checkpoint, PAGE_RECORDS);
    for (const record of page) {
      bytes += record.Data.length + RECORD_OVERHEAD_BYTES;
      if (bytes > MAX_PAYLOAD_BYTES) return { records, isFull: true };
      records.push(record);
    }
    if (page.length < PAGE_RECORDS) return { records, isFull: false };
  }
}

const toLambdaRecord = (shard: Shard, record: StreamRecord): KinesisStreamRecord => ({
  kinesis: {
    kinesisSchemaVersion: '1.0',
    partitionKey: record.PartitionKey,
    sequenceNumber: record.SequenceNumber,
    data: record.Data,
    approximateArrivalTimestamp: record.ApproximateArrivalTimestamp,
  },
  eventSource: 'aws:kinesis',
  eventVersion: '1.0',
  eventID: `${shard.id}:${record.SequenceNumber}`,
  eventName: 'aws:kinesis:record',
  invokeIdentityArn: 'arn:aws:iam::000000000000:role/local',
  awsRegion: 'us-east-1',
  eventSourceARN: `arn:aws:kinesis:us-east-1:000000000000:stream/${shard.stream}`,
});
