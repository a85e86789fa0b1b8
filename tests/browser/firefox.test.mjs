// The main path in Firefox: the lobby, a match by mouse and keys, its result, a rematch, and a view's mistakes.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import puppeteer from "puppeteer-core";

import { PATIENCE_MS, assertNear, eventually, expectIn, findProgram, save, serve, start } from "./harness.mjs";
import { probe, view } from "./probe.mjs";

// Puppeteer's own preferences turn off updates and telemetry. With these, no name is looked up either.
const extraPrefsFirefox = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: findProgram("firefox-esr"),
  defaultViewport: { width: 640, height: 480 },
  extraPrefsFirefox,
  timeout: 2 * PATIENCE_MS,
});
after(() => browser.close());
const [page] = await browser.pages();
page.setDefaultTimeout(PATIENCE_MS);

/** A result's banner is hidden by `visibility` for a moment, and takes no click until then. */
function see(selector, pattern) {
  const read = (element) => (element.checkVisibility({ visibilityProperty: true }) ? element.textContent : "");
  return eventually(async () => assert.match(await page.$eval(selector, read), pattern));
}

test("a person plays a CPU with the mouse and keys, wins, and plays again", async (t) => {
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  await page.goto((await serve(t, probe(t, { meta: { interpolate: true, sounds: { ten: "[0]" } } }))).url);
  await see("#title", /Probe/);
  await page.type("#name", "Ann");
  await page.click("#opponents button");
  await see("#player1", /Ann.*you/);
  await expectIn(page, () => [...document.querySelector(".screen canvas").getContext("2d").getImageData(5, 5, 1, 1).data], [0, 0, 255, 255]);

  const { x, y, width, height } = await (await page.$(".screen")).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 4, y + height * 0.75);
  await page.mouse.up();
  const lifted = await eventually(() => page.evaluate(() => {
    const { sx, x, y } = window.scene.view.lifted.player1;
    return [sx / window.scene.w, x / window.scene.w, y / window.scene.h];
  }));
  assertNear(lifted, [0.5, 0.25, 0.75], 0.01);
  await page.keyboard.down("ArrowUp");
  await expectIn(page, () => window.scene.view.held.player1.keys, ["ArrowUp"]);
  await page.keyboard.up("ArrowUp");
  await page.keyboard.press("w");
  await see("#banner", /You win\s+2 – 0/);

  await page.reload();
  await see("#banner", /You win\s+2 – 0/);
  await page.click("#again");
  await expectIn(page, () => [window.scene.phase, window.scene.view.score.player1], ["playing", 0]);
  await page.keyboard.press("w");
  await see("#banner", /You win\s+1 – 0/);
  await page.evaluate(() => history.back());
  await see("#title", /Probe/);
  assert.deepEqual(faults, []);
});

test("rulec dev shows a view's mistakes with their lines, and its keys step", async (t) => {
  const game = probe(t, {}, { "view.js": view().replace("window.onDraw?.(scene);", "scene.view.absent.x++;") });
  await page.goto(`${(await start(t, "dev", game)).url}/#frame=5`);
  await see("#view-error", /TypeError: .*\n {2}--> view.js:9\n9 \| scene.view.absent.x\+\+;$/);
  await page.click("#forward");
  await page.keyboard.press("ArrowRight");
  await expectIn(page, () => location.hash, "#frame=7");
  save(game, { "view.js": "\nconst a = (;" });
  await see("#view-error", /SyntaxError: .*\n {2}--> view.js:2\n2 \| const a = \(;$/);
  save(game, { "view.js": `import "./helper.js";\n${view()}` });
  await see("#view-error", /Only files in assets\/ are served/);
});
