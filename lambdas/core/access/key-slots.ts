import { limits } from '../../contract/limits.js';
import { ApiError, unavailable } from '../platform/api-error.js';
import { ifUnchanged, type Table } from '../platform/table.js';
import { isWorking, type KeyStore } from './keys.js';
import { getPersonTtl, toPersonKey } from './person-items.js';

interface Slot {
  /** The key's. */
  readonly id: string;
  readonly taken_at: number;
}

/** Longer than a request, so a key that is still missing by then will never be stored. */
const PENDING_MS = 60_000;
const MAX_CONFLICTS = 2 * limits.personalKeys;

/** Bounds a person's working keys. One item lists them, and a key is added to it before it is stored. */
export class KeySlots {
  constructor(
    private readonly control: Table,
    private readonly keys: Pick<KeyStore, 'get'>,
  ) {}

  /** Throws a 409 if all are in use. */
  async take(person: string, id: string): Promise<void> {
    const key = toPersonKey(person, 'keys');
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      const { slots = [], version } = (await this.control.get<{ slots: Slot[]; version: number }>(key)) ?? {};
      // The SDK may retry a put that succeeded, so a failed condition can be our own write.
      if (slots.some((slot) => slot.id === id)) return;
      const inUse = await Promise.all(slots.map((slot) => this.isInUse(slot)));
      const kept = slots.filter((_, index) => inUse[index]);
      if (kept.length >= limits.personalKeys) {
        throw new ApiError('too_many_keys', `You have ${limits.personalKeys} working keys. Revoke one first.`);
      }
      const ttl = getPersonTtl();
      const item = { ...key, slots: [...kept, { id, taken_at: Date.now() }], version: (version ?? 0) + 1, ttl };
      if (await this.control.put(item, ifUnchanged('version', version))) return;
    }
    throw unavailable();
  }

  private async isInUse({ id, taken_at }: Slot): Promise<boolean> {
    const key = await this.keys.get(id);
    return key ? isWorking(key) : Date.now() < taken_at + PENDING_MS;
  }
}
