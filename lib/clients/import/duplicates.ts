import { sha256 } from '@noble/hashes/sha2.js';

const FILTER_BYTES = 4 * 1024 * 1024;

/** Eight numbers, each of which picks one bit of the filter. */
const hashKey = (key: string) => new Uint32Array(sha256(new TextEncoder().encode(key)).buffer);
const toId = (hashes: Uint32Array): string => hashes.subarray(0, 2).join();
const toIndex = (hash: number): number => (hash >>> 3) % FILTER_BYTES;
const toBit = (hash: number): number => 1 << (hash & 7);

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
    const seen = this.isSet(hashes);
    for (const hash of hashes) this.filter[toIndex(hash)] = (this.filter[toIndex(hash)] ?? 0) | toBit(hash);
    if (seen) this.repeated.add(toId(hashes));
    return seen;
  }

  has = (key: string): boolean => this.isSet(hashKey(key));

  repeats = (key: string): boolean => this.repeated.size > 0 && this.repeated.has(toId(hashKey(key)));

  private isSet(hashes: Uint32Array): boolean {
    return hashes.every((hash) => (this.filter[toIndex(hash)] ?? 0) & toBit(hash));
  }
}
