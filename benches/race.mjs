// The table of ratios: how many times faster each compiled game is than each JavaScript engine.
// docs/performance.md has the method.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual, parseArgs } from "node:util";

const USAGE = `usage: npm run race -- [FLAGS] [GAME...]

  GAME                   an example's name, or the path of a game.js [default: every example]
  --jit ENGINE           may be repeated [default: node and bun, if installed]
  --interpreter ENGINE   [default: qjs, if installed and no --jit is given]
  --interpreted          instead of the compiled game, time rulec's interpreter against each --interpreter
  --passes               instead of the engines: how much longer a game takes without each pass
  --pass NAME            the same for this pass; may be repeated
  --rulec PROGRAM        [default: built with cargo build --release]`;

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const ROUNDS = 3;
/** How long one timing takes on the first engine. */
const SECONDS = 0.7;
/** A pass is worth less than a shared machine drifts in a second, so its timings are many and short. */
const PASS_TIMING = { seconds: 0.03, pairs: 15 };
const LEAST_MATCHES = 10;
const OPPONENT = 1;

/**
 * @typedef {{ name: string, path: string }} Game
 * @typedef {{ name: string, play: (matches: number) => Record<string, any> }} Runner Gives what `sim --json` does.
 */

/** @param {string} program @param {string[]} words */
function execute(program, words) {
  const { error, status, stdout, stderr } = spawnSync(program, words, { encoding: "utf8", maxBuffer: 2 ** 29 });
  if (error || status !== 0) throw new Error(`${program} ${words.join(" ")} failed: ${error?.message ?? stderr.trim()}`);
  return stdout;
}

/** @param {string} name @returns {Game} */
function findGame(name) {
  const path = name.endsWith(".js") ? name : join(ROOT, "examples", name, "game.js");
  if (!existsSync(path)) throw new Error(`there is no game ${path}`);
  return { path, name: basename(path) === "game.js" ? basename(dirname(path)) : basename(path, ".js") };
}

/** The examples that are whole games: the others are parts of a Rust crate. */
function examples() {
  const holds = (/** @type {string} */ name, /** @type {string} */ file) => existsSync(join(ROOT, "examples", name, file));
  return readdirSync(join(ROOT, "examples")).filter((name) => holds(name, "game.js") && !holds(name, "Cargo.toml")).sort();
}

/** @param {string} name @param {string[]} sim The command that runs `sim` on a game. @returns {Runner} */
function simulating(name, [program, ...words]) {
  const flags = `--p1 cpu:${OPPONENT} --p2 cpu:${OPPONENT} --threads 1 --json`.split(" ");
  return { name, play: (matches) => JSON.parse(execute(program, [...words, "--matches", `${matches}`, ...flags])) };
}

/** @param {string} rulec @param {Game} game @param {string} folder */
function compiled(rulec, game, folder) {
  const program = join(folder, "game");
  execute(rulec, ["build", game.path, "-o", program]);
  return simulating("rulec", [program, "sim"]);
}

/** Each timing is a new process. @param {string} engine @param {Game} game @param {boolean} hasPhysics @param {string} folder @returns {Runner} */
function onEngine(engine, game, hasPhysics, folder) {
  const [script, source] = [join(folder, "race.mjs"), readFileSync(game.path, "utf8")];
  const quoted = (/** @type {string} */ file) => JSON.stringify(join(ROOT, "host", "js", file));
  /** @param {number} matches */
  const play = (matches) => {
    const job = { source, seed: "1", cpu: { player1: OPPONENT, player2: OPPONENT }, maxFrames: 108000, matches, seconds: 0 };
    writeFileSync(script, `import { tally, timeBatch } from ${quoted("batch.mjs")};
      ${hasPhysics ? `import { World } from ${quoted("physics.mjs")};` : "const World = null;"}
      const { results, seconds } = timeBatch(${JSON.stringify(job)}, World);
      console.log(JSON.stringify({ ...tally(results), seconds }));`);
    return JSON.parse(execute(engine, [script]));
  };
  return { name: engine, play };
}

/** @param {Runner} runner */
function matchesToFill(runner, seconds = SECONDS) {
  return Math.max(LEAST_MATCHES, Math.ceil((seconds * LEAST_MATCHES) / runner.play(LEAST_MATCHES).seconds));
}

/** Each rival's best time over ours, in turns. @param {Game} game @param {Runner} ours @param {Runner[]} rivals @param {number} matches */
function race(game, ours, rivals, matches, roundCount = ROUNDS) {
  const runners = [ours, ...rivals];
  const rounds = Array.from({ length: roundCount }, () => runners.map((runner) => runner.play(matches)));
  /** @param {Record<string, any>} result */
  const counts = ({ wins, draws, timeouts, errors, ticks }) => ({ wins, draws, timeouts, errors, ticks });
  const [own, ...others] = runners.map((runner, i) => {
    const differing = rounds.map((round) => counts(round[i])).find((found) => !isDeepStrictEqual(found, counts(rounds[0][0])));
    if (differing) throw new Error(`${game.name}: ${runner.name} gives ${JSON.stringify(differing)}, and rulec ${JSON.stringify(counts(rounds[0][0]))}`);
    return Math.min(...rounds.map((round) => round[i].seconds));
  });
  return others.map((seconds) => seconds / own);
}

/** @param {number[]} ratios */
const mean = (ratios) => Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

/** @param {(string | number)[]} cells */
const row = (...cells) => console.log(`| ${cells.map((cell) => (typeof cell === "number" ? cell.toFixed(cell < 10 ? 2 : 0) : cell)).join(" | ")} |`);

