// A scope knows a visitor by a 32-bit hash of their network and user agent. It differs for each scope, so one scope's
// hashes say nothing of another's. Stored sketches depend on it: if it changes, every visitor is counted again.
import { hash } from 'node:crypto';

/** Signed, which V8 stores without allocating. */
export interface Visitor {
  readonly inLink: number;
  /** 64 bits from which each rollup makes its own hash, so that a click takes one SHA-256 for all of them. */
  readonly high: number;
  readonly low: number;
}

export const NO_VISITOR: Visitor = { inLink: 0, high: 0, low: 0 };

/**
 * A device changes the lower half of its IPv6 address about daily, so only the first four groups count, or those before
 * a `::`. A pattern is enough because the log has one spelling, and a parser would take longer than the rest of the
 * line.
 */
const truncateAddress = (address: string): string =>
  address.includes(':') ? (/^(?:[\da-f]+:){1,4}/.exec(address)?.[0] ?? address) : address;

const sha256 = (text: string): string => hash('sha256', text, 'binary');

const readWord = (bytes: string, at: number): number =>
  (bytes.charCodeAt(at) << 24) |
  (bytes.charCodeAt(at + 1) << 16) |
  (bytes.charCodeAt(at + 2) << 8) |
  bytes.charCodeAt(at + 3);

/** MurmurHash3's finaliser. */
function mix(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

interface HashedAgent {
  readonly userAgent: string;
  /** From `hashAgent`. It is short enough to be hashed with an address in one block. */
  readonly key: string;
}

export const hashAgent = (salt: string, userAgent: string): string =>
  hash('sha256', `${salt}\t${userAgent}`, 'base64').slice(0, 22);

export function hashVisitor(salt: string, linkKey: string, address: string, agent: HashedAgent): Visitor {
  const network = truncateAddress(address);
  const shared = sha256(agent.key + network);
  const inLink = readWord(sha256(`${salt}\t${linkKey}\t${network}\t${agent.userAgent}`), 0);
  return { inLink, high: readWord(shared, 0), low: readWord(shared, 4) };
}

export const hashForLink = ({ inLink }: Visitor): number => inLink >>> 0;

export function createRollupHash(salt: string, scope: string): (visitor: Visitor) => number {
  const key = readWord(sha256(`${salt}\t${scope}`), 0);
  return ({ high, low }) => mix(mix(high ^ key) + low) >>> 0;
}
