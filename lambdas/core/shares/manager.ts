import { can } from '../../contract/permissions.js';
import { findShareId, SHARE_KEY_PREFIX } from '../../contract/shares.js';
import { parseBearer, unauthorized } from '../access/authenticator.js';
import { toHolder, type Caller, type KeyHolder } from '../access/caller.js';
import type { KeyStore } from '../access/keys.js';
import { ApiError } from '../platform/api-error.js';
import { checkFutureExpiry } from '../platform/field-error.js';
import { digest } from '../platform/tokens.js';
import { createShareKey, hasExpired, toSharedLink, type OpenShare } from './share.js';
import type { ShareStore } from './store.js';

type ShareFields = Pick<OpenShare, 'owner' | 'link' | 'tag' | 'name' | 'expires_at'>;

const ASK = 'Ask whoever shared it for a new address.';

/** Makes and ends shares, and checks their keys. */
export class ShareManager {
  constructor(
    private readonly store: ShareStore,
    private readonly keys: KeyStore,
  ) {}

  async create(fields: ShareFields, caller: Caller): Promise<{ share: OpenShare; key: string }> {
    checkFutureExpiry(fields.expires_at);
    const { id, key } = createShareKey();
    const share = {
      ...fields,
      id,
      hash: digest(key),
      created_at: new Date().toISOString(),
      created_by: toHolder(caller),
    };
    await this.store.insert({ ...share, link: share.link && toSharedLink(share.link) });
    // A revocation looks for shares after its write, and this looks for a revocation after ours. So one sees the other.
    if ((await this.keys.get(caller.keyId))?.revoked_at === undefined) return { share, key };
    await this.store.end([share]);
    throw unauthorized('This API key has just been revoked.');
  }

  /** An owner's working shares, or everyone's, in no order. */
  async list(owner?: string): Promise<OpenShare[]> {
    return this.store.open(await this.store.list(owner));
  }

  /** Another owner's is reported as not found. */
  async end(id: string, caller: Caller): Promise<void> {
    const share = await this.store.get(id);
    if (!share || !can(caller, 'manageShares', share)) throw new ApiError('share_not_found', 'There is no such share.');
    await this.store.end([share]);
  }

  /** Ends and returns the working shares that were made by a holder for whom `isRevoked` holds. */
  async endWhere(isRevoked: (holder: KeyHolder) => boolean): Promise<OpenShare[]> {
    const theirs = await this.store.open((await this.store.list()).filter(({ created_by }) => isRevoked(created_by)));
    await this.store.end(theirs);
    return theirs;
  }

  /** Nothing is cached, so a share stops at once. Its reader is not told what became of its link. */
  async authenticate(authorization: string | undefined): Promise<OpenShare> {
    const key = authorization === undefined ? '' : parseBearer(authorization);
    if (!key.startsWith(SHARE_KEY_PREFIX)) throw unauthorized('This needs the key of a share, which starts with sls_.');
    const share = await this.store.get(findShareId(key) ?? '');
    if (share?.hash !== digest(key)) {
      throw unauthorized('This shared report is not known. Check that all of its address was copied.');
    }
    const [open] = await this.store.open([share]);
    if (open) return open;
    throw unauthorized(
      hasExpired(share) ? `This shared report has expired. ${ASK}` : `This report is no longer shared. ${ASK}`,
    );
  }
}
