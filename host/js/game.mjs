// A loaded game.js, and the loader that leaves out the language's checks.

/** @import { World } from "./physics.mjs" */
/** @import { Value } from "./values.mjs" */
import { builtins } from "./builtins.mjs";

/**
 * @typedef {object} Rules
 * @property {(g: Value) => void} setup
 * @property {(g: Value, input: Value) => void} tick
 * @property {(g: Value, owner: string) => Value} bot
 * @property {(g: Value) => Value} [visualState]
 * @property {(m: Value, input: Value) => Value} [controls]
 * @property {{ countdown?: number, orientation?: string }} [meta]
 * @property {number} [controlsLine]
 *
 * @typedef {object} Checks What a match tells the language's checks.
 * @property {number} line Where the latest operation was.
 * @property {{ set(entity: object, keys: Set<string>): unknown, has(value: object): boolean }} lockedKeys
 * @property {(writable: WeakSet<object> | null) => void} enter
 * @property {(value: Value) => Value} made
 *
 * @typedef {object} Game
 * @property {Rules} rules
 * @property {Checks} checks
 * @property {typeof World | null} World Null will do for a game without physics, which then needs no npm package.
 */

export const EXPORTED = ["setup", "tick", "bot", "visualState", "controls", "meta"];

/** @type {Checks} */
export const NO_CHECKS = { line: 0, lockedKeys: { set() {}, has: () => false }, enter() {}, made: (value) => value };

/** Runs the text as it is: fast, and right for a game that meets no error. @param {string} source @param {Game["World"]} World @returns {Game} */
export function loadUnchecked(source, World) {
  const exports = EXPORTED.map((name) => `${name}: typeof ${name} === "undefined" ? undefined : ${name}`);
  // As constants, the built-ins can be inlined. The inner function lets the game hide them.
  const body = `"use strict"; const { ${Object.keys(builtins)} } = builtins, console = { log() {} }; return (() => { ${source}\n; return { ${exports} }; })();`;
  return { rules: new Function("builtins", body)(builtins), checks: NO_CHECKS, World };
}
