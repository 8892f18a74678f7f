const FILTER_BYTES = 4 * 1024 * 1024;
const PROBES = 8;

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
    for (let probe = 0; probe < PROBES; probe++) {
      const hash = hashes[0] + probe * hashes[1];
      const [index, bit] = [(hash >>> 3) % FILTER_BYTES, 1 << (hash & 7)];
      const byte = this.filter[index] ?? 0;
      seen &&= (byte & bit) !== 0;
      this.filter[index] = byte | bit;
    }
    if (seen) this.repeated.add(hashes.join());
    return seen;
  }

  has(key: string): boolean {
    return this.repeated.has(hashKey(key).join());
  }
}

/** Two multiplicative hashes of 32 bits. Web Crypto's are asynchronous, and cost more than reading the row. */
function hashKey(key: string): [number, number] {
  let [a, b] = [1, 2];
  for (let at = 0; at < key.length; at++) {
    a = Math.imul(a ^ key.charCodeAt(at), 0x9e3779b1);
    b = Math.imul(b ^ key.charCodeAt(at), 0x85ebca6b);
    a ^= a >>> 15;
    b ^= b >>> 13;
  }
  return [a, b | 1];
}
