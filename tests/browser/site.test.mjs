// `rulec build --web`: the static site, and its module alone.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { homedir } from "node:os";
import { dirname, extname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { PHONE, leave, open, playCpu, screenshot, see } from "./chromium.mjs";
import { RULEC, expectIn, gameOf, rulec, scratchFolder, start } from "./harness.mjs";
import { probe, rules } from "./probe.mjs";

const PREFIX = "/people/tarō/my game/";
const OPPONENTS = { opponents: [{ name: "Idle", rating: 1000 }, { name: "<b>Slow</b>" }] };

function build(t, game, ...flags) {
  const site = join(scratchFolder(t), "site");
  rulec("build", game, "--web", site, ...flags);
  return site;
}

/** A file host that knows only the kinds of file that a browser insists on. Gives the site's address. */
async function host(t, site) {
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://host").pathname);
    const file = join(site, path.slice(PREFIX.length) || "index.html");
    if (!path.startsWith(PREFIX) || !existsSync(file)) return response.writeHead(404).end();
    const kind = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" }[extname(file)];
    response.writeHead(200, { "content-type": kind ?? "application/octet-stream" }).end(readFileSync(file));
  });
  t.after(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}${PREFIX}`;
}

const load = async (site) => (await import(pathToFileURL(join(site, "match.js")))).loadGame();

test("under a sub-path, one plays every CPU, and the page keeps a rating against them", async (t) => {
  const page = await open(t, await host(t, build(t, probe(t, { meta: OPPONENTS }))));
  await see(page, "#rating", "Your rating: 1000");
  assert(await page.isHidden("#create"));
  await playCpu(page, "player2");
  await page.keyboard.press("KeyW");
  await see(page, "#headline", "You win");
  await see(page, "#detail", "1000 → 1016");
  await page.click("#again");
  await expectIn(page, () => window.scene.phase, "playing");
  await page.keyboard.press("KeyF");
  await see(page, "#headline", "Error on line");
  await page.click("#to-lobby");

  await page.click("#opponents button >> nth=1");
  await see(page, "#player1", "<b>Slow</b>");
  await leave(page);
  await page.reload();
  await see(page, "#rating", "Your rating: 1011");
  assert.deepEqual(await page.locator("#opponents .rating").allTextContents(), ["984 · won 1", "1305 · lost 1"]);

  await playCpu(page, "none");
  await leave(page);
  await see(page, "#rating", "Your rating: 1011");
});

test("the page goes on drawing while a bot thinks", async (t) => {
  const thinking = "const list = range(g.tick, g.tick + 400000).slice(1);\nif (g.tick === 3) for (const i of range(0, 300000)) list.indexOf(-i);";
  const game = probe(t, {}, { "game.js": rules().replace("function bot(g, owner) {", `$&\n${thinking}`) });
  const page = await open(t, await host(t, build(t, game)));
  await playCpu(page);
  await expectIn(page, () => window.scene.frame, 3);
  await page.keyboard.down("KeyA");
  await expectIn(page, () => [window.scene.frame, window.scene.keys], [3, ["KeyA"]]);
  await leave(page);
});

test("an example's site has its view and is small, and names no folder of its author", async (t) => {
  const site = build(t, "examples/climbing/game.js");
  const module = readFileSync(join(site, "game.wasm"));
  assert(gzipSync(module).length < 250_000);
  assert(!module.includes(`${homedir()}/.c`));
  const page = await open(t, await host(t, site), PHONE);
  await screenshot(page, "site-lobby");
  await playCpu(page);
  await see(page, "#clock", "0:03");
  await screenshot(page, "site-climbing");
  await see(await open(t, pathToFileURL(join(site, "index.html")).href), "#unstarted", "from a web server");
});

test("the module plays alone, in Node.js and in a browser, as the native program does", async (t) => {
  const path = "examples/climbing/game.js";
  const [site, replay] = [build(t, path), join(scratchFolder(t), "replay")];
  rulec("run", path, "--engine", "interpreter", "--seed", "7", "--max-frames", "400", "--record", replay);
  const native = JSON.parse(readFileSync(replay, "utf8").trim().split("\n").at(-1)).checksum;
  const game = await load(site);
  const match = game.start({ seed: 7n });
  match.playUntil(100);
  const snapshot = match.save();
  assert.equal(match.playUntil(Infinity).outcome, "win");
  match.restore(snapshot);
  while (match.read().frame < 400) match.step();
  assert.equal(match.checksum(), native);
  const seen = (seat) => match.read(seat).piles.cards.filter((card) => card !== null).length;
  assert(seen("player1") > seen(null));

  const page = await open(t, await host(t, site));
  const inBrowser = await page.evaluate(async () => {
    const match = (await (await import("./match.js")).loadGame()).start({ seed: 7 });
    match.playUntil(400);
    return match.checksum();
  });
  assert.equal(inBrowser, native);

  for (const [mistake, message] of [
    [() => game.start({ seed: -1 }), /a seed is an integer/],
    [() => game.start({ sead: 1 }), /no setting `sead`/],
    [() => game.start({ players: ["human", "cpu:99"] }), /99/],
    [() => game.start({ set: { HAND: 3 } }), /HAND/],
    [() => match.step({ player1: { keys: 3 } }), /lists of objects/],
    [() => snapshot.free() ?? match.restore(snapshot), /freed/],
  ]) {
    assert.throws(mistake, message);
  }
  assert.throws(() => match.step({ player1: { touches: [{ id: 1, x: 0.5, y: 0 }] } }), /0.5/);
  const stranger = (await load(site)).start();
  assert.throws(() => stranger.restore(match.save()), /not a snapshot of this game/);
  assert.equal(match.checksum(), native, "no mistake has harmed the match");
});

test("the manual's program runs", (t) => {
  const program = join(dirname(build(t, probe(t))), "play.mjs");
  writeFileSync(program, readFileSync("docs/web.md", "utf8").match(/```js\n([^]*?)```/)[1]);
  assert.match(spawnSync(process.execPath, [program], { encoding: "utf8" }).stdout, /clock: 101,[^]* [0-9a-f]{16}\n$/);
});

test("a constant can be set, and a server takes only the module of its own game", async (t) => {
  const game = probe(t);
  const site = build(t, game, "--parameter", "POINTS");
  const match = (await load(site)).start({ players: ["human", "cpu:0"], set: { POINTS: 5 } });
  match.step({ player1: { keys: [{ code: "KeyA", pressed: true }] } });
  assert.equal(match.read().state.score.player1, 5);
  const flags = ["--engine", "interpreter", "--predict", "--module", join(site, "game.wasm")];
  await start(t, "serve", game, ...flags, "--set", "POINTS=2");
  assert.throws(() => rulec("serve", game, ...flags), /same --parameter flags/);
});

test("a build replaces its own files and no others", (t) => {
  const game = probe(t, {}, { "assets/old.txt": "old" });
  const site = build(t, game);
  writeFileSync(join(site, "CNAME"), "mine");
  rmSync(join(dirname(game), "assets"), { recursive: true });
  rulec("build", game, "--web", site);
  assert.deepEqual(["assets/old.txt", "CNAME", "view.js"].map((name) => existsSync(join(site, name))), [false, true, true]);
  assert.throws(() => rulec("build", game, "--web", dirname(game)), /has a view.js that rulec did not write/);
  assert.throws(() => rulec("build", game, "--web", game), /it is not a folder/);
});

test("without Rust's target for WebAssembly, the message says what to install", (t) => {
  const game = gameOf(t, { "game.js": rules() });
  const rustc = join(dirname(game), "other-rustc");
  writeFileSync(rustc, "#!/bin/sh\necho /nowhere/lib\n", { mode: 0o755 });
  const env = { ...process.env, RUSTC: rustc, RULEC_CACHE_DIR: scratchFolder(t) };
  const { status, stderr } = spawnSync(RULEC, ["build", game, "--web", scratchFolder(t)], { env, encoding: "utf8" });
  assert.equal(status, 2);
  assert.match(stderr, /rustup target add wasm32-unknown-unknown/);
});
