// The page, end to end in Chromium. Screenshots go to target/screenshots.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { DESKTOP, PHONE, open, scratchFolder, screenshot, see, start } from "./harness.mjs";

/** Opens the tree along a path, and gives what it shows at the end. */
async function shown(page, ...path) {
  let node = page.locator("#tree");
  for (const [depth, key] of path.entries()) {
    node = node.locator(`${depth === 0 ? ">" : "> details >"} div > [data-key="${key}"]`);
    if (depth < path.length - 1) await node.locator("> details").evaluate((details) => (details.open = true));
  }
  return JSON.parse(await node.locator("> .leaf > :last-child").textContent());
}

async function pointOnBoard(page, across, down) {
  const { x, y, width, height } = await page.locator("#board").boundingBox();
  return { x: x + width * across, y: y + height * down };
}

function assertNear(actual, expected, margin) {
  const isNear = actual.every((value, index) => Math.abs(value - expected[index]) <= margin);
  assert(isNear, `${actual} is not near ${expected}`);
}

/** Checks where parlour saw a finger, on the screen and on the ground, which is 9 m by 16 m. */
async function assertTouch(page, key, screen, ground) {
  const read = (...path) => shown(page, "memo", key, ...path);
  assertNear([await read("x"), await read("y")], screen, 5);
  const ray = {};
  for (const part of ["ox", "oy", "oz", "dx", "dy", "dz"]) ray[part] = await read("ray", part);
  assertNear([ray.ox - (ray.dx * ray.oy) / ray.dy, ray.oz - (ray.dz * ray.oy) / ray.dy], ground, 50);
}

test("two browsers play each other with mouse, fingers and keys, and one reloads", async (t) => {
  const { url } = await start(t, "parlour", "serve");
  const host = await open(t, url);
  await host.fill("#name", "<img src=x>");
  await host.getByLabel("Hat").selectOption({ label: "<i>Blue</i>" });
  await see(host, "#opponents", "<b>Quiet</b>");
  await host.click("#create");
  await see(host, "#headline", "Waiting");
  await screenshot(host, "waiting-desktop");
  const link = host.url();

  const guest = await open(t, link, PHONE);
  await see(guest, "#invitation", link.split("#")[1]);
  await guest.tap("#accept");
  await see(guest, "#player1", /<img src=x>.*blue/);
  await see(guest, "#effects", "<em>start</em>");
  assert.equal(await shown(guest, "view", "markup"), "<script>alert(1)</script>");
  for (const page of [host, guest]) assert.equal(await page.locator("body :is(img, script, i, u, em)").count(), 0);

  const [from, to] = [await pointOnBoard(host, 0.5, 0.5), await pointOnBoard(host, 0.25, 0.75)];
  await host.mouse.move(from.x, from.y);
  await host.mouse.down();
  await host.mouse.move(to.x, to.y, { steps: 3 });
  await host.mouse.up();
  await assertTouch(host, "lifted", [250, 1333], [-2250, 4000]);
  assertNear([await shown(host, "memo", "lifted", "sx"), await shown(host, "memo", "input", "h")], [500, 1778], 5);

  const finger = await pointOnBoard(guest, 0.25, 0.75);
  await guest.touchscreen.tap(finger.x, finger.y);
  // player2's camera is at the far side.
  await assertTouch(guest, "tapped", [250, 1333], [2250, -4000]);
  const device = await guest.context().newCDPSession(guest);
  const touchPoints = [finger, await pointOnBoard(guest, 0.75, 0.5)];
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  assertNear([await shown(guest, "memo", "input", "touches", 1, "x")], [750], 5);
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

  for (const key of ["KeyA", "F2", "ArrowUp"]) await host.keyboard.press(key);
  await see(guest, '[data-key="presses"]', "player1: 2");
  await host.reload();
  await see(host, "#player1", "you");
  await host.keyboard.press("KeyW");
  await see(host, "#headline", "You win");
  await see(guest, "#headline", "You lose");
  await see(guest, '[data-key="presses"]', "player1: 3");
  await screenshot(guest, "result-phone");
});

