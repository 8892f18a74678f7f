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

/**
 * Bounds a person's working keys, with a 409 if all slots are in use. One item lists the keys, and a key is added to it
 * before it is stored.
 */
export async function takeKeySlot(control: Table, keys: KeyStore, person: string, id: string): Promise<void> {
  const key = toPersonKey(person, 'keys');
  for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
    const { slots = [], version } = (await control.get<{ slots: Slot[]; version: number }>(key)) ?? {};
    // The SDK may retry a put that succeeded, so a failed condition can be our own write.
    if (slots.some((slot) => slot.id === id)) return;
    const inUse = await Promise.all(slots.map((slot) => isInUse(keys, slot)));
    const kept = slots.filter((_, index) => inUse[index]);
    if (kept.length >= limits.personalKeys) {
      throw new ApiError('too_many_keys', `You have ${limits.personalKeys} working keys. Revoke one first.`);
    }
    const ttl = getPersonTtl();
    const item = { ...key, slots: [...kept, { id, taken_at: Date.now() }], version: (version ?? 0) + 1, ttl };
    if (await control.put(item, ifUnchanged('version', version))) return;
  }
  throw unavailable();
}

async function isInUse(keys: KeyStore, { id, taken_at }: Slot): Promise<boolean> {
  const key = await keys.get(id);
  return key ? isWorking(key) : Date.now() < taken_at + PENDING_MS;
}
