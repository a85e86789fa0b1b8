// Playing on a server: fingers, the mouse and keys, the screen's place, and the picture of a game without a view.

import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, PHONE, SIDEWAYS, choose, goOffline, goOnline, gone, open, playCpu, pointOn, screenshot, see, seeValue, valueAt } from "./chromium.mjs";
import { PARLOUR, assertNear, copyOfExample, eventually, expectIn, serve } from "./harness.mjs";
import { lineOf, probe, rules } from "./probe.mjs";

const heldKeys = () => window.scene.view.held.player1.keys;
const fingers = () => window.scene.view.held.player1.fingers;

/** Where parlour saw a finger, as shares of the screen, and where its ray meets the ground. */
async function touchOf(page, key) {
  const touch = {};
  for (const part of ["x", "y"]) touch[part] = await valueAt(page, "memo", key, part);
  for (const part of ["ox", "oy", "oz", "dx", "dy", "dz"]) touch[part] = await valueAt(page, "memo", key, "ray", part);
  const { x, y, ox, oy, oz, dx, dy, dz } = touch;
  return { shares: [x / 1000, y / (await valueAt(page, "memo", "input", "h"))], ground: [ox - (dx * oy) / dy, oz - (dz * oy) / dy] };
}

test("without a view, both seats see the board the same way up, until one turns it; and no text becomes markup", async (t) => {
  const { url } = await serve(t, PARLOUR);
  const host = await open(t, url, { viewport: { width: 800, height: 400 } });
  await see(host, "#title", "parlour");
  await host.fill("#name", "<img src=x>");
  await host.getByLabel("Hat").selectOption({ label: "<i>Blue</i>" });
  await see(host, "#opponents", "<b>Quiet</b>");
  await host.click("#create");
  await see(host, "#headline", "Waiting");
  const guest = await open(t, host.url(), PHONE);
  await guest.tap("#accept");
  await see(guest, "#player1", "<img src=x>");
  for (const page of [host, guest]) {
    assert(await page.isHidden("#panel"));
    await choose(page, "#inspect");
    await see(page, "#effects", "<em>start</em>");
    await seeValue(page, ["view", "markup"], "<script>alert(1)</script>");
    assert.equal(await page.locator("body :is(img, script, i, u, em)").count(), 0);
  }

  await host.mouse.move(...(await pointOn(host, 0.5, 0.5)));
  await host.mouse.down();
  await host.mouse.move(...(await pointOn(host, 0.25, 0.75)), { steps: 3 });
  await host.mouse.up();
  // Both screens are 1000 by 1600, so the board's 16 m fill their height.
  const dragged = await touchOf(host, "lifted");
  assertNear(dragged.shares, [0.25, 0.75], 0.01);
  assertNear(dragged.ground, [-2500, 4000], 100);
  assertNear([await valueAt(host, "memo", "lifted", "sx")], [500], 10);

  await guest.touchscreen.tap(...(await pointOn(guest, 0.25, 0.75)));
  assertNear((await touchOf(guest, "tapped")).ground, [-2500, 4000], 100);
  await choose(guest, "#turn");
  await guest.touchscreen.tap(...(await pointOn(guest, 0.25, 0.75)));
  await eventually(async () => assertNear((await touchOf(guest, "tapped")).ground, [2500, -4000], 100));
});

test("a finger's ray moves a body, which is drawn under it", async (t) => {
  const { url } = await serve(t, copyOfExample(t, "air-hockey"));
  const page = await open(t, url);
  await playCpu(page);
  await gone(page, "#banner");
  await page.mouse.move(...(await pointOn(page, 0.3, 0.7)));
  await page.mouse.down();
  await eventually(async () => {
    const read = (canvas) => [...canvas.getContext("2d").getImageData(canvas.width * 0.3, canvas.height * 0.7 - 4, 1, 1).data];
    const [red, , blue] = await page.locator(".board").evaluate(read);
    assert(blue > red + 80, "player1's blue mallet is not under the finger");
  });
});

test("no key and no finger stays down, and the panel does not take the keys", async (t) => {
  const page = await open(t, (await serve(t, probe(t))).url);
  await playCpu(page);
  await page.keyboard.down("F2");
  await page.keyboard.down("KeyD");
  await expectIn(page, heldKeys, ["KeyD"]);
  // macOS sends no keyup for D while Command is down.
  await page.keyboard.press("Meta");
  await expectIn(page, heldKeys, []);
  await page.keyboard.up("KeyD");

  await page.mouse.move(...(await pointOn(page, 0.5, 0.5)));
  await page.mouse.down();
  await page.mouse.down({ button: "right" });
  await expectIn(page, fingers, 1);
  await page.mouse.up();
  await expectIn(page, fingers, 0);
  await page.mouse.down();
  await expectIn(page, fingers, 1);
  await page.mouse.up({ button: "right" });
  await page.mouse.move(1, 1);
  await page.mouse.up();
  await expectIn(page, fingers, 0);

  await choose(page, "#inspect");
  await page.click('[data-key="score"] summary');
  await page.keyboard.down("Space");
  await expectIn(page, heldKeys, ["Space"]);
  await seeValue(page, ["view", "score", "player1"], 2);
  await page.keyboard.press("Escape");
  await expectIn(page, () => document.activeElement.ariaLabel, "Menu");
  await expectIn(page, heldKeys, []);
  await page.keyboard.press("Escape");
  await page.keyboard.down("Tab");
  await expectIn(page, heldKeys, ["Tab"]);
});

