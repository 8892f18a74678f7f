import { randomBytes } from 'node:crypto';
import type { DataFolder } from './data-folder.js';

export type Secrets = Readonly<Record<'adminKey' | 'visitorSalt' | 'originSecret', string>>;

/** Each secret is generated on first use and stored in the folder. A given `adminKey` overrides the stored one. */
export async function loadSecrets(folder: DataFolder, adminKey?: string): Promise<Secrets> {
  const store = folder.openStore<string>('secrets');
  async function loadOrCreate(name: keyof Secrets): Promise<string> {
    const value = (await store.get(name)) ?? randomBytes(20).toString('hex');
    await store.put(name, value);
    return value;
  }
  return {
    adminKey: adminKey ?? (await loadOrCreate('adminKey')),
    visitorSalt: await loadOrCreate('visitorSalt'),
    originSecret: await loadOrCreate('originSecret'),
  };
}
