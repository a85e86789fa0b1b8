// Tries the programs of consecutive seeds, a batch at a time.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { judge, timed, withExpectations } from "./judge.mjs";
import { trialOf } from "./trial.mjs";

/** A folder that goes when the process ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "rulec-differential-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The value of a flag that takes a whole number. */
export function wholeNumber(flags, name, least) {
  const number = /^\d{1,15}$/.test(flags[name]) ? Number(flags[name]) : NaN;
  if (number >= least) return number;
  console.error(`error: --${name} takes a whole number from ${least}, not ${JSON.stringify(flags[name])}`);
  return process.exit(2);
}

/** Yields each batch as a list of `{ trial, failure }`. */
export function* batches(toolchain, firstSeed, programs, batchSize) {
  const passes = toolchain.passes();
  for (let done = 0; done < programs; done += batchSize) {
    const seeds = Array.from({ length: Math.min(batchSize, programs - done) }, (_, i) => firstSeed + done + i);
    const written = timed("generate", () => seeds.map((seed) => trialOf(seed, passes)));
    const trials = timed("oracle", () => written.map(withExpectations));
    yield judge(toolchain, trials).map((failure, i) => ({ trial: trials[i], failure }));
  }
}
