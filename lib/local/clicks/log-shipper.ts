import { randomUUID } from 'node:crypto';
import type { LineSink } from '../edge/distribution.js';
import type { StorageCall } from '../storage/client.js';

/** Lines are packed into records of about this size, as kinesalite's cost is per record. */
const RECORD_BYTES = 128 * 1024;
const RECORDS_PER_CALL = 8;
const SHIP_EVERY_MS = 100;

/** Carries log lines into a stream. When its buffer is full the edge waits, so no line is dropped. */
export class LogShipper implements LineSink {
  congestion: Promise<void> | undefined;
  private relieve?: () => void;
  private readonly records: string[] = [];
  private open = '';
  private bytes = 0;

  constructor(
    private readonly call: StorageCall,
    private readonly stream: string,
    private readonly maxBytes = 32 * 1024 * 1024,
  ) {}

  get isEmpty(): boolean {
    return this.bytes === 0;
  }

  write(line: string): void {
    this.open += line;
    this.bytes += line.length;
    if (this.open.length >= RECORD_BYTES) this.seal();
    if (this.bytes >= this.maxBytes) this.congestion ??= new Promise((resolve) => (this.relieve = resolve));
  }

  /** Sends the oldest lines, which stay in the buffer if that fails. Gives the milliseconds until the next step. */
  async step(): Promise<number> {
    this.seal();
    const batch = this.records.slice(0, RECORDS_PER_CALL);
    if (batch.length === 0) return SHIP_EVERY_MS;
    const Records = batch.map((lines) => ({
      PartitionKey: randomUUID(),
      Data: Buffer.from(lines, 'latin1').toString('base64'),
    }));
    await this.call('PutRecords', { StreamName: this.stream, Records });
    for (const lines of this.records.splice(0, batch.length)) this.bytes -= lines.length;
    if (this.bytes < this.maxBytes) {
      this.congestion = undefined;
      this.relieve?.();
    }
    return batch.length === RECORDS_PER_CALL ? 0 : SHIP_EVERY_MS;
  }

  private seal(): void {
    if (this.open) this.records.push(this.open);
    this.open = '';
  }
}
