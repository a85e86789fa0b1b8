// Loads a game.js: runs its top level, and finds its entry points.

/** @import { Game } from "../../host/js/game.mjs" */
import { readFileSync } from "node:fs";
import { EXPORTED, loadUnchecked } from "../../host/js/game.mjs";
import { World } from "../../host/js/physics.mjs";
import { Checks } from "./checks.mjs";
import { instrument } from "./instrument.mjs";

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8").replace(/^\uFEFF/, "");

/** The game with every check of the language. @param {string} path @param {boolean} strictIntegers @returns {Game} */
export function loadChecked(path, strictIntegers) {
  const checks = new Checks(strictIntegers);
  return { checks, World, rules: new Function("$", instrument(read(path), EXPORTED))(checks) };
}

/** The file exactly as written. @param {string} path */
export const loadPlain = (path) => loadUnchecked(read(path), World);
