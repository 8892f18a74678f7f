import { limits } from '../../contract/limits.js';
import { ApiError } from '../platform/api-error.js';
import { takeSlot } from '../platform/slots.js';
import type { Table } from '../platform/table.js';
import { isWorking, type KeyStore } from './keys.js';
import { getPersonTtl, toPersonKey } from './person-items.js';

/** Bounds a person's working keys, with a 409 if all slots are in use. */
export async function takeKeySlot(control: Table, keys: KeyStore, person: string, id: string): Promise<void> {
  const isInUse = (id: string) => keys.get(id).then((key) => key && isWorking(key));
  const slots = { key: toPersonKey(person, 'keys'), limit: limits.personalKeys, ttl: getPersonTtl(), isInUse };
  if (await takeSlot(control, slots, id)) return;
  throw new ApiError('too_many_keys', `You have ${limits.personalKeys} working keys. Revoke one first.`);
}
