// A scope knows a visitor by a 32-bit hash of their network and user agent. It differs for each scope, so one scope's
// hashes say nothing of another's. Stored sketches depend on it: if it changes, every visitor is counted again.
import { createHash, hash } from 'node:crypto';
import { isRollup } from './scope.js';

export interface Visitor {
  readonly inLink: number;
  /** 64 bits from which each rollup makes its own hash. */
  readonly high: number;
  readonly low: number;
}

/**
 * A device changes the lower half of its IPv6 address about daily, so only the first four groups count, or those before
 * a `::`. A pattern is enough because the log has one spelling.
 */
const truncateAddress = (address: string): string =>
  address.includes(':') ? (/^(?:[\da-f]+:){1,4}/.exec(address)?.[0] ?? address) : address;

const sha256 = (...parts: string[]): Buffer => hash('sha256', parts.join('\t'), 'buffer');

/** MurmurHash3's finaliser. */
function mix(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** The longest address has 45 characters, all of them ASCII. */
const [PLACES, CHARACTERS] = [45, 128];

/** The 64 bits are a tabulation hash: the user agent's, XOR a secret word for each character of the network. */
export function createVisitorHash(salt: string) {
  const words = createHash('shake256', { outputLength: PLACES * CHARACTERS * 8 })
    .update(salt)
    .digest();
  return (linkKey: string, address: string, userAgent: string): Visitor => {
    const network = truncateAddress(address);
    const agent = sha256(salt, userAgent);
    let high = agent.readInt32BE(0);
    let low = agent.readInt32BE(4);
    for (let place = 0; place < Math.min(network.length, PLACES); place++) {
      const at = 8 * (place * CHARACTERS + (network.charCodeAt(place) % CHARACTERS));
      high ^= words.readInt32BE(at);
      low ^= words.readInt32BE(at + 4);
    }
    return { inLink: sha256(salt, linkKey, network, userAgent).readUInt32BE(), high, low };
  };
}

export function createScopeHash(salt: string, scope: string): (visitor: Visitor) => number {
  if (!isRollup(scope)) return ({ inLink }) => inLink;
  const key = sha256(salt, scope).readInt32BE();
  return ({ high, low }) => mix(mix(high ^ key) + low) >>> 0;
}
