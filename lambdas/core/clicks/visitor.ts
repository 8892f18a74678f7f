import { hash } from 'node:crypto';

/**
 * A 32-bit hash of a visitor's network and user agent. It differs for each link, so that the table cannot be used to
 * track someone across links. Stored sketches depend on it: if it changes, every visitor is counted again.
 */
export function hashVisitor(salt: string, linkKey: string, address: string, userAgent: string): number {
  return parseInt(hash('sha256', `${salt}\t${linkKey}\t${truncateAddress(address)}\t${userAgent}`).slice(0, 8), 16);
}

/**
 * A device changes the lower half of its IPv6 address about daily, so only the first four groups count, or those before
 * a `::`. A pattern is enough because the log has one spelling, and a parser would take longer than the rest of the
 * line.
 */
const truncateAddress = (address: string): string => /^(?:[\da-f]+:){1,4}/.exec(address)?.[0] ?? address;
