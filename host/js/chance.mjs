// The random streams: xoshiro128**, seeded through SplitMix64.

/** @param {number} x @param {number} bits */
const rotate = (x, bits) => (x << bits) | (x >>> (32 - bits));

/** @param {bigint} x */
const u64 = (x) => x & 0xffffffffffffffffn;

/** @param {bigint} state */
function splitMix(state) {
  state = u64((state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n);
  state = u64((state ^ (state >> 27n)) * 0x94d049bb133111ebn);
  return state ^ (state >> 31n);
}

export class Stream {
  #words = new Int32Array(4);

  /** @param {bigint} seed */
  constructor(seed) {
    for (const i of [0, 1]) {
      const bits = splitMix(u64(seed + BigInt(i + 1) * 0x9e3779b97f4a7c15n));
      this.#words[2 * i] = Number(bits & 0xffffffffn);
      this.#words[2 * i + 1] = Number(bits >> 32n);
    }
  }

  next() {
    const words = this.#words;
    const result = Math.imul(rotate(Math.imul(words[1], 5), 7), 9) >>> 0;
    const shifted = words[1] << 9;
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = rotate(words[3], 11);
    return result;
  }

  /** @param {number} n */
  below(n) {
    for (;;) {
      const draw = this.next();
      const rest = draw % n;
      if (draw - rest <= 2 ** 32 - n) return rest;
    }
  }
}
