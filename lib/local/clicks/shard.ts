import type { ListShardsOutput, Shard as ShardDescription } from '@aws-sdk/client-kinesis';
import type { StorageCall } from '../storage/client.js';

export interface StreamRecord {
  readonly SequenceNumber: string;
  readonly PartitionKey: string;
  /** In base64. */
  readonly Data: string;
  readonly ApproximateArrivalTimestamp: number;
}

export class Shard {
  /** Changes when the stream is recreated: its shards then have the same ids, but reject the old sequence numbers. */
  readonly identity: string;
  readonly id: string;
  private readonly firstHashKey?: string;

  constructor(
    private readonly call: StorageCall,
    readonly stream: string,
    { ShardId = '', HashKeyRange, SequenceNumberRange }: ShardDescription,
  ) {
    this.id = ShardId;
    this.identity = `${stream}/${ShardId}/${SequenceNumberRange?.StartingSequenceNumber ?? ''}`;
    this.firstHashKey = HashKeyRange?.StartingHashKey;
  }

  static async listAll(call: StorageCall, stream: string): Promise<Shard[]> {
    const { Shards = [] } = await call<ListShardsOutput>('ListShards', { StreamName: stream });
    return Shards.map((description) => new Shard(call, stream, description));
  }

  /** Each read gets a new iterator: after an empty read, kinesalite's can skip a record that was being written. */
  async read(after: string | undefined, limit: number): Promise<StreamRecord[]> {
    return (await this.page(await this.iterator(after), limit)).Records;
  }

  /**
   * Frees the records that are past the stream's retention. kinesalite removes a record only when it is read, and then
   * returns an empty page, just as at the end of the shard. So an empty marker record is written first, and reading
   * stops at the first record that is returned.
   */
  async trim(): Promise<void> {
    const marker = { Data: '', PartitionKey: 'trim', ExplicitHashKey: this.firstHashKey };
    await this.call('PutRecords', { StreamName: this.stream, Records: [marker] });
    let page = await this.page(await this.iterator(undefined), 50);
    while (page.Records.length === 0) page = await this.page(page.NextShardIterator, 50);
  }

  private async iterator(after: string | undefined): Promise<string> {
    const { ShardIterator } = await this.call<{ ShardIterator: string }>('GetShardIterator', {
      StreamName: this.stream,
      ShardId: this.id,
      ShardIteratorType: after ? 'AFTER_SEQUENCE_NUMBER' : 'TRIM_HORIZON',
      StartingSequenceNumber: after,
    });
    return ShardIterator;
  }

  private page(ShardIterator: string, Limit: number) {
    return this.call<{ Records: StreamRecord[]; NextShardIterator: string }>('GetRecords', { ShardIterator, Limit });
  }
}
