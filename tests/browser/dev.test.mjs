// `rulec dev`: what a save does, its faults and warnings, both seats, and the end of a failing match.

import assert from "node:assert/strict";
import { test } from "node:test";

import { gone, open, pointOn, see, seeColor, seeValue } from "./chromium.mjs";
import { eventually, expectIn, gameOf, save, start } from "./harness.mjs";
import { lineOf, probe, rules, view } from "./probe.mjs";

const score = () => window.scene.view.score.player1;
const withPoints = (points, options) => rules(options).replace("POINTS = 1", `POINTS = ${points}`);

async function develop(t, game, ...flags) {
  const server = await start(t, "dev", game, ...flags);
  return { server, page: await open(t, server.url, { viewport: { width: 800, height: 500 }, mayFail: true }) };
}

/** Presses a key once new frames are being played, since what is only played again takes no input. */
async function press(page, expectedScore) {
  await expectIn(page, () => window.scene !== undefined);
  const known = Number(await page.getAttribute("#seek", "max"));
  await eventually(async () => assert((await page.evaluate(() => window.scene.frame)) > known + 1));
  await page.keyboard.press("KeyA");
  await expectIn(page, score, expectedScore);
}

test("a save replays the match so far on the new rules or with the new view, playing or paused, or starts afresh", async (t) => {
  const game = probe(t);
  const { page } = await develop(t, game);
  await press(page, 1);
  save(game, { "game.js": withPoints(10) });
  await expectIn(page, score, 10);

  save(game, { "view.js": view("#ff0000") });
  await seeColor(page, 0.1, 0.05, [255, 0, 0]);
  await expectIn(page, score, 10);
  await press(page, 20);

  await page.keyboard.press("Escape");
  await see(page, "#pause", "Play");
  const frame = Number(await page.inputValue("#frame"));
  save(game, { "game.js": withPoints(100, { meta: { frameColor: "#123" } }) });
  await expectIn(page, score, 200);
  assert.equal(await page.evaluate(() => window.scene.frame), frame + 1);

  await page.uncheck("#keep");
  save(game, { "game.js": withPoints(7, { meta: { frameColor: "#123" } }) });
  await expectIn(page, score, 0);
  await press(page, 7);
  save(game, { "view.js": view("#00ff00") });
  await seeColor(page, 0.1, 0.05, [0, 255, 0]);
  await expectIn(page, score, 0);
});

test("a page that is opened after a save shows that save", async (t) => {
  const game = probe(t);
  const server = await start(t, "dev", game);
  save(game, { "view.js": view("#ff0000") });
  await eventually(() => assert.equal(server.log().match(/Loaded/g).length, 2));
  await seeColor(await open(t, server.url), 0.1, 0.05, [255, 0, 0]);
});

test("faults and warnings show their source lines, and the last good game plays on", async (t) => {
  const refused = rules().replace("POINTS = 1;", "POINTS = 1.5;");
  const game = gameOf(t, { "game.js": refused, "view.js": view() });
  const { page, server } = await develop(t, game);
  const place = new RegExp(`game.js:${lineOf(refused, "1.5")}.*const POINTS = 1.5;`, "s");
  await see(page, "#faults", place);
  assert(await page.isHidden("#stage"));

  save(game, { "game.js": rules() });
  await press(page, 1);
  await gone(page, "#faults");
  save(game, { "game.js": refused });
  await see(page, "#faults", place);
  await page.click("#faults summary");
  await press(page, 2);

  save(game, { "game.js": rules().replace("return { keys", "if (g.state.clock > 900000) g.random(2);\n  return { keys") });
  await see(page, "#warnings", /game.js:\d+.*g\.random\(2\)/s);
  await gone(page, "#faults");

  server.child.kill("SIGINT");
  await see(page, "#notice", "rulec dev has ended");
  await server.exited;
  save(game, { "view.js": view("#ff0000") });
  await start(t, "dev", game, "--listen", server.address);
  await seeColor(page, 0.1, 0.05, [255, 0, 0]);
});

test("a view's mistake goes away when a save of the rules mends it, and only then", async (t) => {
  const game = probe(t, {}, { "view.js": view().replace("window.onDraw?.(scene);", "scene.view.board.length;") });
  const { page } = await develop(t, game);
  await press(page, 1);
  await see(page, "#view-error", "scene.view.board.length");
  save(game, { "game.js": withPoints(10) });
  await expectIn(page, score, 10);
  await see(page, "#view-error", "scene.view.board.length");
  save(game, { "game.js": rules().replace("clock: 0,", "clock: 0, board: [],") });
  await seeColor(page, 0.1, 0.05, [0, 0, 255]);
  await gone(page, "#view-error");
});

