import { sha256 } from '@noble/hashes/sha2.js';

const FILTER_BYTES = 4 * 1024 * 1024;

/** Eight numbers, each of which picks one bit of the filter. */
const hashKey = (key: string) => new Uint32Array(sha256(new TextEncoder().encode(key)).buffer);
const toId = (hashes: Uint32Array): string => hashes.subarray(0, 2).join();

/**
 * Finds the keys that occur more than once, and stores only those. The others go into a Bloom filter of fixed size,
 * whose false-positive rate is about one in 250,000 at a million keys.
 */
export class DuplicateDetector {
  private readonly filter = new Uint8Array(FILTER_BYTES);
  private readonly repeated = new Set<string>();

  /** Returns whether the key came before. */
  add(key: string): boolean {
    const hashes = hashKey(key);
    let seen = true;
    for (const hash of hashes) {
      const [index, bit] = [(hash >>> 3) % FILTER_BYTES, 1 << (hash & 7)];
      const byte = this.filter[index] ?? 0;
      seen &&= (byte & bit) !== 0;
      this.filter[index] = byte | bit;
    }
    if (seen) this.repeated.add(toId(hashes));
    return seen;
  }

  has(key: string): boolean {
    return this.repeated.has(toId(hashKey(key)));
  }
}
