// The built-in functions, without their checks.

import { round } from "./geometry.mjs";

export const builtins = {
  /** @param {number} a @param {number} b */
  div: (a, b) => Math.trunc(a / b) + 0,
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
  has: Object.hasOwn,
  keys: Object.keys,

  /** @param {number} n */
  sqrt(n) {
    const root = Math.floor(Math.sqrt(n));
    return n <= 2 ** 53 && root * root > n ? root - 1 : root;
  },

  /** @param {number} x @param {number} z */
  normalize(x, z, length = 1000) {
    const distance = Math.sqrt(x * x + z * z);
    if (distance === 0) return { x: 0, z: 0 };
    return { x: round((x * length) / distance), z: round((z * length) / distance) };
  },

  /** @param {number} from @param {number} [to] */
  range(from, to, step = 1) {
    if (to === undefined) [from, to] = [0, from];
    const items = [];
    for (let i = from; step > 0 ? i < to : i > to; i += step) items.push(i);
    return items;
  },
};
