// A trial: a program, the ways to build it, and the ways to play each build.

import { monkeyInputs } from "../oracle/monkey.mjs";
import { MARATHON, generate } from "./generate/program.mjs";
import { tame } from "./tame.mjs";

const FRAMES = 8;
/** Past the still frames between two rounds. */
const FRAMES_OF_TWO_ROUNDS = 58;

/** Depends only on the seed, the generator and the names of the passes. */
export function trialOf(seed, passes) {
  const program = generate(seed);
  const { dice } = program;
  const frames = program.source.includes("endRound") ? FRAMES_OF_TWO_ROUNDS : FRAMES;
  const usual = { seed, cpu: [0, 0], frames, inputs: [], isStrict: false, isWatched: true, rollsBack: false };
  const inputs = monkeyInputs(BigInt(seed), FRAMES).trim().split("\n").map((line) => JSON.parse(line).player1);
  const withPerson = { ...usual, seed: seed + 1, cpu: [0, null], inputs, rollsBack: true };
  const { source, faultPlays } = tame(program, [usual, withPerson]);
  const plays = [
    usual,
    withPerson,
    { ...(dice.percent(20) ? { ...withPerson, cpu: [null, null] } : usual), isStrict: true },
    { ...usual, seed: dice.percent(50) ? seed : seed + 2, isWatched: false, frames: frames + 4 },
    ...faultPlays.map((play) => ({ ...play, isWatched: dice.percent(70), rollsBack: false })),
    ...(source.includes(`=== ${MARATHON} `) ? [{ ...usual, cpu: [MARATHON, 0], frames: 4, isMarathon: true }] : []),
  ];
  const builds = [{}, { withoutPass: "all" }];
  if (dice.percent(10)) builds.push({ withoutPass: dice.pick(passes) });
  if (dice.percent(10)) {
    const value = () => (dice.percent(80) ? `${dice.between(-1, 8)}` : dice.word("2147483648 -4294967297 4503599627370496 9007199254740991"));
    builds.push({ parameters: Object.fromEntries(program.parameters.map((name) => [name, value()])) });
  }
  return { seed, source, builds, plays };
}

/** The text that a build must behave as. */
export function sourceOf({ source }, { parameters = {} }) {
  const set = (text, [name, value]) => text.replace(new RegExp(`const ${name} = -?\\d+;`), `const ${name} = ${value};`);
  return Object.entries(parameters).reduce(set, source);
}
