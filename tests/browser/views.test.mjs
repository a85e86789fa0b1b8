// What a view.js gets and may do, and how its mistakes are shown.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, goOffline, goOnline, gone, open, playCpu, pointOn, see, seeColor } from "./chromium.mjs";
import { PARLOUR, assertNear, eventually, expectIn, gameOf, rulec, save, scratchFolder, serve, start } from "./harness.mjs";
import { probe, view } from "./probe.mjs";

async function play(t, game, device) {
  const page = await open(t, (await serve(t, game)).url, device);
  await playCpu(page);
  return page;
}

test("a scene holds the seat's own cards, memo, looks and device, and a spectator's holds no secret", async (t) => {
  const { url } = await serve(t, gameOf(t, { "game.js": readFileSync(PARLOUR), "view.js": view() }));
  const player = await open(t, url, PHONE);
  await player.getByLabel("Hat").selectOption("blue");
  await playCpu(player, "player2");
  const spectator = await open(t, player.url());
  await spectator.click("#accept-watching");
  const summary = () => {
    const { seat, device, phase, round, piles, memo, looks, players, meta, entities, entity, view } = window.scene;
    const cards = [piles.left, piles.right].map((pile) => pile.filter((card) => card !== null).length);
    const hasOwnMemo = memo && memo.card === piles.right[0];
    const finds = entity({ $entity: "e1" }) === entities[0] && entity("e1") === entities[0];
    return [seat, device, cards, hasOwnMemo, [phase, round, looks.player2.hat, players.player1.cpu, meta.view.width, finds, view.swells]];
  };
  const shared = ["playing", 1, "blue", 0, 9000, true, false];
  await expectIn(player, summary, ["player2", "mobile", [0, 8], true, shared]);
  await expectIn(spectator, summary, [null, "pc", [0, 0], null, shared]);

  // The rules, the scene and the pen have the same units.
  await expectIn(player, () => ["w", "h", "dp"].every((key) => window.scene[key] === window.scene.memo.input[key]));
  await seeColor(player, 0.49, 0.1, [0, 0, 255]);
  await player.mouse.move(...(await pointOn(player, 0.25, 0.5)));
  await player.mouse.down();
  await player.keyboard.down("KeyA");
  await expectIn(player, () => [window.scene.keys, window.scene.touches.map(({ x }) => Math.round(x / 10))], [["KeyA"], [25]]);
});

test("each effect is told once and before its frame is drawn, also while the view of a round is not there yet", async (t) => {
  // It fails on the state that `setup` leaves, so a countdown has no preview.
  const more = "function visualState(g) { return { clock: g.state.clock, share: div(1, g.state.clock) }; }";
  const page = await play(t, probe(t, { meta: { countdown: 5 }, more }));
  await expectIn(page, () => window.scene.view.clock > 10);
  await page.keyboard.press("KeyE");
  await expectIn(page, () => window.scene.round === 2 && window.scene.view.clock > 10);
  const heard = await page.evaluate(() => window.heard);
  assert.deepEqual(heard.filter(({ name }) => name === "start").map(({ data }) => data.round), [1, 2]);
  for (const { name, wasDrawn } of heard) assert(!wasDrawn, `${name} came after its picture`);
  const tens = heard.slice(1, heard.findLastIndex(({ name }) => name === "start")).map(({ data, frame }) => [data.clock, frame]);
  assert.deepEqual(tens, Array.from({ length: Math.max(1, tens.length) }, (_, index) => [10 * index + 10, 10 * index + 15]));

  await goOffline(page);
  await goOnline(page);
  await page.keyboard.press("KeyW");
  await see(page, "#headline", "You win");
  await expectIn(page, () => window.heard.filter(({ name }) => name === "start").length, 2);
});

test("a countdown is drawn from visualState too, with no gap before the round's first frame", async (t) => {
  const more = "function visualState(g) { return { next: g.state.clock + 1 }; }";
  const page = await open(t, `${(await start(t, "dev", probe(t, { meta: { countdown: 3 }, more }))).url}#frame=1`);
  const picture = () => [window.scene.phase, window.scene.view.next];
  await expectIn(page, picture, ["countdown", 1]);
  for (const next of [1, 2]) {
    await page.keyboard.press("ArrowRight");
    await expectIn(page, picture, ["playing", next]);
  }
});

