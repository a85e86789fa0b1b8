// Runs the conformance suite on WebAssembly: every frame against the oracle's digest, and against a native checksum.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";

import { OPTIONS, readInputs } from "../oracle/commands.mjs";
import { comparable, digest } from "../oracle/compare.mjs";

const RULEC = join(process.env.CARGO_TARGET_DIR ?? "target", "debug/rulec");

/** Plays a `run` command. Gives its trace and result, and the checksum after each number of frames. */
function play(game, flags, hasVisualState) {
  const settings = { seed: flags.seed, players: [flags.p1, flags.p2], strictIntegers: flags["strict-integers"] };
  const match = game.start({ ...settings, visualState: Boolean(flags.trace), effects: Boolean(flags.trace) });
  const [inputAt, lines, checksums] = [readInputs(flags.inputs), [], [match.checksum()]];
  let now = match.read();
  let effects = now.effects;
  while (!now.ending && now.frame < Number(flags["max-frames"])) {
    const { frame, phase } = now;
    match.step({ player1: inputAt(frame, "player1"), player2: inputAt(frame, "player2") });
    now = match.read();
    if (now.ending?.error) break;
    checksums.push(match.checksum());
    effects = [...effects, ...now.effects];
    if (phase !== "playing" || !flags.trace) continue;
    const { round, state, entities, view } = now;
    lines.push(JSON.stringify({ frame, round, state, entities, effects: effects.splice(0), ...(hasVisualState && { visual: view }) }));
  }
  const { outcome = "timeout", winner = null, error } = now.ending ?? {};
  const result = { outcome, winner, frames: now.frame, round: now.round, ticks: now.tick, ...(error ? { error } : { state: now.state }) };
  match.free();
  return { lines, result, checksums };
}

/** Gives how many checksums were compared. The native runtime plays the match with its interpreter, which needs no build. */
function compareWithNative(path, command, checksums, replay) {
  rmSync(replay, { force: true });
  spawnSync(RULEC, [...command.split(" "), path, "--engine", "interpreter", "--record", replay], { stdio: "ignore" });
  const checkpoints = readFileSync(replay, "utf8").trim().split("\n").map((line) => JSON.parse(line)).filter((line) => line.checksum);
  let count = 0;
  for (const { frames, checksum, trail = "", end } of checkpoints) {
    // Where a frame has failed, what it left half done is free to differ.
    if (end !== "error") assert.equal(checksums[frames], checksum, `the checksum after ${frames} frames`);
    const marks = checksums.slice(frames + 1 - trail.length / 4, frames + 1).map((whole) => whole.slice(-4));
    assert.equal(marks.join(""), trail, `the checksums up to ${frames} frames`);
    count += Math.max(1, marks.length);
  }
  return count;
}

async function check(name, folder) {
  const path = name.startsWith("examples/") ? `${name}/game.js` : `tests/cases/${name}.js`;
  const site = join(folder, name);
  execFileSync(RULEC, ["build", path, "--web", site], { stdio: ["ignore", "ignore", "pipe"] });
  const game = await (await import(pathToFileURL(join(site, "match.js")))).loadGame();
  const hasVisualState = /^function visualState\b/m.test(readFileSync(path, "utf8"));
  const runs = JSON.parse(readFileSync(`tests/expected/${name}.json`, "utf8")).runs.filter(({ command }) => command.startsWith("run "));
  let compared = 0;
  for (const { command, result, frames } of runs) {
    try {
      const played = play(game, parseArgs({ args: command.split(" ").slice(1), options: OPTIONS }).values, hasVisualState);
      const [wanted, got] = [frames ? frames.split(" ") : [], played.lines.map(digest)];
      assert.equal(got.findIndex((found, index) => found !== wanted[index]), -1, "the first line of the trace that differs");
      assert.equal(got.length, wanted.length, "the number of lines in the trace");
      assert.deepEqual(comparable(JSON.stringify(played.result)), result);
      compared += compareWithNative(path, command, played.checksums, join(folder, "native.replay"));
    } catch (error) {
      throw new Error(`${command}: ${error.message}`, { cause: error });
    }
  }
  return `${runs.length} runs, ${compared} checksums, ${Math.round(gzipSync(readFileSync(join(site, "game.wasm"))).length / 1000)} KB gzipped`;
}

const { positionals } = parseArgs({ allowPositionals: true });
const all = ["examples", "runs", "stops"].flatMap((group) => readdirSync(`tests/expected/${group}`).map((file) => `${group}/${file.replace(".json", "")}`));
const folder = mkdtempSync(join(tmpdir(), "rulec-web-"));
for (const name of positionals.length > 0 ? positionals : all) {
  try {
    console.log(`ok   ${name}: ${await check(name, folder)}`);
  } catch (error) {
    console.log(`FAIL ${name}: ${error.message.slice(0, 2000)}`);
    process.exitCode = 1;
  }
}
rmSync(folder, { recursive: true });
