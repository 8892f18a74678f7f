import { can } from '../../contract/permissions.js';
import { ApiError } from '../platform/api-error.js';
import { checkFutureExpiry, fieldError } from '../platform/field-error.js';
import type { Table } from '../platform/table.js';
import { getSignedInPerson, type Caller } from './caller.js';
import { takeKeySlot } from './key-slots.js';
import { createKeyId, type Issued, type KeyStore, type StoredKey } from './keys.js';
import { getDefaultRole, planPersonalKey, type KeyRequest } from './personal-keys.js';
import type { Quotas } from './quotas.js';

function checkAllowed(caller: Caller): void {
  if (can(caller, 'manageKeys') || getSignedInPerson(caller)) return;
  const orSession = caller.kind ? ', or a session from single sign-on' : '';
  throw new ApiError('forbidden', `This needs an admin's key${orSession}.`);
}

const canManage = (caller: Caller, key: StoredKey): boolean =>
  can(caller, 'manageKeys') || (key.kind !== undefined && key.person === getSignedInPerson(caller));

/** Issues, lists and revokes keys for a caller: any for an admin, and their own for a signed-in person. */
export class KeyManager {
  constructor(
    private readonly control: Table,
    private readonly keys: KeyStore,
    private readonly quotas: Quotas,
  ) {}

  async issue(caller: Caller, request: KeyRequest): Promise<Issued> {
    checkAllowed(caller);
    // Otherwise it could renew itself for ever.
    if (caller.kind === 'personal') throw new ApiError('forbidden', 'A personal key cannot make keys. Sign in first.');
    checkFutureExpiry(request.expires_at);
    const { owner, role = getDefaultRole(caller.role) } = request;
    const person = getSignedInPerson(caller);
    if (can(caller, 'manageKeys') && owner !== undefined) return this.keys.issue({ ...request, owner, role, person });
    if (!person) throw fieldError('invalid_request', { path: ['owner'], code: 'required', fault: 'is required' });

    const options = planPersonalKey(caller, request);
    const id = createKeyId();
    await this.quotas.chargeNewKey(person);
    await takeKeySlot(this.control, this.keys, person, id);
    return this.keys.issue(options, id);
  }

  async list(caller: Caller): Promise<StoredKey[]> {
    checkAllowed(caller);
    return (await this.keys.list()).filter((key) => canManage(caller, key));
  }

  /** Someone else's is reported as not found. */
  async revoke(caller: Caller, id: string): Promise<void> {
    checkAllowed(caller);
    const key = await this.keys.get(id);
    if (!key || !canManage(caller, key)) {
      const hint = can(caller, 'manageKeys') ? ' The first admin key is changed in its secret.' : '';
      throw new ApiError('key_not_found', `No ${hint ? 'issued key' : 'key of yours'} has this id.${hint}`);
    }
    await this.keys.revoke(key);
  }
}
