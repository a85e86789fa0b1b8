// A game's values: their kinds, their conversions, and the errors that stop a match.

/** @typedef {any} Value Whatever a game can compute. It is checked while the game runs. */

const FORBIDDEN_KEYS = new Set(["__proto__", "constructor", "prototype"]);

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

/** @param {string} key */
export const isIndex = (key) => /^(0|[1-9][0-9]*)$/.test(key);

/** @param {Value} value */
export function describe(value) {
  if (value === undefined) return "missing (no such property)";
  if (isReference(value)) return Array.isArray(value) ? "an array" : "an object";
  return JSON.stringify(value);
}

/** @param {Value} value */
export function primitive(value) {
  return isReference(value) ? fail("type", `${describe(value)} cannot be used here`) : value;
}

/** @param {Value} value */
export function toNumber(value) {
  if (typeof primitive(value) !== "string") return Number(value);
  return /^(-?[0-9]+)?$/.test(value) ? Number(value) : NaN;
}

/**
 * For ordering and bitwise operators, which have no `nan` error to stop a string such as "1.5".
 * @param {Value} value
 */
export function toOperand(value) {
  const number = toNumber(value);
  const isText = typeof value === "string" && Number.isNaN(number);
  return isText ? fail("type", `${describe(value)} is not an integer`) : number;
}

/** @param {Value} value */
export function toKey(value) {
  const key = String(primitive(value));
  return FORBIDDEN_KEYS.has(key) ? fail("type", `the name ${key} is forbidden`) : key;
}

/** An argument of a built-in function. @param {string} name @param {Value} value */
export function integer(name, value) {
  return typeof value === "number" ? value : fail("type", `${name} takes integers, not ${describe(value)}`);
}

/** An argument of a `g` call. @param {string} what @param {Value} value @param {number} low @param {number} high */
export function within(what, value, low, high) {
  const fits = typeof value === "number" && value >= low && value <= high;
  return fits ? value : fail("api", `${what} must be an integer from ${low} to ${high}`);
}

/** An argument of a `g` call. @param {string} what @param {Value} value */
export function text(what, value) {
  return typeof value === "string" ? value : fail("api", `${what} must be a string`);
}
