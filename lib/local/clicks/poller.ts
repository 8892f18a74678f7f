import type { KinesisStreamBatchResponse, KinesisStreamRecord } from 'aws-lambda';
import type { KeyValueStore } from '../data-folder.js';
import { MAX_PAYLOAD_BYTES } from '../functions/payload-limit.js';
import type { Shard, StreamRecord } from './shard.js';

const PAGE_RECORDS = 8;
/** More than an event adds to a record's data. */
const RECORD_OVERHEAD_BYTES = 1024;
/** Far shorter than in AWS, so that a click shows at once. */
const WINDOW_MS = 400;

/** Stands in for Lambda's event source mapping on one shard: in order, at least once, and retried for ever. */
export class ShardPoller {
  constructor(
    private readonly shard: Shard,
    private readonly checkpoints: KeyValueStore<string>,
    private readonly consume: (event: { Records: KinesisStreamRecord[] }) => Promise<unknown>,
  ) {}

  /** Handles one batch, and gives the milliseconds until the next step. */
  async step(): Promise<number> {
    const { records, isFull } = await this.collect();
    await this.deliver(records);
    return isFull ? 0 : WINDOW_MS;
  }

  private async deliver(records: readonly StreamRecord[]): Promise<void> {
    // Empty records are the markers that `Shard.trim` writes.
    const Records = records.filter(({ Data }) => Data).map((record) => this.lambdaRecord(record));
    const result = (Records.length ? await this.consume({ Records }) : undefined) as KinesisStreamBatchResponse | null;

    const failures = result?.batchItemFailures ?? [];
    const failed = new Set(failures.map(({ itemIdentifier }) => itemIdentifier));
    const firstFailed = records.findIndex(({ SequenceNumber }) => failed.has(SequenceNumber));
    // A failure that names no record fails them all.
    const last = failed.size ? records[firstFailed - 1] : records.at(-1);
    if (last) await this.checkpoints.put(this.shard.identity, last.SequenceNumber);
    if (failed.size) throw new Error(`Records of ${this.shard.stream} failed, and will be retried.`);
  }

  private async collect(): Promise<{ records: StreamRecord[]; isFull: boolean }> {
    const checkpoint = await this.checkpoints.get(this.shard.identity);
    const records: StreamRecord[] = [];
    let bytes = 0;
    for (;;) {
      const page = await this.shard.read(records.at(-1)?.SequenceNumber ?? checkpoint, PAGE_RECORDS);
      for (const record of page) {
        bytes += record.Data.length + RECORD_OVERHEAD_BYTES;
        if (bytes > MAX_PAYLOAD_BYTES) return { records, isFull: true };
        records.push(record);
      }
      if (page.length < PAGE_RECORDS) return { records, isFull: false };
    }
  }

  private lambdaRecord(record: StreamRecord): KinesisStreamRecord {
    return {
      kinesis: {
        kinesisSchemaVersion: '1.0',
        partitionKey: record.PartitionKey,
        sequenceNumber: record.SequenceNumber,
        data: record.Data,
        approximateArrivalTimestamp: record.ApproximateArrivalTimestamp,
      },
      eventSource: 'aws:kinesis',
      eventVersion: '1.0',
      eventID: `${this.shard.id}:${record.SequenceNumber}`,
      eventName: 'aws:kinesis:record',
      invokeIdentityArn: 'arn:aws:iam::000000000000:role/local',
      awsRegion: 'us-east-1',
      eventSourceARN: `arn:aws:kinesis:us-east-1:000000000000:stream/${this.shard.stream}`,
    };
  }
}
