import type { Role } from '../../contract/permissions.js';

/** The holder of a valid key. */
export interface Caller {
  readonly keyId: string;
  readonly owner: string;
  readonly role: Role;
  /** Absent for no limit. */
  readonly createsPerHour?: number;
}

/** The owner of links created without a key. No key can have this owner, so only admins manage them. */
export const ANONYMOUS = 'anonymous';
