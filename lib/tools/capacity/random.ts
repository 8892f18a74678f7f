/** Numbers between 0 and 1, neither included, that are the same for the same seed. */
export function seededRandom(seed: number): () => number {
  let state = seed | 0;
  return () => {
    // A Weyl sequence through MurmurHash3's finaliser.
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
}

/** Draws ranks from 1 to `count`, each in proportion to 1 / rank. */
export function zipfSampler(count: number, random: () => number): () => number {
  return () => {
    for (;;) {
      // Rejection sampling: a rank is proposed with weight ln(1 + 1/rank), and accepted so as to make that 1/rank.
      const rank = Math.floor((count + 1) ** random());
      if (random() * rank * Math.log1p(1 / rank) <= Math.LN2) return rank;
    }
  };
}
