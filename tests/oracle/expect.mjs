// Writes tests/expected/: what the oracle gives for every game of the suite. With --check, only lists what is stale.

import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { execute } from "./commands.mjs";
import { comparable, digest } from "./compare.mjs";
import { monkeyInputs } from "./monkey.mjs";

const VERSION = 1;
const EXPECTED = "tests/expected";
const INPUTS = `${EXPECTED}/inputs.jsonl`;
const INPUT_FRAMES = 600;

/** @param {string} folder */
const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`)
    .filter((path) => statSync(path).isFile());

const EXAMPLE_COMMANDS = [
  "run --seed 1 --p1 cpu:1 --p2 cpu:0 --max-frames 900 --trace",
  `run --seed 2 --p1 human --p2 cpu:0 --inputs ${INPUTS} --max-frames ${INPUT_FRAMES} --trace`,
  "run --seed 3 --p1 cpu:0 --p2 cpu:1 --json",
  "sim --matches 5 --seed 100 --p1 cpu:1 --p2 cpu:1 --json",
];

const RUNS_COMMANDS = [
  "run --seed 1 --max-frames 400 --trace",
  "run --seed 18446744073709551615 --max-frames 400 --trace",
  "run --seed 2 --strict-integers --max-frames 400 --trace",
  "run --seed 3 --max-frames 400 --json",
];

/** One for each variant, and a second if the file speaks of --strict-integers. @param {string} game */
function stopsCommands(game) {
  const source = readFileSync(game, "utf8");
  const variants = Number(source.match(/variants: (\d+)/)?.[1]);
  if (!variants) throw new Error(`${game} must say how many variants it has, as in "// variants: 12"`);
  const modes = source.includes("--strict-integers") ? ["", " --strict-integers"] : [""];
  return Array.from({ length: variants }, (_, i) =>
    modes.map((mode) => `run --p1 cpu:${i} --p2 human --max-frames 200 --trace${mode}`),
  ).flat();
}

/** The same games as build/games.rs finds. */
function suite() {
  return [
    ...readdirSync("examples")
      .map((name) => ({ name: `examples/${name}`, game: `examples/${name}/game.js`, commands: EXAMPLE_COMMANDS }))
      .filter(({ game }) => existsSync(game)),
    ...["runs", "stops"].flatMap((group) =>
      filesUnder(`tests/cases/${group}`).map((game) => ({
        name: `${group}/${basename(game, ".js")}`,
        game,
        commands: group === "runs" ? RUNS_COMMANDS : stopsCommands(game),
      })),
    ),
  ];
}

/** @param {string} game @param {string} command */
function expectation(game, command) {
  const lines = execute(game, command.split(" "));
  const result = comparable(lines.pop() ?? "");
  return JSON.stringify({ command, result, frames: lines.map(digest).join(" ") });
}

const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;
process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
mkdirSync(EXPECTED, { recursive: true });
const unclaimed = new Set(filesUnder(EXPECTED));

/** @param {string} path @param {string | null} text Null for a file that should not exist. */
function update(path, text) {
  if (unclaimed.delete(path) && readFileSync(path, "utf8") === text) return;
  if (check) {
    console.error(`${path} is stale: run \`npm run expect\``);
    process.exitCode = 1;
  } else if (text === null) {
    rmSync(path);
    console.log(`removed ${path}`);
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    console.log(`wrote ${path}`);
  }
}

update(INPUTS, monkeyInputs(1n, INPUT_FRAMES));
for (const { name, game, commands } of suite()) {
  const runs = commands.map((command) => expectation(game, command));
  update(`${EXPECTED}/${name}.json`, `{"version":${VERSION},"runs":[\n${runs.join(",\n")}\n]}\n`);
}
for (const path of [...unclaimed]) update(path, null);
