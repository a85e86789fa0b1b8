// Loads a game.js: runs its top level, and finds its entry points.

/** @import { Value } from "./values.mjs" */
import { readFileSync } from "node:fs";
import { builtins } from "./builtins.mjs";
import { Checks } from "./checks.mjs";
import { instrument } from "./instrument.mjs";

/**
 * @typedef {object} Rules
 * @property {(g: Value) => void} setup
 * @property {(g: Value, input: Value) => void} tick
 * @property {(g: Value, owner: string) => Value} bot
 * @property {(g: Value) => Value} [visualState]
 * @property {(m: Value, input: Value) => Value} [controls]
 * @property {{ countdown?: number }} [meta]
 * @property {number} [controlsLine]
 *
 * @typedef {{ rules: Rules, checks: Checks }} Game
 */

const EXPORTED = ["setup", "tick", "bot", "visualState", "controls", "meta"];

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8").replace(/^\uFEFF/, "");

/** The game with every check of the language. @param {string} path @param {boolean} strictIntegers @returns {Game} */
export function loadChecked(path, strictIntegers) {
  const checks = new Checks(strictIntegers);
  return { checks, rules: new Function("$", instrument(read(path), EXPORTED))(checks) };
}

/** The file exactly as written: much faster, and right for a game that meets no error. @param {string} path @returns {Game} */
export function loadPlain(path) {
  const exports = EXPORTED.map((name) => `${name}: typeof ${name} === "undefined" ? undefined : ${name}`);
  const body = `return (() => { ${read(path)}\n; return { ${exports} }; })();`;
  return { checks: new Checks(false), rules: new Function(...Object.keys(builtins), body)(...Object.values(builtins)) };
}
