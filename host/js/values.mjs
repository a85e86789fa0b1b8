// A game's values, and the errors that stop a match.

/** @typedef {any} Value Whatever a game can compute. It is checked while the game runs. */

export class GameError extends Error {
  /** @param {string} kind @param {string} message */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/** @param {string} kind @param {string} message @returns {never} */
export function fail(kind, message) {
  throw new GameError(kind, message);
}

/** The base class of `g` and `m`: the only values that have methods, besides arrays. */
export class Api {}

/** @param {Value} value @returns {boolean} */
export const isReference = (value) => typeof value === "object" && value !== null;

/** @param {Value} value */
export const isObject = (value) => isReference(value) && !Array.isArray(value);

/**
 * Checks that an argument of a `g` call is a number from `low` to `high`.
 * @param {string} what
 * @param {Value} value
 * @param {number} low
 * @param {number} high
 */
export function within(what, value, low, high) {
  const fits = typeof value === "number" && value >= low && value <= high;
  return fits ? value : fail("api", `${what} must be an integer from ${low} to ${high}`);
}

/** Checks that an argument of a `g` call is a string. @param {string} what @param {Value} value */
export function text(what, value) {
  return typeof value === "string" ? value : fail("api", `${what} must be a string`);
}
