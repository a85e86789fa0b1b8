// The inspector, in `rulec dev` and in `replay --view`.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { DESKTOP, PHONE, choose, gone, nodeAt, open, playCpu, screenshot, see, seeValue } from "./chromium.mjs";
import { eventually, expectIn, rulec, scratchFolder, serve, start } from "./harness.mjs";
import { lineOf, probe, rules } from "./probe.mjs";

const WIDE = { viewport: { width: 900, height: 600 } };

/** Waits for a pause at this frame. */
function seeFrame(page, frame) {
  return expectIn(page, () => [location.hash, document.getElementById("frame").value], [`#frame=${frame}`, frame === "setup" ? "" : String(frame)]);
}

async function goTo(page, frame) {
  await page.fill("#frame", String(frame));
  await page.keyboard.press("Enter");
  await seeFrame(page, frame);
}

/** Waits until a list has these rows, of which only the beginnings are given. */
function seeRows(page, list, rows) {
  return eventually(async () => {
    const texts = await page.locator(`#${list} li`).allTextContents();
    assert.deepEqual(texts.map((text, index) => text.trim().slice(0, rows[index]?.length)), rows);
  });
}

function record(t, game, ...flags) {
  const file = join(dirname(game), "match.replay");
  try {
    rulec("run", game, "--engine", "interpreter", "--p1", "cpu:0", "--p2", "cpu:0", "--record", file, ...flags);
  } catch (error) {
    assert.match(error.stderr, /^error: .*\n +--> .*game.js/m);
  }
  return start(t, "replay", game, file, "--view", "--engine", "interpreter");
}

const COMMANDS = {
  dev: (t, game) => start(t, "dev", game, "--p1", "cpu:0", "--max-frames", "9000"),
  "replay --view": (t, game) => record(t, game, "--max-frames", "9000"),
};

for (const [name, command] of Object.entries(COMMANDS)) {
  test(`${name} pauses, steps and goes to a frame, and shows what led there`, async (t) => {
    const more = "function visualState(g) { return { twice: 2 * g.state.clock }; }";
    const page = await open(t, (await command(t, probe(t, { more }))).url, WIDE);
    await expectIn(page, () => window.scene.frame > 1);
    await page.keyboard.press("Space");
    await see(page, "#pause", "Play");

    await goTo(page, 8000);
    await seeValue(page, ["state", "clock"], 8001);
    await goTo(page, 29);
    await seeValue(page, ["state", "clock"], 30);
    await seeValue(page, ["view", "twice"], 60);
    const effects = ["29 ten {clock: 30}", "19 ten", "9 ten", "0 start"];
    await seeRows(page, "effects", effects);
    await seeRows(page, "console", [`24 line ${lineOf(rules(), '"clock"')} clock 25`]);
    const marks = () => Array.from(document.querySelectorAll('[data-key="state"] .changed'), ({ dataset }) => dataset.key);
    await expectIn(page, marks, ["clock"]);
    assert.equal(await (await nodeAt(page, "state", "clock")).locator(".key").getAttribute("title"), "was 29");

    // After each control, the keys must step, and not work that control.
    await page.selectOption("#audience", "player2");
    await expectIn(page, () => window.scene.seat, "player2");
    await seeRows(page, "effects", effects);
    await page.keyboard.press("ArrowLeft");
    await seeFrame(page, 28);
    await seeRows(page, "effects", effects.slice(1));
    await page.evaluate(() => (window.heard.length = 0));
    await page.click("#forward");
    await seeFrame(page, 29);
    await page.click("#back");
    await page.keyboard.press("Shift+ArrowRight");
    await seeFrame(page, 58);
    assert.deepEqual(await page.evaluate(() => window.heard.map(({ data }) => data.clock)), [30]);
    await page.locator("#seek").focus();
    await page.keyboard.press("Home");
    await seeFrame(page, "setup");
    await seeRows(page, "console", []);
    await page.keyboard.press("ArrowRight");
    await seeFrame(page, 0);

    await page.evaluate(() => (location.hash = "frame=41"));
    await seeValue(page, ["state", "clock"], 42);
    await page.reload();
    await seeFrame(page, 41);
    await expectIn(page, () => [window.scene.seat, window.scene.time], ["player2", 42 / 30]);
    await page.click("#back");
    await seeFrame(page, 40);
    await page.keyboard.press("Space");
    await expectIn(page, () => window.scene.frame > 45);

    await page.fill("#frame", "-7");
    await page.keyboard.press("Enter");
    await seeFrame(page, "setup");
    await page.fill("#frame", "99999");
    await page.keyboard.press("Enter");
    await seeFrame(page, 8999);
    await see(page, "#ending", "timeout after 9000 frames");
  });
}

test("a server's replay shows each seat's input, and can be played on from a frame in another way", async (t) => {
  const [game, folder] = [probe(t), scratchFolder(t)];
  const server = await serve(t, game, "--replays", folder);
  const player = await open(t, server.url);
  await playCpu(player);
  await expectIn(player, () => window.scene.frame > 5);
  await player.keyboard.press("KeyW");
  await see(player, "#headline", "You win");
  await player.close();
  server.child.kill("SIGINT");
  await server.exited;

  const { url } = await start(t, "replay", game, join(folder, readdirSync(folder)[0]), "--view", "--engine", "interpreter");
  const page = await open(t, `${url}#frame=99999`, PHONE);
  await see(page, "#headline", "You win");
  assert.equal(await page.title(), "Replay of Probe");
  await choose(page, "#inspect");
  await seeValue(page, ["input", "player1", "keys", 0, "code"], "KeyW");
  assert(await page.isDisabled("#branch"));
  await screenshot(page, "replay-phone");

  await goTo(page, 2);
  await gone(page, "#banner");
  await expectIn(page, () => window.scene.frame, 3);
  await page.tap("#branch");
  await expectIn(page, () => window.scene.frame > 4);
  await page.keyboard.press("Space");
  await see(page, "#console", "player1 Space");
  await page.keyboard.press("KeyF");
  await see(page, "#ending", /error.*in press at .*code = "KeyF".*called by tick/s);
  assert.doesNotMatch(await page.textContent("#console"), /KeyW/);
});

test("a replay shows an error in the setup of round 2", async (t) => {
  const failing = rules().replace('g.effect("start"', 'if (g.round === 2) g.state.clock = g.state.held[g.round] * 2;\n  g.effect("start"')
    .replace("state.pawn.x = state.clock;", "if (state.clock === 3) g.endRound();");
  const page = await open(t, (await record(t, probe(t, {}, { "game.js": failing }))).url, DESKTOP);
  await see(page, "#ending", new RegExp(`game.js:${lineOf(failing, "g.round === 2")}.*in setup`, "s"));
  await seeValue(page, ["state", "clock"], 0);
  assert.equal(await page.locator('[data-key="view"]').count(), 0, "a game without visualState has a view in the tree");
  await screenshot(page, "error-desktop");
  await page.keyboard.press("ArrowLeft");
  await gone(page, "#ending");
});

test("a replay whose visualState fails is shown to its end, with a note", async (t) => {
  const more = "function visualState(g) { return { left: div(9, 5 - g.state.clock) }; }";
  const winning = rules({ more }).replace("state.pawn.x = state.clock;", 'if (state.clock === 9) g.winMatch("player2");');
  const page = await open(t, (await record(t, probe(t, {}, { "game.js": winning }))).url, WIDE);
  await see(page, "#headline", "wins");
  await see(page, "#notes", "visualState fails in 1 frame, first in frame 4");
  await seeFrame(page, 8);
});
