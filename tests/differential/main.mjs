// Runs a campaign of the differential fuzzer, and keeps what fails. docs/testing.md describes the flags.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { batches, scratchFolder, wholeNumber } from "./campaign.mjs";
import { judge, seconds, withExpectations } from "./judge.mjs";
import { ROOT, TARGET, Toolchain } from "./native.mjs";
import { shrink } from "./shrink.mjs";

const { values: flags, positionals: keptFiles } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    programs: { type: "string", default: "1000" },
    batch: { type: "string", default: "50" },
    shrink: { type: "string", default: "2" },
    failures: { type: "string", default: join(TARGET, "differential-failures") },
    profile: { type: "string", default: "differential" },
    optimised: { type: "boolean", default: false },
  },
});
const [firstSeed, programs, batchSize, shrunkPerName] = [["seed", 0], ["programs", 1], ["batch", 1], ["shrink", 0]].map(([name, least]) => wholeNumber(flags, name, least));
const toolchain = new Toolchain(ROOT, scratchFolder(), { profile: flags.profile, isOptimised: flags.optimised });

const tally = (counts, name) => (counts[name] = (counts[name] ?? 0) + 1);
const listed = (counts) => Object.entries(counts).sort((a, b) => b[1] - a[1]).map(([name, count]) => `${name} ${Math.round(count)}`).join(", ");

/** The program, and then in comments how it fails. The last line is all that is needed to try it again. */
function keep(name, { source }, { name: cause, details, builds, plays }) {
  const path = join(flags.failures, name);
  mkdirSync(flags.failures, { recursive: true });
  writeFileSync(path, `${source}\n${`${cause}\n${details.trim()}\n${JSON.stringify({ builds, plays })}`.replace(/^/gm, "// ")}\n`);
  return path;
}

/** Says whether all of these kept failures are gone. */
function retry(paths) {
  const trials = paths.map((path) => readFileSync(path, "utf8")).map((source) => ({ source, ...JSON.parse(source.trim().split("\n").at(-1).slice(3)) }));
  const failures = judge(toolchain, trials.map(withExpectations));
  failures.forEach((failure, i) => console.log(`${paths[i]}: ${failure ? `${failure.name}\n${failure.details}` : "agrees"}`));
  return failures.every((failure) => !failure);
}

/** Says whether every program agreed. */
function campaign() {
  const [causes, endings] = [{}, {}];
  const total = { programs: 0, failed: 0, streak: 0, deep: 0, lines: 0, builds: 0, plays: 0 };
  for (const batch of batches(toolchain, firstSeed, programs, batchSize)) {
    for (const { trial, failure } of batch) {
      total.programs++;
      total.streak = failure ? 0 : total.streak + 1;
      total.deep += Number(trial.expected[0][0]?.error === null);
      total.lines += trial.source.split("\n").length - 1;
      total.builds += trial.builds.length;
      total.plays += trial.expected.flat().filter(Boolean).length;
      for (const { error, outcome } of trial.expected[0].filter(Boolean)) tally(endings, error ? `${error.kind} error` : outcome);
      if (!failure) continue;
      total.failed++;
      console.log(`seed ${trial.seed}: ${failure.name}: ${keep(`${trial.seed}.js`, trial, failure)}`);
      if (tally(causes, failure.name) > shrunkPerName) continue;
      const small = shrink(toolchain, trial, failure);
      console.log(readFileSync(keep(`${trial.seed}.small.js`, small, small.failure), "utf8"));
    }
    console.log(`[${Math.round(process.uptime())} s] ${total.programs} of ${programs} programs, ${total.failed} failed, the last ${total.streak} agree`);
  }
  console.log(`seeds ${firstSeed} to ${firstSeed + programs - 1}: ${total.lines} lines, ${total.builds} builds, ${total.plays} native plays`);
  console.log(`${total.deep} programs finish their first play without an error`);
  console.log(`how the oracle's plays ended: ${listed(endings)}`);
  console.log(`seconds: ${listed(seconds)}`);
  if (total.failed > 0) console.log(`failures: ${listed(causes)}`);
  return total.failed === 0;
}

process.exitCode = (keptFiles.length > 0 ? retry(keptFiles) : campaign()) ? 0 : 1;
