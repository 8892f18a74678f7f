import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';

/** Stored hashes depend on these. Others would need another prefix. */
const PREFIX = 'scrypt1';
const COST = { N: 2 ** 15, r: 8, p: 1, maxmem: 2 ** 26 };
const BYTES = 32;

/** Stands in for a hash that an import could not bring along. No password matches it. */
export const LOCKED = 'locked';

/** The same letters can be typed as different code points, so a password is normalised. */
const derive = (password: string, salt: string): Promise<Buffer> =>
  new Promise((resolve, reject) =>
    scrypt(password.normalize('NFC'), salt, BYTES, COST, (error, key) => (error ? reject(error) : resolve(key))),
  );

export async function hashPassword(password: string, salt = randomBytes(16).toString('base64url')): Promise<string> {
  return [PREFIX, salt, (await derive(password, salt)).toString('base64url')].join('$');
}

export async function verifyPassword(password: string, hash: string | undefined): Promise<boolean> {
  const [prefix, salt = '', key = ''] = hash?.split('$') ?? [];
  return prefix === PREFIX && timingSafeEqual(await derive(password, salt), Buffer.from(key, 'base64url'));
}

/** A hash to replace `old`. It keeps the salt, so that one run of scrypt also shows whether the password is the same. */
export const rehashPassword = (password: string, old: string | undefined): Promise<string> =>
  hashPassword(password, old?.split('$')[1]);
