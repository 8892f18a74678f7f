import type { DeclaredKey } from '../../contract/declared-keys.js';
import { cachedSecret, type Secret } from '../platform/secret.js';
import type { Table } from '../platform/table.js';
import { digest } from '../platform/tokens.js';
import { KeyStore, type StoredKey } from './keys.js';

/** The table holds no hash of a declared key, so its item alone lets nobody in. */
const NO_HASH = '';

/**
 * The issued keys, and those that the CDK app declares. The deployment gives a declared key's owner, role and limit. Its
 * item only adds when it was first seen, and whether an admin has revoked it.
 */
export class KeyDirectory extends KeyStore {
  private readonly declared: ReadonlyMap<string, { key: Omit<DeclaredKey, 'secret'>; read: Secret }>;

  constructor(control: Table, declared: readonly DeclaredKey[]) {
    super(control);
    // The authenticator caches the hash.
    this.declared = new Map(declared.map(({ secret, ...key }) => [key.id, { key, read: cachedSecret(secret, 0) }]));
  }

  override async get(id: string): Promise<StoredKey | undefined> {
    const stored = await super.get(id);
    const declared = this.declared.get(id);
    return declared ? this.describe(declared.key, stored) : stored;
  }

  /** As `get`, but without a key that was removed from the app. */
  async getCurrent(id: string): Promise<StoredKey | undefined> {
    const key = await this.get(id);
    return this.declared.has(id) || key?.hash !== NO_HASH ? key : undefined;
  }

  /** As `get`, but reads a declared key's secret for its hash. */
  async getWithHash(id: string): Promise<StoredKey | undefined> {
    const [key, secret] = await Promise.all([this.get(id), this.declared.get(id)?.read()]);
    return key && secret ? { ...key, hash: digest(secret) } : key;
  }

  /** A key that was removed from the app stays listed only if it was revoked. */
  protected override async load(): Promise<StoredKey[]> {
    const stored = new Map((await super.load()).map((key) => [key.id, key]));
    const declared = Array.from(this.declared.values(), ({ key }) => this.describe(key, stored.get(key.id)));
    const others = [...stored.values()].filter(
      (key) => !this.declared.has(key.id) && (key.hash !== NO_HASH || key.revoked_at),
    );
    return [...others, ...(await Promise.all(declared))];
  }

  private async describe(key: Omit<DeclaredKey, 'secret'>, stored: StoredKey | undefined): Promise<StoredKey> {
    if (stored) return { ...key, hash: NO_HASH, created_at: stored.created_at, revoked_at: stored.revoked_at };
    const first = { ...key, hash: NO_HASH, created_at: new Date().toISOString() };
    return (await this.insert(first)) ? first : this.describe(key, await super.get(key.id));
  }
}
