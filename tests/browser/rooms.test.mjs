// Rooms as people meet them: rematches, reloads, closed tabs, lost connections, leaving, and a server that starts again.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, choose, goOffline, goOnline, gone, open, openTab, playCpu, screenshot, see } from "./chromium.mjs";
import { eventually, expectIn, gameOf, serve } from "./harness.mjs";
import { probe, rules } from "./probe.mjs";

const isNewMatch = () => window.scene.phase === "playing" && window.scene.view.score.player1 === 0;

async function createRoom(t, url, device) {
  const host = await open(t, url, device);
  await host.fill("#name", "Ann");
  await host.click("#create");
  await see(host, "#detail", "Share this link");
  return host;
}

/** Ann and a guest, in a match. */
async function startMatch(t) {
  const server = await serve(t, probe(t));
  const host = await createRoom(t, server.url);
  const guest = await open(t, host.url());
  await guest.click("#accept");
  for (const page of [host, guest]) await see(page, "#clock", "Round 1");
  return { host, guest, link: host.url() };
}

test("a full room offers to watch; the result survives a reload and an absence; and all three stay for a rematch", async (t) => {
  const { host, guest, link } = await startMatch(t);
  const spectator = await open(t, link);
  await spectator.click("#accept");
  await see(spectator, "#notice", "taken");
  assert(await spectator.isHidden("#accept"));
  await spectator.click("#accept-watching");
  await expectIn(spectator, () => window.scene.seat, null);

  await goOffline(spectator);
  await host.keyboard.press("KeyW");
  await see(host, "#headline", "You win");
  await goOnline(spectator);
  await see(spectator, "#banner", /Ann wins\s+1 – 0/);
  assert(await spectator.isHidden("#again"));
  await guest.reload();
  await see(guest, "#banner", /You lose\s+1 – 0/);
  for (const page of [host, guest, spectator]) await expectIn(page, () => window.scene.phase, "over");

  // Just after the end, Enter is still taken to be meant for the game.
  await eventually(async () => {
    await host.keyboard.press("Enter");
    assert.match(await host.textContent("#detail"), /Waiting for player2 to play again/);
  });
  await see(guest, "#detail", "Ann wants to play again");
  await guest.click("#again");
  for (const page of [host, guest, spectator]) {
    await expectIn(page, isNewMatch);
    await gone(page, "#banner");
  }
  await guest.keyboard.press("KeyW");
  await see(spectator, "#banner", /player2 wins\s+0 – 1/);
  assert.deepEqual([host.url(), guest.url()], [link, link]);
});

test("a rematch with a CPU lists only its own effects", async (t) => {
  const page = await open(t, (await serve(t, probe(t))).url);
  await playCpu(page);
  await choose(page, "#inspect");
  await page.keyboard.press("KeyW");
  await expectIn(page, () => window.scene.phase, "over");
  await page.click("#again");
  await expectIn(page, isNewMatch);
  await page.keyboard.press("KeyW");
  await see(page, "#headline", "You win");
  // The panel is drawn with the next picture.
  await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.equal(await page.locator("#effects li", { hasText: "start" }).count(), 1);
});

test("a second tab gets the other seat, and a closed tab's seat is taken back, also after a copy of the tab had it", async (t) => {
  const host = await createRoom(t, (await serve(t, probe(t))).url);
  const [profile, link] = [host.context(), host.url()];
  // A tab is given only so long to say that it holds a seat. Here that time never runs out, however slow the machine is.
  const guest = await profile.newPage();
  await guest.addInitScript(() => (window.setTimeout = () => 0));
  await guest.goto(link);
  await guest.click("#accept");
  await see(guest, "#player2", "you");
  await see(host, "#player1", "you");

  // The browser gives a window that a page opens a copy of that page's session, as it does to a duplicated tab.
  const [copy] = await Promise.all([guest.waitForEvent("popup"), guest.evaluate(() => void window.open(location.href))]);
  await see(copy, "#player2", "you");
  await see(guest, "#lobby");
  await Promise.all([host.close(), guest.close()]);
  await see(copy, "#player1", "disconnected");
  await copy.close();

  const first = await openTab(profile, link);
  await see(first, ".seat", "you");
  const remembered = () => JSON.parse(localStorage.getItem("rulec / visits")).length;
  await expectIn(first, remembered, 2);
  await first.keyboard.press("KeyW");
  await see(first, "#headline", "You win");
});