test("the page rejoins when its socket breaks, and shows an error with its line", async (t) => {
  const { url } = await start(t, "parlour", "serve");
  const page = await open(t, url, DESKTOP, (page) =>
    page.addInitScript(() => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (text) {
        (window.sockets ??= new Set()).add(this);
        send.call(this, text);
      };
    }),
  );
  await page.fill("#code", "nowhere");
  await page.click("#join");
  await see(page, "#notice", "no such room");
  await page.getByText("<b>Quiet</b>").click();
  await see(page, "#clock", "Round 1");
  await page.evaluate(() => [...window.sockets].at(-1).close());
  await page.waitForFunction(() => window.sockets.size === 3 && document.getElementById("notice").hidden);
  await page.keyboard.press("KeyF");
  await see(page, "#banner", /Error on line 66\s+nan: .*42/);
  await screenshot(page, "error-desktop");
  await page.click("#again");
  await page.locator("#banner").waitFor({ state: "hidden" });
  await page.click("#leave");
  await page.locator("#lobby").waitFor();
});

test("a finger's ray moves a body, and the match's replay can be paused, stepped and sought", async (t) => {
  const folder = scratchFolder(t);
  const server = await start(t, "air-hockey", "serve", "--replays", folder);
  const page = await open(t, server.url);
  await screenshot(page, "lobby-desktop");
  await page.getByText("Arcade Kid").click();
  await see(page, "#effects", "serve");
  const target = await pointOnBoard(page, 0.25, 0.75);
  await page.mouse.move(target.x, target.y);
  await page.mouse.down();
  const mallet = page.locator('[data-key="entities"] summary', { hasText: '"mallet0"' });
  const index = await mallet.evaluate((summary) => summary.closest("[data-key]").dataset.key);
  await shown(page, "entities", index, "x");
  await see(page, `[data-key="${index}"] [data-key="x"]`, /^x-1[78]\d\d$/);
  await screenshot(page, "air-hockey-desktop");
  const color = await page.locator("#board").evaluate((canvas) => {
    return [...canvas.getContext("2d").getImageData(canvas.width / 4, canvas.height * 0.75 - 8, 1, 1).data];
  });
  assert(color[2] > color[0] + 80, `player1's blue mallet is not under the finger: ${color}`);
  server.child.kill("SIGINT");
  await see(page, "#banner", "shutting down");

  const viewer = await start(t, "air-hockey", "replay", join(folder, readdirSync(folder)[0]), "--view");
  const replay = await open(t, viewer.url, PHONE);
  await see(replay, "#clock", /frame [1-9]/);
  await replay.tap("#pause");
  await replay.fill("#seek", "10");
  await see(replay, "#banner", /2\s+Round 1/);
  await replay.fill("#seek", "50");
  await see(replay, "#clock", /frame 50$/);
  await replay.tap("#forward");
  await see(replay, "#clock", /frame 51$/);
  await screenshot(replay, "replay-phone");
  for (let step = 0; step < 2; step++) await replay.keyboard.press("ArrowLeft");
  await see(replay, "#clock", /frame 49$/);
  await replay.fill("#seek", await replay.getAttribute("#seek", "max"));
  await see(replay, "#headline", "Match stopped");
  assertNear([await shown(replay, "entities", index, "x")], [-1800], 100);
});

test("a board game and a landscape one fit a phone and a desktop", async (t) => {
  for (const [game, part] of Object.entries({ reversi: "rows", shooter: "ships" })) {
    const { url } = await start(t, game, "serve");
    const [phone, desktop] = await Promise.all([open(t, url, PHONE), open(t, url)]);
    await phone.selectOption("#side", "none");
    await screenshot(phone, `${game}-lobby-phone`);
    await phone.locator("#opponents button").last().tap();
    await see(phone, "#room-code", /./);
    await desktop.fill("#code", phone.url());
    await desktop.click("#watch");
    for (const [device, page] of Object.entries({ phone, desktop })) {
      await page.locator("#banner").waitFor({ state: "hidden" });
      await see(page, `[data-key="${part}"]`, /\d/);
      await screenshot(page, `${game}-${device}`);
      await page.close();
    }
  }
});
