import { unavailable } from './api-error.js';
import { ifUnchanged, type ItemKey, type Table } from './table.js';

interface Slot {
  readonly id: string;
  readonly taken_at: number;
}

interface Slots {
  readonly key: ItemKey;
  readonly limit: number;
  readonly ttl?: number;
  /** Undefined if the thing is not stored. */
  readonly isInUse: (id: string) => Promise<boolean | undefined>;
}

/** Longer than a request, so a thing that is still missing by then will never be stored. */
const PENDING_MS = 60_000;

/** The ids of the things in use, among others that no longer are. */
export async function listSlots(control: Table, key: ItemKey): Promise<string[]> {
  const { slots = [] } = (await control.get<{ slots: Slot[] }>(key)) ?? {};
  return slots.map(({ id }) => id);
}

/**
 * Bounds how many things are in use at once. One item lists them, and a thing is added to it before it is stored.
 * False if all slots are in use.
 */
export async function takeSlot(control: Table, { key, limit, ttl, isInUse }: Slots, id: string): Promise<boolean> {
  const isTaken = async (slot: Slot) => (await isInUse(slot.id)) ?? Date.now() < slot.taken_at + PENDING_MS;
  for (let conflicts = 0; conflicts < 2 * limit; conflicts++) {
    const { slots = [], version } = (await control.get<{ slots: Slot[]; version: number }>(key)) ?? {};
    // The SDK may retry a put that succeeded, so a failed condition can be our own write.
    if (slots.some((slot) => slot.id === id)) return true;
    const taken = await Promise.all(slots.map(isTaken));
    const kept = slots.filter((_, index) => taken[index]);
    if (kept.length >= limit) return false;
    const item = { ...key, slots: [...kept, { id, taken_at: Date.now() }], version: (version ?? 0) + 1, ttl };
    if (await control.put(item, ifUnchanged('version', version))) return true;
  }
  throw unavailable();
}