for (const interpolate of [true, false]) {
  test(`with meta.interpolate ${interpolate}, a picture ${interpolate ? "lies between two frames" : "shows one frame"}`, async (t) => {
    // The page's clock moves only when the test says so, and the inspector's frames come only when they are let through.
    const script = () => {
      const [{ fetch }, request] = [window, window.requestAnimationFrame];
      window.clock = 1000;
      performance.now = () => window.clock;
      window.requestAnimationFrame = (draw) => request(() => draw(window.clock));
      window.fetch = (path, ask) => (ask?.body?.includes('"position":3') ? new Promise(() => {}) : fetch(path, ask));
    };
    const page = await open(t, (await start(t, "dev", probe(t, { meta: { interpolate } }))).url, { script });
    await expectIn(page, () => document.getElementById("frame").value, "1");
    const picture = () => {
      const { frame, fraction, time, previous, entities } = window.scene;
      return [frame, previous.frame, entities[0].x - previous.entity("e1").x, fraction.toFixed(2), (time * 30).toFixed(2)];
    };
    await page.evaluate(() => (window.clock += 20));
    await expectIn(page, picture, interpolate ? [2, 1, 1, "0.60", "1.60"] : [2, 2, 0, "1.00", "2.00"]);
    await page.evaluate(() => (window.clock += 50));
    await expectIn(page, picture, interpolate ? [2, 1, 1, "1.00", "2.00"] : [2, 2, 0, "1.00", "2.00"]);
  });
}

test("a touch's ray goes through what the camera shows there, unless the view gives a ray of its own", async (t) => {
  const more = `export const camera = () => ({ position: { x: 3000, y: 9000, z: 9000 }, target: { x: 500 }, span: 8000 });
    export const ray = (x, y, scene) => scene.keys.includes("KeyR") && { ox: x, oy: 2.4, oz: 3, dx: 0, dy: -0.5, dz: 0 };`;
  const page = await play(t, probe(t, {}, { "view.js": view() + more }));
  const shareOf = (point) => eventually(() => page.evaluate((point) => {
    const { x, y } = window.scene.project(point);
    return [x / window.scene.w, y / window.scene.h];
  }, point));
  assertNear(await shareOf({ x: 500 }), [0.5, 0.5], 1e-9);
  const share = await shareOf({ x: 2000, z: -3000 });
  assert(share[0] > 0.5 && share[1] < 0.5, "what is far and to the right is not at the top right");
  await page.mouse.click(...(await pointOn(page, ...share)));
  const { ox, oy, oz, dx, dy, dz } = await eventually(() => page.evaluate(() => window.scene.view.tapped.player1.ray));
  assert.deepEqual([ox, oy, oz], [3000, 9000, 9000]);
  assertNear([ox - (dx * oy) / dy, oz - (dz * oy) / dy], [2000, -3000], 80);

  await page.keyboard.down("KeyR");
  await page.mouse.click(...(await pointOn(page, 0.5, 0.5)));
  await expectIn(page, () => {
    const { x, ray } = window.scene.view.tapped.player1;
    return [ray.ox - x, ray.oy, ray.oz, ray.dx, ray.dy, ray.dz];
  }, [0, 2, 3, 0, -10000, 0]);
});

test("a view can fill its element with elements of its own, give the score, and hide the countdown", async (t) => {
  const source = `export const announcements = false;
    export const score = (scene) => "after " + scene.view.tapped.player1.x;
    export async function mount(element) {
      element.innerHTML = "<div><p style='margin: 50px'></p></div>";
      return element.querySelector("p");
    }
    export function draw(paragraph, scene) { paragraph.textContent = scene.phase + " " + Object.keys(scene.view.tapped); }`;
  const page = await play(t, probe(t, { meta: { countdown: 30 } }, { "view.js": source }), {
    script: () => new MutationObserver(() => (window.wasAnnounced ||= Boolean(document.querySelector(".announcement:not([hidden])"))))
      .observe(document, { subtree: true, attributes: true }),
  });
  await see(page, ".screen p", "playing");
  const [screen, paragraph] = [await page.locator(".screen").boundingBox(), await page.locator(".screen p").boundingBox()];
  await page.mouse.click(screen.x + screen.width / 2, paragraph.y + 5);
  await see(page, ".screen p", "player1");
  await page.keyboard.press("KeyW");
  await see(page, "#score", /^after (49\d|50\d)$/);
  assert.equal(await page.evaluate(() => window.wasAnnounced), false);
});

test("a view loads a module and an image from assets/, and a paused picture gets an image that comes late", async (t) => {
  const files = {
    "view.js": `import { SIZE } from "./assets/lib/size.js";
      const image = new Image();
      addEventListener("wanted", () => (image.src = "assets/green tile.svg"));
      export function draw(pen) { pen.fillRect(0, 0, 1000, 1000); pen.drawImage(image, 0, 0, SIZE, SIZE); }`,
    "assets/lib/size.js": "export const SIZE = 500;",
    "assets/green tile.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><rect width="4" height="4" fill="#0f0"/></svg>',
  };
  const page = await open(t, `${(await start(t, "dev", probe(t, {}, files))).url}#frame=3`);
  await seeColor(page, 0.4, 0.1, [0, 0, 0]);
  await page.evaluate(() => dispatchEvent(new Event("wanted")));
  await seeColor(page, 0.4, 0.1, [0, 255, 0]);
  await seeColor(page, 0.6, 0.1, [0, 0, 0]);
});

