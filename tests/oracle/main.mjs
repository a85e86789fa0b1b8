// Plays a game on this JavaScript engine and prints its JSON, or compares that with a compiled game's.

import { readFileSync } from "node:fs";
import { execute } from "./commands.mjs";
import { comparable, differences } from "./compare.mjs";

const USAGE = "usage: node tests/oracle/main.mjs [--compare OUTPUT.jsonl] GAME.js run|sim [FLAGS]";

/** The differences in the first line that has any. @param {string[]} expected @param {string[]} got */
function firstDifferences(expected, got) {
  for (let i = 0; i < Math.max(expected.length, got.length); i++) {
    const [wanted, found] = [expected[i], got[i]].map((text) => (text ? comparable(text) : undefined));
    // `sim` may print more than the oracle does.
    const extra = wanted?.matches && found ? Object.keys(found).filter((key) => !(key in wanted)) : [];
    for (const key of extra) delete found[key];
    const places = differences(wanted, found);
    if (places.length > 0) return [wanted?.frame === undefined ? "the result" : `frame ${wanted.frame}`, ...places];
  }
  return [];
}

const words = process.argv.slice(2);
const output = words[0] === "--compare" ? words.splice(0, 2)[1] : null;
const [game, ...command] = words;
if (command[0] !== "run" && command[0] !== "sim") {
  console.error(USAGE);
  process.exitCode = 2;
} else if (output) {
  const report = firstDifferences(execute(game, command), readFileSync(output, "utf8").trim().split("\n"));
  console.log(report.join("\n  ") || "no difference");
  process.exitCode = report.length > 0 ? 1 : 0;
} else {
  console.log(execute(game, command).join("\n"));
}
