// What must agree between two outputs. tests/conformance/compare.rs is the same rules in Rust.

/** @import { Value } from "../../host/js/values.mjs" */
import { crc32 } from "node:zlib";
import { isReference } from "../../host/js/values.mjs";

/** A line of output, without what is free to differ: messages, and where a limit was met. @param {string} text */
export function comparable(text) {
  const line = JSON.parse(text);
  if (line.error) {
    const { kind, line: place } = line.error;
    line.error = kind === "budget" || kind === "memory" ? { kind } : { kind, line: place };
  }
  return line;
}

/** JSON without spaces, with keys in the order of their UTF-8 bytes. @param {Value} value @returns {string} */
function canonical(value) {
  if (!isReference(value)) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  const keys = Object.keys(value).sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

/** Six hexadecimal digits that stand for a frame's line. @param {string} text */
export const digest = (text) => (crc32(canonical(JSON.parse(text))) & 0xffffff).toString(16).padStart(6, "0");

/** Every place where `got` departs from `expected`. @param {Value} expected @param {Value} got @returns {string[]} */
export function differences(expected, got, path = "") {
  if (!isReference(expected) || !isReference(got) || Array.isArray(expected) !== Array.isArray(got)) {
    const [wanted, found] = [expected, got].map((value) => (JSON.stringify(value) ?? "nothing").slice(0, 200));
    return expected === got ? [] : [`${path}: expected ${wanted}, got ${found}`];
  }
  return [...new Set([...Object.keys(expected), ...Object.keys(got)])].flatMap((key) => {
    const [wanted, found] = [expected, got].map((value) => (Object.hasOwn(value, key) ? value[key] : undefined));
    return differences(wanted, found, `${path}.${key}`);
  });
}