test("two people have a screen and a copy of the view each, and the keys go to the one touched last", async (t) => {
  const source = `${view()}
    let seats = new Set();
    export function camera(scene) { (window.copies ??= new Set()).add(seats.add(scene.seat)); return { position: { y: 9 }, span: 9 }; }`;
  const { page } = await develop(t, probe(t, {}, { "view.js": source }), "--p2", "human");
  await press(page, 1);
  await page.mouse.click(...(await pointOn(page, 0.5, 0.5, 1)));
  for (const key of ["KeyA", "KeyB"]) await page.keyboard.press(key);
  await expectIn(page, () => [{ ...window.scene.view.score }, Object.keys(window.scene.view.tapped)], [{ player1: 1, player2: 2 }, ["player2"]]);
  await page.mouse.click(...(await pointOn(page, 0.5, 0.5, 0)));
  await expectIn(page, () => Array.from(window.copies, (seats) => [...seats]), [["player2"], ["player1"]]);
  await page.keyboard.press("KeyW");
  await see(page, "#headline", "player1 wins");

  await page.click("#again");
  await expectIn(page, () => [document.getElementById("seed").value, window.scene.view.score.player1], ["2", 0]);
  await page.selectOption("#p2", "cpu:0");
  await page.fill("#seed", "soon");
  await page.click("#restart");
  await see(page, "#notice", "a seed is an integer");
  await page.fill("#seed", "9");
  await page.keyboard.press("Enter");
  await see(page, "#player2", "Idle");
  assert.equal(await page.locator(".screen").count(), 1);
});

test("a view never gets one audience's scene with another's seat", async (t) => {
  const more = "function controls(m, input) { m.memo.owner = m.owner; return []; }";
  const game = probe(t, {}, { "game.js": `function setup(g) {}\nfunction bot(g, owner) {}\nfunction tick(g, inputs) {}\n${more}` });
  const page = await open(t, `${(await start(t, "dev", game, "--p2", "human")).url}#frame=3`);
  await expectIn(page, () => window.scene.frame, 4);
  // Each answer is held back until the page has had the time to draw.
  await page.evaluate(() => {
    const [{ fetch }, picture] = [window, () => new Promise(requestAnimationFrame)];
    window.fetch = (path, ask) => picture().then(picture).then(picture).then(() => fetch(path, ask));
    window.pairs = new Set();
    window.onDraw = ({ seat, memo }) => window.pairs.add(`${seat} ${memo?.owner}`);
  });
  await page.selectOption("#audience", "");
  await expectIn(page, () => window.pairs.has("null undefined"));
  await page.selectOption("#audience", "player2");
  await expectIn(page, () => window.pairs.has("player2 player2"));
  await expectIn(page, () => [...window.pairs].filter((pair) => pair !== "player1 player1"), ["null undefined", "player2 player2"]);
});

test("--at-end opens at an error, with its calls, its source and the state that it left, and a save mends it", async (t) => {
  const failing = rules({ more: "function half(card) {\n  return card.valeu * 2;\n}" }).replace("return { keys", "if (g.state.clock === 200) half({ value: 3 });\n  return { keys");
  const game = probe(t, {}, { "game.js": failing });
  const { page } = await develop(t, game, "--p1", "cpu:0", "--at-end");
  await see(page, "#ending", new RegExp(`game.js:${lineOf(failing, "card.valeu")}.*return card.valeu \\* 2;.*card = {"value":3}.*called by bot`, "s"));
  assert.equal(await page.inputValue("#frame"), "200");
  await seeValue(page, ["state", "clock"], 200);
  assert(await page.isHidden("#banner"));

  save(game, { "game.js": failing.replace("valeu", "value") });
  await gone(page, "#ending");
  await seeValue(page, ["state", "clock"], 201);
});

test("a delay holds a seat's input back, and with prediction only the other seat sees it late", async (t) => {
  const { page } = await develop(t, probe(t), "--p2", "human", "--delay", "600,0", "--jitter", "30");
  /** Gives the first frame in which each seat's screen shows player1's next point, less the frame of the press. */
  const framesUntilSeen = async (points) => {
    await page.evaluate((points) => {
      window.firstSeen = {};
      addEventListener("keydown", () => (window.pressedAt = [window.scene.frame, performance.now()]), { once: true, capture: true });
      window.onDraw = ({ seat, view, frame }) => {
        if (view.score.player1 === points) window.firstSeen[seat] ??= { frames: frame - window.pressedAt[0], ms: performance.now() - window.pressedAt[1] };
      };
    }, points);
    await page.click(".screen >> nth=0");
    await page.keyboard.press("KeyA");
    await expectIn(page, () => Object.keys(window.firstSeen).length, 2);
    return page.evaluate(() => window.firstSeen);
  };
  await expectIn(page, () => window.scene?.frame > 5);
  assert((await framesUntilSeen(1)).player1.ms >= 600);

  await page.fill("#delay2", "６００");
  await page.check("#predict");
  const known = await page.evaluate(() => window.scene.frame);
  await eventually(async () => assert((await page.evaluate(() => window.scene.frame)) > known + 25));
  const { player1, player2 } = await framesUntilSeen(2);
  assert(player2.frames - player1.frames >= 12, JSON.stringify([player1, player2]));
});
