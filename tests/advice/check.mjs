// Runs `rulec check` on a game's text. The program must be built already.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * @typedef {object} Fault
 * @property {number} line
 * @property {number} column
 * @property {number} endColumn
 * @property {string} message
 * @property {string} help
 */

const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
const PROGRAM = join(TARGET, "debug", "rulec");
const ENTRY_POINTS = "\nfunction setup(g) {}\nfunction tick(g) {}\nfunction bot(g) {}\n";

const folder = mkdtempSync(join(tmpdir(), "rulec-advice-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** The faults of `code`, once it has entry points. @param {string} code @param {boolean} portable @returns {Fault[]} */
export function faultsOf(code, portable) {
  const path = join(folder, "game.js");
  writeFileSync(path, code + ENTRY_POINTS);
  const flags = ["--format", "json", ...(portable ? ["--portable"] : [])];
  const { stdout, stderr, error } = spawnSync(PROGRAM, ["check", path, ...flags], { encoding: "utf8" });
  if (error) throw new Error(`cannot run ${PROGRAM}; build it with \`cargo build\``, { cause: error });
  if (!stdout) throw new Error(`rulec check failed: ${stderr}`);
  return JSON.parse(stdout).faults;
}
