// The page's synthesiser, held against the npm package of ZzFX.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { parseList, synthesise } from "../../host/page/zzfx.js";

// The package makes a context as it loads, which only its playing uses.
globalThis.AudioContext = class {};
const { ZZFX } = await import("zzfx");

/** For each parameter, in order: its least value, its greatest, and how many decimals it has. */
const RANGES = [
  [0.1, 5, 1], [0, 0.5, 2], [-100, 2000, 0], [0, 0.05, 3], [0, 0.1, 3], [0, 0.1, 3], [0, 5, 0], [0, 3, 1],
  [-30, 30, 1], [-50, 50, 1], [-500, 500, 0], [0, 0.1, 3], [0, 0.1, 3], [0, 2, 1], [-100, 100, 0], [0, 1, 2],
  [0, 0.1, 3], [0, 1, 2], [0, 0.05, 3], [0, 1, 2], [-3000, 3000, 0],
];

function generator(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

function assertSame(list, chance) {
  const { random } = Math;
  Math.random = () => chance;
  const theirs = ZZFX.buildSamples(...list.slice(1, -1).split(",").map((item) => (item.trim() ? Number(item) : undefined)));
  Math.random = random;
  const ours = synthesise(parseList(list), chance);
  assert.equal(ours.length, theirs.length, `the length of ${list}`);
  // A speaker clips what is beyond full scale.
  const wrong = theirs.filter((sample, at) => !(Math.abs(Math.max(-1, Math.min(1, sample)) - ours[at]) < 1e-4)).length;
  assert.equal(wrong, 0, `${wrong} of the ${theirs.length} samples of ${list} differ`);
}

test("seeded lists of all 21 parameters give ZzFX's samples", () => {
  const random = generator(1);
  for (let count = 0; count < 300; count++) {
    const blanks = random();
    const items = RANGES.map(([least, most, decimals]) => (random() < blanks ? "" : (least + random() * (most - least)).toFixed(decimals)));
    assertSame(`[${items}]`, random());
  }
});

test("so do the examples' lists, and short ones", () => {
  const games = readdirSync("examples").map((name) => `examples/${name}/game.js`).filter(existsSync);
  const lists = games.flatMap((game) => Array.from(readFileSync(game, "utf8").matchAll(/"(\[[-\d., ]*,[-\d., ]*\])"/g), ([, list]) => list));
  assert(lists.length > 20, "the examples' lists were not found");
  for (const list of [...lists, "[]", "[ 1, , 440 ]", "[,,,,,0]", "[,,,,,5]"]) assertSame(list, 0.3);
});