test("a mistake in a view is shown with its line, and the match goes on", async (t) => {
  const page = await play(t, probe(t, {}, { "view.js": view().replace("window.onDraw?.(scene);", "scene.view.absent.x++;") }), { mayFail: true });
  await see(page, "#view-error", /TypeError: .*\n {2}--> view.js:9\n9 \| scene.view.absent.x\+\+;$/);
  await page.keyboard.press("KeyW");
  await see(page, "#headline", "You win");
});

test("each kind of mistake names its place, and a view that cannot be loaded gives way to the plain picture", async (t) => {
  const draw = "\nexport function draw() {}";
  const mistakes = [
    [`\nconst a = (;${draw}`, /SyntaxError: .*\n {2}--> view.js:2\n2 \| const a = \(;$/, true],
    [`\nimport "./assets/broken.js";${draw}`, /SyntaxError: .*\n {2}--> assets\/broken.js:3\n3 \| let let;$/, true],
    [`\nimport "./helper.js";${draw}`, /Only files in assets\/ are served/, true],
    [`\nimport { absent } from "./assets/fails.js";${draw}`, /absent.*\n {2}--> view.js:2\n/, true],
    ["export function paint() {}", /needs `export function draw/, true],
    [`\nexport async function mount() { throw new Error("no room"); }${draw}`, /no room\n {2}--> view.js:2\n/, true],
    [`import { fail } from "./assets/fails.js";\nexport const effect = fail;${draw}`, /on purpose\n {2}--> assets\/fails.js:1\n/, false],
    [`\n\nsetTimeout(() => null.x);${draw}`, /TypeError: .*\n {2}--> view.js:3\n/, false],
    ["export const camera = () => ({ position: { y: 1 } });\nexport function draw(pen, scene) { scene.project({}); }", /camera\(\) must return/, false],
  ];
  const game = probe(t, {}, { "assets/broken.js": "\n\nlet let;", "assets/fails.js": 'export function fail() { throw new Error("on purpose"); }', "helper.js": "" });
  const page = await open(t, (await start(t, "dev", game)).url, { mayFail: true });
  for (const [source, message, isPlain] of mistakes) {
    save(game, { "view.js": source });
    await see(page, "#view-error pre", message);
    await expectIn(page, () => document.getElementById("frame").value !== "" && document.querySelectorAll(".board").length, Number(isPlain));
  }
  save(game, { "view.js": view() });
  await seeColor(page, 0.1, 0.05, [0, 0, 255]);
  await gone(page, "#view-error");
});

test("the view of rulec new and the samples in docs/views.md draw its game", async (t) => {
  const [whole, camera, webGl] = Array.from(readFileSync("docs/views.md", "utf8").matchAll(/```js\n(.*?)```/gs), ([, sample]) => sample);
  const folder = join(scratchFolder(t), "duel");
  rulec("new", folder);
  const game = join(folder, "game.js");
  const page = await open(t, `${(await start(t, "dev", game, "--p1", "cpu:0", "--p2", "human")).url}#frame=59`);
  // The screen is 1000 by 1600, and the runner of player2, whose screen this is, stands 4 m from the middle.
  const below = (span) => 0.5 + (4000 / span) * (1000 / 1600);
  await page.setViewportSize({ width: 1000, height: 480 });
  await seeColor(page, 0.5, below(9800), [0xff, 0x95, 0x58]);
  save(game, { "view.js": whole });
  await seeColor(page, 0.5, 1 - below(12000), [135, 206, 235]);
  assert.equal(await page.title(), "Coin chase");
  save(game, { "view.js": whole + camera });
  await seeColor(page, 0.5, below(9000), [135, 206, 235]);

  // A WebGL picture can be read only until it has been shown.
  const reading = "const pixel = new Uint8Array(4); gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel); window.pixel = [...pixel];";
  save(game, { "view.js": webGl.replace(/}\s*$/, `${reading}}`) });
  await eventually(async () => assertNear(await page.evaluate(() => window.pixel), [0, 0, 128, 255], 1));
  assert.deepEqual(await page.locator(".screen canvas").boundingBox(), await page.locator(".screen").boundingBox());
});

test("a view is told when time goes back, and only then", async (t) => {
  const counting = "export function reset() { window.resets += 1; }\nexport function draw(pen, scene) { window.resets ??= 0; window.drawn = scene.frame; }";
  const page = await open(t, `${(await start(t, "dev", gameOf(t, { "game.js": readFileSync(PARLOUR), "view.js": counting }))).url}#frame=9`);
  await expectIn(page, () => [window.drawn, window.resets], [10, 0]);
  await page.keyboard.press("ArrowRight");
  await expectIn(page, () => [window.drawn, window.resets], [11, 0]);
  await page.keyboard.press("ArrowLeft");
  await expectIn(page, () => [window.drawn, window.resets], [10, 1]);
});
