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
 * @property {typeof World | null} World It may be null for a game without physics, which then needs no npm package.
 */

export const EXPORTED = ["setup", "tick", "bot", "visualState", "controls", "meta"];

/** @type {Checks} */
export const NO_CHECKS = { line: 0, lockedKeys: { set() {}, has: () => false }, enter() {}, made: (value) => value };

/**
 * Runs the source without the language's checks. That is fast, and is correct as long as the game meets no error.
 * @param {string} source
 * @param {Game["World"]} World
 * @returns {Game}
 */
export function loadUnchecked(source, World) {
  const exports = EXPORTED.map((name) => `${name}: typeof ${name} === "undefined" ? undefined : ${name}`);
  // The built-ins are constants so that the engine can inline them. The game is inside an inner function so that it can declare
  // the same names itself.
  const body = `"use strict"; const { ${Object.keys(builtins)} } = builtins, console = { log() {} }; return (() => { ${source}\n; return { ${exports} }; })();`;
  return { rules: new Function("builtins", body)(builtins), checks: NO_CHECKS, World };
}
