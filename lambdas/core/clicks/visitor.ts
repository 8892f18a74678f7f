import { hash } from 'node:crypto';
import type { Click } from './log-line.js';
import { isRollup } from './scope.js';
import type { View } from './tally.js';

/**
 * A device changes the lower half of its IPv6 address about daily, so only the first four groups count, or those before
 * a `::`. A pattern is enough because the log has one spelling, and a parser would take longer than the rest of the
 * line.
 */
const truncateAddress = (address: string): string =>
  address.includes(':') ? (/^(?:[\da-f]+:){1,4}/.exec(address)?.[0] ?? address) : address;

const digestVisitor = (salt: string, linkKey: string, { address, userAgent }: Visitor): string =>
  hash('sha256', `${salt}\t${linkKey}\t${truncateAddress(address)}\t${userAgent}`, 'binary');

const readWord = (bytes: string, at: number): number =>
  ((bytes.charCodeAt(at) << 24) |
    (bytes.charCodeAt(at + 1) << 16) |
    (bytes.charCodeAt(at + 2) << 8) |
    bytes.charCodeAt(at + 3)) >>>
  0;

/** MurmurHash3's finaliser. */
function mix(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return (word ^ (word >>> 16)) >>> 0;
}

type Visitor = Pick<Click, 'address' | 'userAgent' | 'digest'>;

/**
 * A scope knows a visitor by a 32-bit hash of their network and user agent. It differs for each scope, so one scope's
 * hashes say nothing of another's. Stored sketches depend on it: if it changes, every visitor is counted again.
 */
export function viewFrom(scope: string, salt: string): View {
  if (!isRollup(scope)) {
    return { hasLinks: false, hashVisitor: (click) => readWord(digestVisitor(salt, scope, click), 0) };
  }
  // Every click is in two rollups, which share one SHA-256 of its visitor and each mix 64 bits of it with their key.
  const key = readWord(hash('sha256', `${salt}\t${scope}`, 'binary'), 0);
  return {
    hasLinks: true,
    hashVisitor(click) {
      const digest = (click.digest ??= digestVisitor(salt, '', click));
      return mix(mix(readWord(digest, 0) ^ key) + readWord(digest, 4));
    },
  };
}
