// A scope knows a visitor by a 32-bit hash of their network and user agent. It differs for each scope, so one scope's
// hashes say nothing of another's. Stored sketches depend on it: if it changes, every visitor is counted again.
import { createHash, hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';

/** Signed, which V8 stores without allocating. */
export interface Visitor {
  readonly inLink: number;
  /** 64 bits from which each rollup makes its own hash. */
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

/** The longest address has 45 characters, all of them ASCII. */
const [PLACES, CHARACTERS] = [45, 128];

const tables = new LRUCache<string, DataView>({
  max: 1,
  memoMethod(salt) {
    const bytes = createHash('shake256', { outputLength: PLACES * CHARACTERS * 8 })
      .update(salt)
      .digest();
    return new DataView(bytes.buffer, bytes.byteOffset);
  },
});

/**
 * A function that takes a user agent, and gives one that hashes its visitors. Their 64 bits are a tabulation hash: the
 * user agent's, XOR a secret word for each character of the network. A second SHA-256 would slow each line by a tenth.
 */
export function createVisitorHash(salt: string) {
  const table = tables.memo(salt);
  return (userAgent: string) => {
    const agent = sha256(`${salt}\t${userAgent}`);
    return (linkKey: string, address: string): Visitor => {
      const network = truncateAddress(address);
      let high = readWord(agent, 0);
      let low = readWord(agent, 4);
      for (let place = Math.min(network.length, PLACES) - 1; place >= 0; place--) {
        const at = 8 * (place * CHARACTERS + (network.charCodeAt(place) % CHARACTERS));
        high ^= table.getInt32(at);
        low ^= table.getInt32(at + 4);
      }
      return { inLink: readWord(sha256(`${salt}\t${linkKey}\t${network}\t${userAgent}`), 0), high, low };
    };
  };
}

export const hashForLink = ({ inLink }: Visitor): number => inLink >>> 0;

export function createRollupHash(salt: string, scope: string): (visitor: Visitor) => number {
  const key = readWord(sha256(`${salt}\t${scope}`), 0);
  return ({ high, low }) => mix(mix(high ^ key) + low) >>> 0;
}
