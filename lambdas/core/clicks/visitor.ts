import { hash } from 'node:crypto';

/**
 * 32 bits that stand for one network and user agent. They differ from link to link, so that the table cannot be used to
 * follow someone. Stored sketches depend on this function: change it and every visitor is new.
 */
export function hashVisitor(salt: string, linkKey: string, address: string, userAgent: string): number {
  return parseInt(hash('sha256', `${salt}\t${linkKey}\t${truncateAddress(address)}\t${userAgent}`).slice(0, 8), 16);
}

/**
 * A device changes the lower half of its IPv6 address about once a day, so only the first four groups count, or those
 * before a `::`. The log spells an address one way, and parsing it would take longer than the rest of the line.
 */
const truncateAddress = (address: string): string => /^(?:[\da-f]+:){1,4}/.exec(address)?.[0] ?? address;
