import { stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { COUNTER_KEY } from '../../lambdas/contract/tables.js';
import type { DataFolder } from './data-folder.js';
import { ignoreError, type StorageCall } from './storage/client.js';

const MARKER_TEXT = 'Shortlink tells a restored copy of this folder by this file. Delete it to declare a restore.\n';

/** A copy of a file cannot have its inode and its change time. */
const identifyFile = (file: string): Promise<string | undefined> =>
  stat(file, { bigint: true }).then(
    ({ ino, ctimeNs }) => `${ino} ${ctimeNs}`,
    () => undefined,
  );

/**
 * A restored counter jumps forward when it finds that it names another table. A copy of a folder keeps its tables'
 * names, so unless the folder is the one that ran last, this gives the counter another.
 */
export async function markCounterIfRestored(folder: DataFolder, dynamodb: StorageCall): Promise<void> {
  const marker = path.join(folder.path, 'last-start');
  const store = folder.openStore<string | undefined>('folder');
  const identity = await identifyFile(marker);
  if (identity === undefined || identity !== (await store.get('marker'))) {
    await dynamodb('UpdateItem', {
      TableName: 'control',
      Key: { pk: { S: COUNTER_KEY.pk }, sk: { S: COUNTER_KEY.sk } },
      UpdateExpression: 'SET table_name = :name',
      // A counter that was never used gets a new cipher key, and so new codes.
      ConditionExpression: 'attribute_exists(shuffle_key)',
      ExpressionAttributeValues: { ':name': { S: 'control of another folder' } },
    }).catch(ignoreError('ConditionalCheckFailedException'));
  }
  // Written at every start, so that a restore which skips unchanged files is noticed too.
  await writeFile(marker, MARKER_TEXT);
  await store.put('marker', await identifyFile(marker));
}