test("a waiting room outlasts its host's visit to another app", async (t) => {
  const server = await serve(t, probe(t));
  const host = await createRoom(t, server.url, PHONE);
  await screenshot(host, "waiting-phone");
  await host.evaluate(() => {
    const { setTimeout } = window;
    window.setTimeout = (work) => setTimeout(work, 0);
    window.restoreTime = () => (window.setTimeout = setTimeout);
    Object.defineProperty(document, "hidden", { value: true });
  });
  await goOffline(host);
  // A page that is in front gives up after 60 tries.
  await expectIn(host, () => window.network.failures > 100);
  await host.evaluate(() => void window.restoreTime());
  await eventually(() => assert.match(server.log(), /player_dropped/));
  const guest = await open(t, host.url());
  await guest.click("#accept");
  await see(guest, "#detail", "Ann is away");
  await goOnline(host);
  for (const page of [host, guest]) await see(page, "#clock", "Round 1");
});

test("a reload keeps the name, the looks and the place in the queue", async (t) => {
  const looks = [{ id: "hat", name: "Hat", owner: "each", options: [{ id: "red", name: "Red" }, { id: "blue", name: "Blue" }] }];
  const { url } = await serve(t, probe(t, { meta: { looks } }));
  const first = await open(t, url);
  await first.fill("#name", "Ann");
  await first.getByLabel("Hat").selectOption("blue");
  await first.reload();
  await first.click("#next");
  await see(first, "#detail", "whoever comes next");
  await first.reload();
  await see(first, "#detail", "whoever comes next");
  const second = await open(t, url);
  await second.click("#next");
  await expectIn(second, () => [window.scene.players.player1.name, window.scene.looks.player1], ["Ann", { hat: "blue" }]);
  await see(first, "#clock", "Round 1");
});

test("Leave and Back ask first, and lead to the lobby; the other is told, and can wait for someone new", async (t) => {
  const { host, guest, link } = await startMatch(t);
  await choose(guest, "#leave");
  await see(guest, "#question");
  await guest.click("#stay");
  await guest.keyboard.press("KeyA");
  await expectIn(host, () => window.scene.view.score.player2, 1);

  await guest.evaluate(() => history.back());
  await see(guest, "#question");
  assert.equal(guest.url(), link);
  // The question can be answered without a mouse.
  await guest.keyboard.press("Tab");
  await guest.keyboard.press("Enter");
  await see(guest, "#lobby");
  await see(host, "#banner", /You win.*By forfeit\nplayer2 has left/s);
  await see(host, "#player2", "has left");

  await host.click("#again");
  await see(host, "#detail", link);
  await host.evaluate(() => history.back());
  await see(host, "#lobby");
  await guest.fill("#code", "nowhere");
  await guest.click("#join");
  await see(guest, "#notice", "no such room");
});

test("the page takes up another game when the server starts again with one", async (t) => {
  let server = await serve(t, probe(t));
  async function restart(name, opponents) {
    server.child.kill("SIGINT");
    await server.exited;
    server = await serve(t, gameOf(t, { "game.js": rules({ meta: { opponents } }) }, name), "--listen", server.address);
  }
  const page = await open(t, server.url);
  await playCpu(page);
  await restart("second", [{ name: "One" }, { name: "Two" }]);
  await see(page, "#detail", "shutting down");
  await eventually(async () => {
    await page.evaluate(() => document.querySelector("#again:not([hidden])")?.click());
    assert.equal(await page.title(), "second");
  });
  await see(page, "#player1", "you");
  await page.keyboard.press("KeyW");
  await see(page, "#headline", "You win");
  await page.click("#to-lobby");

  await restart("third", [{ name: "Only" }]);
  await page.getByText("Two").click();
  await see(page, "#opponents", "Only");
});
