// The processor time and the memory that `check`, `emit` and `build` take on large games. It needs GNU time.

import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { SHAPES } from "./shapes.mjs";

const USAGE = `usage: npm run sizes -- [--rulec PROGRAM] [SHAPE[=SIZE]...]

  SHAPE             ${Object.keys(SHAPES).join(", ")} [default: each, at a tenth of its size and in full]
  --rulec PROGRAM   [default: target/release/rulec]`;

const TARGET = fileURLToPath(new URL("../../target", import.meta.url));
const FOLDER = join(TARGET, "sizes");

/** Counts the processes that it starts, too. @param {string} rulec @param {string[]} words */
function measure(rulec, words) {
  const report = join(FOLDER, "time");
  const { error, status, stderr } = spawnSync("time", ["-f", "%U %S %M", "-o", report, rulec, ...words], {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (error || status !== 0) throw new Error(`rulec ${words.join(" ")} failed: ${error?.message ?? stderr.trim()}`);
  const [user, system, kibibytes] = readFileSync(report, "utf8").split(" ").map(Number);
  return `${(user + system).toFixed(2)} s, ${Math.round(kibibytes / 1024)} MiB`;
}

/** @param {string} rulec @param {string} name @param {number} size */
function row(rulec, name, size) {
  const [game, program] = [join(FOLDER, `${name}-${size}.js`), join(FOLDER, "program")];
  // The date keeps the program from being found in the cache.
  writeFileSync(game, `${SHAPES[name].write(size)}// ${new Date().toISOString()}\n`);
  const cells = [["check", game], ["emit", game], ["build", game, "-o", program]].map((words) => measure(rulec, words));
  return `| \`${name}\` | ${size} | ${cells.join(" | ")} |`;
}

/** @param {string} word @returns {[string, number][]} */
function sizesOf(word) {
  const [name, size] = word.split("=");
  if (!Object.hasOwn(SHAPES, name) || !/^[1-9]\d*$/.test(size ?? "1")) throw new Error(USAGE);
  return size ? [[name, Number(size)]] : [[name, SHAPES[name].size / 10], [name, SHAPES[name].size]];
}

try {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { rulec: { type: "string" } } });
  const rulec = values.rulec ?? join(TARGET, "release", "rulec");
  const rows = (positionals.length > 0 ? positionals : Object.keys(SHAPES)).flatMap(sizesOf);
  mkdirSync(FOLDER, { recursive: true });
  // The first build also compiles the libraries, and the first with bodies does so again. `lines` has bodies from its second part on.
  row(rulec, "calls", 1);
  if (rows.some(([name]) => name === "lines")) row(rulec, "lines", 600);
  console.log("| Shape | Size | `check` | `emit` | `build` |\n|---|--:|--:|--:|--:|");
  for (const [name, size] of rows) console.log(row(rulec, name, size));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