test("a landscape game is turned on an upright phone, and gets its touches in its own directions", async (t) => {
  const page = await open(t, (await serve(t, probe(t, { meta: { orientation: "landscape" } }))).url, PHONE);
  const isUpright = (selector) => page.locator(selector).boundingBox().then(({ width, height }) => width > height);
  await page.tap("#create");
  await see(page, "#headline", "Waiting");
  assert(await isUpright("#headline"), "the waiting room is turned");
  await page.tap("#to-lobby");
  await playCpu(page);
  await goOffline(page);
  assert(!(await isUpright("#notice")), "the notice is not turned");
  await screenshot(page, "turned-phone");
  await goOnline(page);
  const box = await page.locator(".screen").boundingBox();
  assert(box.height > 700 && box.width > 300, `the screen is only ${box.width} by ${box.height}`);
  const tapped = () => page.evaluate(() => {
    const { held, tapped } = window.scene.view;
    return [tapped.player1.x / held.player1.w, tapped.player1.y / held.player1.h, held.player1.h];
  });
  // The game's top left corner is at the phone's top right.
  await page.touchscreen.tap(...(await pointOn(page, 0.9, 0.25)));
  await eventually(async () => assertNear(await tapped(), [0.25, 0.1, 1000], 0.01));
  const device = await page.context().newCDPSession(page);
  const touchPoints = [await pointOn(page, 0.5, 0.2), await pointOn(page, 0.5, 0.8)].map(([x, y]) => ({ x, y }));
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await expectIn(page, fingers, 2);
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expectIn(page, fingers, 0);

  await page.setViewportSize(SIDEWAYS.viewport);
  await eventually(async () => assert((await page.locator(".screen").boundingBox()).width > 600));
  await page.touchscreen.tap(...(await pointOn(page, 0.9, 0.25)));
  await eventually(async () => assertNear(await tapped(), [0.9, 0.25, 1000], 0.01));
});

test("when the connection breaks, nothing moves, and what is held is still held afterwards", async (t) => {
  const page = await open(t, (await serve(t, probe(t))).url);
  await playCpu(page);
  const box = await page.locator(".screen").boundingBox();
  await page.mouse.move(...(await pointOn(page, 0.5, 0.5)));
  await page.mouse.down();
  await page.keyboard.down("KeyD");
  await expectIn(page, () => window.scene.view.score.player1, 1);
  await goOffline(page);
  assert.deepEqual(await page.locator(".screen").boundingBox(), box);
  await goOnline(page);
  // The server let go of the key meanwhile, so it counts a second press.
  await expectIn(page, () => window.scene.view.score.player1, 2);
  await expectIn(page, heldKeys, ["KeyD"]);
  await expectIn(page, fingers, 1);
  await page.mouse.move(1, 1);
  await page.mouse.up();
  await expectIn(page, fingers, 0);
});

test("an error ends the match with its line and a note on edits", async (t) => {
  const page = await open(t, (await serve(t, probe(t))).url);
  await playCpu(page);
  await page.keyboard.press("KeyF");
  await see(page, "#headline", `Error on line ${lineOf(rules(), "KeyF")}`);
  await see(page, "#detail", /^nan: .*\n.*Start it again after an edit/);
  await page.click("#dismiss");
  await gone(page, "#banner");
  await page.click("#recall");
  await page.click("#again");
  await gone(page, "#banner");
});

test("the lobby, the match and its result fit each device", async (t) => {
  const { url } = await serve(t, probe(t, { meta: { frameColor: "#234", sounds: { start: "[]" } } }));
  for (const [name, device] of Object.entries({ phone: PHONE, sideways: SIDEWAYS, desktop: DESKTOP })) {
    const page = await open(t, url, device);
    await see(page, "#how", device.isMobile ? "Tap it." : "Click it.");
    assert.equal(await page.title(), "Probe");
    await page.fill("#name", "W".repeat(24));
    await screenshot(page, `lobby-${name}`);
    await playCpu(page);
    await see(page, "#controls", device.isMobile ? "Tap it." : "Click it.");
    const screen = await page.locator(".screen").boundingBox();
    assert(screen.height > device.viewport.height - 80, `the screen does not fill the ${name}`);
    await page.keyboard.press("KeyW");
    await see(page, "#score", "1 – 0");
    await screenshot(page, `result-${name}`);
    const banner = await page.locator("#banner").evaluate((it) => [it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight]);
    assert.deepEqual(banner, [0, 0], `the result spills out on the ${name}`);
    await page.close();
  }
});
