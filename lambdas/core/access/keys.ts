import { randomBytes } from 'node:crypto';
import type { Role } from '../../contract/permissions.js';
import { ApiError } from '../platform/api-error.js';
import { partitionQuery } from '../platform/partition.js';
import type { Table } from '../platform/table.js';
import { digest } from '../platform/tokens.js';
import { ANONYMOUS } from './caller.js';

export interface KeyOptions {
  readonly owner: string;
  readonly role: Role;
  readonly name?: string;
  readonly creates_per_hour?: number;
}

export interface StoredKey extends KeyOptions {
  readonly id: string;
  /** The key has 192 random bits, so a fast hash is enough. */
  readonly hash: string;
  readonly created_at: string;
  readonly revoked_at?: string;
}

const KEYS = 'key';
const ID = /^[0-9a-f]{16}$/;

/** A key reads `sl_<id>_<secret>`. */
export const extractKeyId = (key: string): string | undefined => /^sl_([0-9a-f]{16})_/.exec(key)?.[1];

export class KeyStore {
  constructor(private readonly control: Table) {}

  async issue(options: KeyOptions): Promise<{ key: string; stored: StoredKey }> {
    if (options.owner === ANONYMOUS) {
      throw new ApiError('invalid_request', `"${ANONYMOUS}" owns the links made without a key. Choose another owner.`);
    }
    const id = randomBytes(8).toString('hex');
    const key = `sl_${id}_${randomBytes(24).toString('hex')}`;
    const stored: StoredKey = { ...options, id, hash: digest(key), created_at: new Date().toISOString() };
    // The id is random, so the condition can only fail when the SDK retries this same put. That is safe to ignore.
    await this.control.put({ pk: KEYS, sk: id, ...stored }, { ConditionExpression: 'attribute_not_exists(pk)' });
    return { key, stored };
  }

  get(id: string): Promise<StoredKey | undefined> {
    return this.control.get<StoredKey>({ pk: KEYS, sk: id });
  }

  /** Newest first. */
  async list(): Promise<StoredKey[]> {
    const keys = await this.control.queryAll<StoredKey>(partitionQuery(KEYS));
    return keys.sort((a, b) => b.created_at.localeCompare(a.created_at));
  }

  /** A revoked key stays listed, because links and their history name it. */
  async revoke(id: string): Promise<void> {
    const revoked =
      ID.test(id) &&
      (await this.control.update({
        Key: { pk: KEYS, sk: id },
        UpdateExpression: 'SET revoked_at = if_not_exists(revoked_at, :now)',
        ConditionExpression: 'attribute_exists(pk)',
        ExpressionAttributeValues: { ':now': new Date().toISOString() },
      }));
    if (!revoked) {
      throw new ApiError('key_not_found', 'No issued key has this id. The first admin key is changed in its secret.');
    }
  }
}
