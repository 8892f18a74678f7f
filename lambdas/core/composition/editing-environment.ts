import { readFileSync } from 'node:fs';
import { ACCESS_CACHE_SECONDS } from '../../contract/lifetimes.js';
import { readEnv, requireEnv } from '../platform/config.js';
import { sqsQueue } from '../platform/queue.js';
import { cachedSecret } from '../platform/secret.js';
import type { EditingDependencies } from './editing.js';
import { readStoreDependencies } from './environment.js';

const readList = <Item>(file: string | undefined): Item[] =>
  file ? (JSON.parse(readFileSync(file, 'utf8')) as Item[]) : [];

export const readEditingDependencies = (): EditingDependencies => ({
  ...readStoreDependencies(),
  jobQueue: sqsQueue(requireEnv('jobQueueUrl')),
  ownHosts: requireEnv('ownHosts'),
  originSecret: requireEnv('originSecret'),
  firstAdminKey: cachedSecret(requireEnv('adminKeySecret'), ACCESS_CACHE_SECONDS),
  declaredKeys: readList(readEnv('declaredKeysFile')),
  accessRules: readList(readEnv('oidcAccessFile')),
});
