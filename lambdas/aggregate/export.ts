import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { toExportFolder } from '../contract/click-export.js';
import type { CountedBatch } from '../core/clicks/counted-batch.js';
import { groupBy } from '../core/clicks/group-by.js';
import { AWS_CLIENT_CONFIG } from '../core/platform/aws-client.js';

const compress = promisify(gzip);

/**
 * Writes each batch to S3, as one file of JSON Lines for each UTC day that it has clicks of. A redelivery replaces its
 * files. If its boundaries have moved, a click can be in two files, but never in none.
 */
export function createExport(Bucket: string): (batch: CountedBatch) => Promise<void> {
  const client = new S3Client(AWS_CLIENT_CONFIG);
  return async (batch) => {
    for (const [day, events] of groupBy(batch.listEvents(), ({ at }) => at.slice(0, 10))) {
      // Athena knows the compression by the name's ending, and skips a name that starts with `_`.
      const Key = `${toExportFolder(day)}clicks-${batch.name}.jsonl.gz`;
      const Body = await compress(events.map((event) => `${JSON.stringify(event)}\n`).join(''));
      await client.send(new PutObjectCommand({ Bucket, Key, Body, ContentType: 'application/gzip' }));
    }
  };
}
