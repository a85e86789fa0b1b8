// Makes games' folders, runs rulec on them, and waits for conditions. All that a test starts ends with it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";

export const TARGET = process.env.CARGO_TARGET_DIR ?? "target";
export const PARLOUR = "tests/cases/commands/parlour.js";
/** Only a test that fails waits so long. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
export const RULEC = join(TARGET, "debug/rulec");
assert(existsSync(RULEC), "build rulec first: cargo build");

export function findProgram(name) {
  const folders = [...process.env.PATH.split(delimiter), "/usr/sbin"];
  const found = folders.map((folder) => join(folder, name)).find(existsSync);
  assert(found, `${name} is not installed`);
  return found;
}

export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "rulec-browser-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Writes files beside a game, each in one step, so that `rulec dev` never sees half of one. */
export function save(game, files) {
  for (const [name, content] of Object.entries(files)) {
    const [path, draft] = [join(dirname(game), name), join(dirname(game), ".draft")];
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, content);
    renameSync(draft, path);
  }
}

/** Gives the path of game.js in a new folder with these files. */
export function gameOf(t, files, folder = "probe") {
  const game = join(scratchFolder(t), folder, "game.js");
  save(game, files);
  return game;
}

/** An example's rules, without its view. */
export function copyOfExample(t, name) {
  return gameOf(t, { "game.js": readFileSync(`examples/${name}/game.js`) }, name);
}

/** Runs a command to its end, and gives what it printed. */
export function rulec(...words) {
  return execFileSync(RULEC, words, { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

/** Starts a command that serves a page, and gives its process and the page's address. */
export async function start(t, ...words) {
  const listen = words.includes("--listen") ? [] : ["--listen", "127.0.0.1:0"];
  const child = spawn(RULEC, [...words, ...listen], { stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "close");
  t.after(() => child.kill("SIGKILL"));
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  for await (const line of createInterface(child.stdout)) {
    if (!line.startsWith("Listening on ")) continue;
    child.stdout.resume();
    const url = line.split(" ").at(-1);
    return { child, exited, url, address: new URL(url).host, log: () => log };
  }
  await exited;
  assert.fail(`rulec ${words.join(" ")} did not start:\n${log}`);
}

/** The server is patient, so that a slow browser loses no seat. */
export function serve(t, game, ...flags) {
  return start(t, "serve", game, "--engine", "interpreter", "--grace", "5m", "--client-timeout", "2m", ...flags);
}

/** Tries until `check` does not throw, and gives its result. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Waits until a function gives `expected` in the page. The page may reload meanwhile. */
export function expectIn(page, read, expected = true) {
  return eventually(async () => assert.deepEqual(await page.evaluate(read), expected));
}

export function assertNear(actual, expected, margin) {
  const isNear = expected.every((value, index) => Math.abs(value - actual[index]) <= margin);
  assert(isNear, `${actual} is not near ${expected}`);
}
