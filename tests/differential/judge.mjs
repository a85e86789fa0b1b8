// Runs a batch of trials on both sides, and says how each of them fails, if it does.

import { differences } from "../oracle/compare.mjs";
import { expect, hasEndlessTopLevel, load } from "./oracle.mjs";
import { sourceOf } from "./trial.mjs";

/** Seconds of wall time, by stage, in this process so far. */
export const seconds = {};

export function timed(stage, work) {
  const start = performance.now();
  const result = work();
  seconds[stage] = (seconds[stage] ?? 0) + (performance.now() - start) / 1000;
  return result;
}

/** Leaves out what the language lets differ. */
function disagreements(expected, found) {
  const got = Object.fromEntries(Object.keys(expected).map((key) => [key, found[key]]));
  if (got.error && expected.error?.kind === "memory") got.error = { ...got.error, line: expected.error.line };
  // A call that is over its budget may be stopped anywhere, also by an error that it would have met later.
  if (got.error && expected.error?.kind === "budget") got.error = expected.error;
  return differences(expected, got);
}

/** The place of a panic, or else the first line, tells one crash from another. */
const crashName = (text) => text.match(/panicked at (\S+)/)?.[1].replace(/^game\d+\.rs.*/, "generated code") ?? text.split("\n")[0];

/** Gives the trial with `expected`: for each build, what each play must give, or null. */
export function withExpectations(trial) {
  const known = new Map();
  const expected = trial.builds.map((build) => {
    const source = sourceOf(trial, build);
    if (!known.has(source)) {
      const loaded = load(source);
      known.set(source, trial.plays.map((play) => expect(loaded, play)));
    }
    return known.get(source);
  });
  return { ...trial, expected };
}

/**
 * For each trial, which has its expectations, null or `{ name, details, builds, plays }`. Failures of one name are
 * taken to be alike, and the builds and plays are enough to show it.
 */
export function judge(toolchain, trials) {
  const failures = trials.map(() => null);
  const fail = ({ index, build }, name, details, plays = [], builds = [build]) => (failures[index] ??= { name, details, builds, plays });

  const all = trials.flatMap((trial, index) => trial.builds.map((build, i) => ({ index, trial, build, expected: trial.expected[i] })));
  const translations = timed("translate", () => toolchain.translate(all.map(({ trial, build }) => ({ ...build, source: trial.source }))));
  const games = all.map((game, i) => ({ ...game, ...translations[i] }));
  for (const game of games) {
    if (game.crash) fail(game, `the transpiler crashed: ${crashName(game.crash)}`, game.crash);
    if (game.refusal?.includes("budget error") && hasEndlessTopLevel(game.trial.source)) continue;
    if (game.refusal) fail(game, `refused: ${game.refusal.split("\n")[0].replace(/`.*`/, "…")}`, game.refusal);
  }

  const translated = games.filter(({ index, refusal }) => !failures[index] && !refusal);
  if (translated.length === 0) return failures;
  const complaints = timed("rustc", () => toolchain.compile(translated.map(({ rust }) => rust)));
  for (const [i, { name, text }] of complaints) fail(translated[i], `rustc: ${name}`, text);

  // An optimised build plays with the checked heap first, which names a wrong access that the fast copy might survive.
  const compiledWays = (toolchain.isOptimised ? [true, false] : [false]).map((hasCheckedHeap) => ({ hasCheckedHeap }));
  // The interpreter has no passes, so it plays only the builds that leave none out.
  const waysOf = ({ trial, build }) => [...compiledWays, ...(build.withoutPass ? [] : [{ hasCheckedHeap: false, source: trial.source }])];
  const playsOf = (game, number) => waysOf(game).flatMap((way) => game.trial.plays.map((play, i) => ({ game, number, play, way, expected: game.expected[i] })));
  const runs = translated.flatMap((game, number) => (failures[game.index] ? [] : playsOf(game, number).filter(({ expected }) => expected)));
  const results = timed("play", () => toolchain.play(runs.map(({ game, number, play, way }) => ({ ...play, ...way, game: number, parameters: game.build.parameters ?? {} }))));
  // Builds with the same text share each expectation, and must also agree on what JavaScript has no answer for.
  const firstRuns = new Map();
  timed("compare", () => runs.forEach(({ game, play, way, expected }, i) => {
    const { crash, checksum, console: printed } = results[i];
    const who = way.source ? "the interpreter" : "the game";
    const places = crash ? [] : disagreements(expected, results[i]);
    if (crash) fail(game, `${who} crashed: ${crashName(crash)}`, crash, [play]);
    if (places.length > 0) fail(game, `${who} differs from JavaScript`, places.slice(0, 8).join("\n"), [play]);
    // A limit may strike at another place in each build, after more or less was printed.
    const calls = crash || ["budget", "memory"].includes(expected.error?.kind) ? [] : printed;
    // The order of an object's keys is free, so only the characters of each text are compared.
    const extras = { checksum, console: calls.map(([line, text]) => [line, [...text].sort().join("")]) };
    const first = firstRuns.get(expected) ?? firstRuns.set(expected, { extras, build: game.build }).get(expected);
    const others = crash ? [] : differences(first.extras, extras);
    if (others.length > 0) fail(game, `${who} differs from another build`, others.slice(0, 8).join("\n"), [play], [first.build, game.build]);
  }));
  return failures;
}