/** @param {string[]} titles */
function heading(...titles) {
  row(...titles);
  console.log(`|${"---|".repeat(titles.length)}`);
}

/** @param {string} rulec @param {Game[]} games @param {string[]} jits @param {string[]} interpreters @param {string} folder */
function engineTable(rulec, games, jits, interpreters, folder) {
  heading("Game", ...jits.map((engine) => basename(engine)), "Fastest JIT", ...interpreters.map((engine) => basename(engine)));
  /** @type {number[][]} */
  const counted = [];
  for (const game of games) {
    const hasPhysics = usesPhysics(rulec, game);
    const ours = compiled(rulec, game, folder);
    const [fast, slow] = [jits, interpreters].map((engines) => engines.map((engine) => onEngine(engine, game, hasPhysics, folder)));
    const matches = matchesToFill(fast[0]);
    const ratios = race(game, ours, fast, matches);
    ratios.push(Math.min(...ratios));
    if (hasPhysics) {
      row(`${game.name} (physics)`, ...ratios, ...slow.map(() => ""));
      continue;
    }
    if (slow.length > 0) ratios.push(...race(game, ours, slow, Math.ceil(matches / 10)));
    counted.push(ratios);
    row(game.name, ...ratios);
  }
  meanRow("Geometric mean, without physics", counted);
}

/** @param {string} rulec @param {Game[]} games @param {string[]} interpreters @param {string} folder */
function interpreterTable(rulec, games, interpreters, folder) {
  heading("Game", ...interpreters.map((engine) => basename(engine)));
  const counted = games.filter((game) => !usesPhysics(rulec, game)).map((game) => {
    const ours = simulating("rulec", [rulec, "sim", game.path, "--engine", "interpreter"]);
    const rivals = interpreters.map((engine) => onEngine(engine, game, false, folder));
    const ratios = race(game, ours, rivals, matchesToFill(ours, SECONDS / 4));
    row(game.name, ...ratios);
    return ratios;
  });
  meanRow("Geometric mean", counted);
}

/** @param {string} rulec @param {Game} game */
function usesPhysics(rulec, game) {
  return execute(rulec, ["emit", game.path]).includes("uses_physics: true");
}

/** @param {string} rulec @param {Game[]} games @param {string[]} passes */
function passTable(rulec, games, passes) {
  heading("Pass", ...games.map(({ name }) => name), "Geometric mean");
  // The cores of a shared machine differ in speed for seconds on end, and processes may land on them in turn.
  const launcher = spawnSync("taskset", ["-c", "0", "true"]).status === 0 ? ["taskset", "-c", "0"] : [];
  const all = games.map((game) => {
    const ours = simulating("rulec", [...launcher, rulec, "sim", game.path]);
    return { game, ours, matches: matchesToFill(ours, PASS_TIMING.seconds), rust: execute(rulec, ["emit", game.path]) };
  });
  for (const pass of passes) {
    const ratios = all.map(({ game, ours, matches, rust }) => {
      if (execute(rulec, ["emit", game.path, "--without-pass", pass]) === rust) return null;
      const rival = simulating(pass, [...launcher, rulec, "sim", game.path, "--without-pass", pass]);
      const pairs = Array.from({ length: PASS_TIMING.pairs }, () => race(game, ours, [rival], matches, 1)[0]);
      return pairs.sort((a, b) => a - b)[pairs.length >> 1];
    });
    row(pass, ...ratios.map((ratio) => ratio ?? ""), mean(ratios.map((ratio) => ratio ?? 1)));
  }
}

/** @param {string} title @param {number[][]} rows */
function meanRow(title, rows) {
  if (rows.length > 0) row(title, ...rows[0].map((_, column) => mean(rows.map((ratios) => ratios[column]))));
}

/** rulec names its passes when it refuses one. @param {string} rulec @param {Game} game */
function allPasses(rulec, game) {
  const { stderr } = spawnSync(rulec, ["emit", game.path, "--without-pass", "?"], { encoding: "utf8" });
  const names = stderr?.match(/the passes are (.*), or all/)?.[1];
  if (!names) throw new Error(`${rulec} did not list its passes`);
  return [...names.split(", "), "all"];
}

function releaseBuild() {
  const words = ["build", "--release", "--bin", "rulec", "--message-format", "json-render-diagnostics", "--manifest-path", join(ROOT, "Cargo.toml")];
  return execute("cargo", words).trim().split("\n").map((line) => JSON.parse(line).executable).findLast(Boolean);
}

/** @param {string} folder */
function main(folder) {
  const { values: flags, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      jit: { type: "string", multiple: true },
      interpreter: { type: "string", multiple: true },
      interpreted: { type: "boolean" },
      passes: { type: "boolean" },
      pass: { type: "string", multiple: true },
      rulec: { type: "string" },
      help: { type: "boolean" },
    },
  });
  if (flags.help) return console.log(USAGE);
  const games = (positionals.length > 0 ? positionals : examples()).map(findGame);
  const rulec = flags.rulec ?? releaseBuild();
  if (flags.passes || flags.pass) return passTable(rulec, games, flags.pass ?? allPasses(rulec, games[0]));
  if (flags.interpreted) return interpreterTable(rulec, games, flags.interpreter ?? ["qjs"], folder);
  const installed = (/** @type {string[]} */ ...engines) => engines.filter((engine) => !spawnSync(engine, ["--help"]).error);
  engineTable(rulec, games, flags.jit ?? installed("node", "bun"), flags.interpreter ?? (flags.jit ? [] : installed("qjs")), folder);
}

const scratch = mkdtempSync(join(tmpdir(), "rulec-race-"));
try {
  main(scratch);
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true });
}
