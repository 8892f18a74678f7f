import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';

// Stored sketches depend on these. 8,192 registers give a standard error of 1.15%.
const INDEX_BITS = 13;
const RANK_BITS = 32 - INDEX_BITS;
const REGISTERS = 2 ** INDEX_BITS;

/** The first byte of a stored sketch. */
const HASHES = 0;
const DEFLATED_REGISTERS = 1;

/** Up to here the hashes take no more room than the registers may. */
const MAX_HASHES = 750;

/** Counts distinct 32-bit hashes: exactly while they are few, and then as a HyperLogLog. */
export class Sketch {
  private state: Set<number> | Uint8Array = new Set();

  add(hash: number): void {
    if (this.state instanceof Set) {
      if (this.state.add(hash).size > MAX_HASHES) this.adopt(new Uint8Array(REGISTERS));
      return;
    }
    const index = hash >>> RANK_BITS;
    const rank = Math.min(Math.clz32(hash << INDEX_BITS), RANK_BITS) + 1;
    if (rank > (this.state[index] ?? 0)) this.state[index] = rank;
  }

  /** Adds everything that a stored sketch has seen. */
  merge(stored: Uint8Array): this {
    if (stored[0] === HASHES) {
      const view = new DataView(stored.buffer, stored.byteOffset);
      for (let at = 1; at < stored.length; at += 4) this.add(view.getUint32(at));
    } else {
      this.adopt(inflateRawSync(stored.subarray(1)));
    }
    return this;
  }

  toBytes(): Uint8Array {
    if (this.state instanceof Set) {
      const bytes = Buffer.alloc(1 + 4 * this.state.size);
      let at = bytes.writeUInt8(HASHES);
      for (const hash of this.state) at = bytes.writeUInt32BE(hash, at);
      return bytes;
    }
    // Compressed, because writes are billed by the kilobyte and a register carries only about three bits.
    const deflated = deflateRawSync(this.state, { strategy: constants.Z_RLE });
    return Buffer.concat([Buffer.of(DEFLATED_REGISTERS), deflated]);
  }

  estimate(): number {
    return this.state instanceof Set ? this.state.size : Math.round(cardinality(this.state));
  }

  /** Switches to `registers`, and adds to them everything that was seen so far. */
  private adopt(registers: Uint8Array): void {
    const seen = this.state;
    this.state = registers;
    if (seen instanceof Set) for (const hash of seen) this.add(hash);
    else for (let at = 0; at < REGISTERS; at++) registers[at] = Math.max(registers[at] ?? 0, seen[at] ?? 0);
  }
}

/** Ertl's improved estimator (arXiv:1702.01284), which needs no table of corrections for small counts. */
function cardinality(registers: Uint8Array): number {
  let empty = 0;
  let sum = 0;
  for (const rank of registers) {
    if (rank === 0) empty++;
    else sum += 2 ** -rank;
  }
  const share = empty / REGISTERS;
  let sigma = share;
  for (let k = 1; k < 32; k++) sigma += share ** (2 ** k) * 2 ** (k - 1);
  return REGISTERS ** 2 / (2 * Math.LN2 * (REGISTERS * sigma + sum));
}
