// Measures what prediction gains and costs, as docs/prediction.md describes. Each predicted match is played to its end.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { KEYS, assertServersEnding, beginDuel, playOut } from "./duel.mjs";
import { expectIn, scratchFolder, start } from "./harness.mjs";

const PRESSES = 20;
/** For each example, two keys that undo each other, and a number in player1's scene that they change. */
const PROBES = {
  shooter: [["KeyW", "KeyS"], "scene.view.ships[0].pos.z"],
  "air-hockey": [["ArrowLeft", "ArrowRight"], "scene.entities.find(({ kind }) => kind === 'mallet').x"],
  climbing: [["ArrowLeft", "ArrowRight"], "scene.memo.cursor"],
};

const quantile = (numbers, share) => numbers.toSorted((a, b) => a - b)[Math.floor(share * (numbers.length - 1))];
const rows = [];
after(() => console.table(rows));

/** A copy whose view also tells of each picture that it has drawn. */
function watchedCopy(t, name) {
  const folder = join(scratchFolder(t), name);
  cpSync(`examples/${name}`, folder, { recursive: true });
  const view = readFileSync(join(folder, "view.js"), "utf8").replace("export function draw(", "function drawOwn(");
  writeFileSync(join(folder, "view.js"), `${view}\nexport function draw(pen, scene) { drawOwn(pen, scene); window.scene = scene; window.onDraw?.(scene); }`);
  return join(folder, "game.js");
}

/** Gives the milliseconds from each `keydown` to the end of the first picture that shows its effect. */
async function timePresses(page, [keys, number]) {
  await expectIn(page, () => window.scene?.phase === "playing" && window.scene.frame > 110);
  await page.evaluate((number) => {
    const read = new Function("scene", `return ${number}`);
    window.times = [];
    addEventListener("keydown", ({ timeStamp }) => {
      const before = read(window.scene);
      window.onDraw = (scene) => read(scene) !== before && window.times.push(performance.now() - timeStamp) && (window.onDraw = null);
    }, { capture: true });
  }, number);
  for (let count = 0; count < PRESSES && (await page.evaluate(() => window.scene.phase === "playing")); count++) {
    await page.keyboard.press(keys[count % 2], { delay: 100 });
    await setTimeout(500 + 33 * Math.random());
  }
  return page.evaluate(() => window.times);
}

/** Gives the milliseconds from a broken connection until the page shows the match again, and predicts if it can. */
async function timeRejoin(page, predicts) {
  return page.evaluate(async (predicts) => {
    const [began, sent, received] = [performance.now(), window.sent.length, window.received.length];
    window.network.set(false);
    window.network.set(true);
    const has = (messages, first, kind) => messages.slice(first).some(({ type }) => type === kind);
    while (!(has(window.received, received, "welcome") && (!predicts || has(window.sent, sent, "predicting")))) await new Promise((resolve) => window.setTimeout(resolve, 5));
    return Math.round(performance.now() - began);
  }, predicts);
}

/** Runs in the page. Plays the match that it received again, eight frames ahead of each `fixed`, and then in one go. */
async function timeModule() {
  const module = await (await import("./module.js")).Module.load();
  const [start, ...fixed] = window.received.filter(({ type }) => type === "start" || type === "fixed");
  const [ahead, behind] = [0, 1].map(() => module.call("predict", start.rules, "player1", 0));
  const rollbacks = [];
  module.call("showFrom", ahead, 0);
  for (const message of fixed) {
    module.call("hear", ahead, message);
    const began = performance.now();
    // It had guessed seven frames past this one, and plays those and one more.
    if (module.call("advance", ahead, message.frames + 8, 100).replayed === 7) rollbacks.push(performance.now() - began);
  }
  const [frames, began] = [fixed.at(-1).frames, performance.now()];
  module.call("hear", behind, { frames, entries: fixed.flatMap(({ entries = [] }) => entries) });
  module.call("advance", behind, 0, frames);
  return { rollbacks, msPerMinute: ((performance.now() - began) / frames) * 1800 };
}

for (const name of Object.keys(PROBES)) {
  for (const flags of [[], ["--predict"]]) {
    test(`${name} ${flags}`, async (t) => {
      const predicts = flags.length > 0;
      const game = watchedCopy(t, name);
      const begin = async () => {
        const server = await start(t, "serve", game, "--seed", "1", "--max-frames", predicts ? "18000" : "800", ...flags);
        return { server, pages: await beginDuel(t, server, { viewport: { width: 400, height: 360 } }) };
      };
      // The presses have a match of their own, because a ship that hardly moves does not live long.
      const trial = await begin();
      const times = await timePresses(trial.pages[0], PROBES[name]);
      for (const page of trial.pages) await page.close();
      const { server, pages } = await begin();
      await expectIn(pages[0], () => window.scene?.phase, "playing");
      const rejoining = await timeRejoin(pages[1], predicts);
      const [began, before] = [performance.now(), { ...pages[0].bytes }];
      const playing = Promise.all(pages.map((page, place) => playOut(page, KEYS[name], name === "climbing" ? 30 : 150 + 30 * place)));
      await Promise.race([playing, setTimeout(20_000)]);
      const [down, up] = ["down", "up"].map((way) => Math.round(((pages[0].bytes[way] - before[way]) * 1000) / (performance.now() - began)));
      const row = { name, predicts, presses: times.length, "press ms": Math.round(quantile(times, 0.5)), worst: Math.round(quantile(times, 1)), "down B/s": down, "up B/s": up, "rejoin ms": rejoining };
      rows.push(row);
      await playing;
      if (!predicts) return;
      const { outcome, frames } = await assertServersEnding(server, pages);
      const { rollbacks, msPerMinute } = await pages[0].evaluate(timeModule);
      const mean = rollbacks.reduce((sum, time) => sum + time, 0) / rollbacks.length;
      Object.assign(row, { rollbacks: rollbacks.length, "rollback ms": mean.toFixed(2), "95%": quantile(rollbacks, 0.95).toFixed(1) });
      Object.assign(row, { "catch-up ms/min": Math.round(msPerMinute), ending: `${outcome} after ${frames}` });
    });
  }
}
