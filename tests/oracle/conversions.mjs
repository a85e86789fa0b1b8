// The conversions of the language, each with its check.

/** @import { Value } from "../../host/js/values.mjs" */
import { fail, isReference } from "../../host/js/values.mjs";

const FORBIDDEN_KEYS = new Set(["__proto__", "constructor", "prototype"]);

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
