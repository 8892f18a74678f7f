import { ACCESS_CACHE_SECONDS } from '../../contract/lifetimes.js';
import { can } from '../../contract/permissions.js';
import { ApiError } from '../platform/api-error.js';
import type { Secret } from '../platform/secret.js';
import { digest } from '../platform/tokens.js';
import { ttlCache } from '../platform/ttl-cache.js';
import type { Caller } from './caller.js';
import { extractKeyId, type KeyOptions, type KeyStore, type StoredKey } from './keys.js';

const FIRST_ADMIN: Caller = { keyId: 'root', owner: 'admin', role: 'admin' };

export const unauthorized = (message = 'This needs an API key. Send "Authorization: Bearer <key>".'): ApiError =>
  new ApiError('unauthorized', message, { headers: { 'www-authenticate': 'Bearer' } });

/** Keys are compared as hashes, so the timing of a comparison reveals nothing about a key. */
export class Authenticator {
  private readonly known = ttlCache<StoredKey>(1000, ACCESS_CACHE_SECONDS, (id) => this.keys.get(id));

  constructor(
    private readonly keys: Pick<KeyStore, 'get'>,
    private readonly firstAdminKey: Secret,
    private readonly defaultCreatesPerHour: number,
  ) {}

  /** Undefined without a header. A wrong key throws a 401, and is never treated as no key. */
  async authenticate(authorization: string | undefined): Promise<Caller | undefined> {
    if (authorization === undefined) return undefined;
    const key = /^\s*Bearer\s+(\S.*)$/i.exec(authorization)?.[1]?.trim();
    if (!key) throw unauthorized('The Authorization header must read "Bearer <key>".');

    const hash = digest(key);
    const id = extractKeyId(key);
    const stored = id === undefined ? undefined : await this.known.fetch(id);
    if (stored?.hash === hash) {
      if (stored.revoked_at) throw unauthorized('This API key was revoked. Ask an admin for a new one.');
      return { keyId: stored.id, owner: stored.owner, role: stored.role, createsPerHour: this.getCreateLimit(stored) };
    }
    if (digest(await this.firstAdminKey()) === hash) return FIRST_ADMIN;
    throw unauthorized('This API key is not known. Check that all of it was copied.');
  }

  getCreateLimit(key: KeyOptions): number | undefined {
    return key.creates_per_hour ?? (can(key, 'skipRateLimit') ? undefined : this.defaultCreatesPerHour);
  }
}
