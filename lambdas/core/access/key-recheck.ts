import type { Secret } from '../platform/secret.js';
import { digest } from '../platform/tokens.js';
import { FIRST_ADMIN, toCaller } from './authenticator.js';
import type { Caller } from './caller.js';
import { isWorking, type StoredKey } from './keys.js';

/** Tells what a key may do now, for work that goes on after the key's request has ended. */
export class KeyRecheck {
  constructor(
    /** Gives a key with the rights that it has now. */
    private readonly loadKey: (id: string) => Promise<StoredKey | undefined>,
    private readonly firstAdminKey: Secret,
    private readonly defaultCreatesPerHour: number,
  ) {}

  /** The first admin key has no item to revoke. This value changes when that key is replaced. */
  async stamp(keyId: string): Promise<string | undefined> {
    return keyId === FIRST_ADMIN.keyId ? digest('stamp', await this.firstAdminKey()) : undefined;
  }

  /** Undefined if the key no longer works. */
  async load(keyId: string, stamp: string | undefined): Promise<Caller | undefined> {
    if (keyId === FIRST_ADMIN.keyId) return (await this.stamp(keyId)) === stamp ? FIRST_ADMIN : undefined;
    const key = await this.loadKey(keyId);
    return key && isWorking(key) && !key.suspended ? toCaller(key, this.defaultCreatesPerHour) : undefined;
  }
}
