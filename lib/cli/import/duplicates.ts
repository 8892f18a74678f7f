import { createHash } from 'node:crypto';

const FILTER_BYTES = 4 * 1024 * 1024;

/**
 * Finds the keys that occur more than once, and stores only those. The others go into a Bloom filter of fixed size,
 * whose false-positive rate is about one in 250,000 at a million keys.
 */
export class DuplicateDetector {
  private readonly filter = new Uint8Array(FILTER_BYTES);
  private readonly repeated = new Set<string>();

  add(key: string): void {
    const digest = hashKey(key);
    let seen = true;
    for (let offset = 0; offset < digest.length; offset += 4) {
      const hash = digest.readUInt32LE(offset);
      const [index, bit] = [(hash >>> 3) % FILTER_BYTES, 1 << (hash & 7)];
      const byte = this.filter[index] ?? 0;
      seen &&= (byte & bit) !== 0;
      this.filter[index] = byte | bit;
    }
    if (seen) this.repeated.add(digest.toString('base64'));
  }

  has(key: string): boolean {
    return this.repeated.has(hashKey(key).toString('base64'));
  }
}

const hashKey = (key: string): Buffer => createHash('sha256').update(key).digest();
