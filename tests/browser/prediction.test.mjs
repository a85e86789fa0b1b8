// `serve --predict` in two pages, through 150 ms of round trip with jitter.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { goOffline, goOnline, open, screenshot, see } from "./chromium.mjs";
import { KEYS, assertServersEnding, beginDuel, playOut, untilPredicting } from "./duel.mjs";
import { eventually, expectIn, serve } from "./harness.mjs";
import { probe } from "./probe.mjs";

const EFFECTS = { KeyA: [{ name: "bang" }] };
const scores = () => Object.values(window.scene.view.score);
const bangs = () => window.heard.filter(({ name }) => name === "bang").length;

async function beginProbe(t, ...flags) {
  const server = await serve(t, probe(t, { effects: EFFECTS }), "--predict", ...flags);
  const pages = await beginDuel(t, server);
  for (const page of pages) await untilPredicting(page);
  return { server, pages };
}

for (const [name, keys] of Object.entries(KEYS)) {
  test(`two pages play ${name}, and end with the server's result and checksum`, async (t) => {
    const server = await serve(t, `examples/${name}/game.js`, "--predict", "--max-frames", "330");
    const pages = await beginDuel(t, server);
    await Promise.all(pages.map((page, place) => playOut(page, keys, 60 + 30 * place)));
    await assertServersEnding(server, pages);
    assert.doesNotMatch(server.log(), /diverged|connection_closed/);
    const moves = await pages[0].evaluate(() => window.received.flatMap(({ entries = [] }) => entries).filter(({ moves }) => moves));
    assert(moves.length > 0);
    const sent = JSON.stringify(await pages[0].evaluate(() => window.sent));
    assert.equal(sent.includes("Arrow"), name !== "climbing", "with `controls`, no key leaves the device");
    await screenshot(pages[1], `predicted-${name}`);
  });
}

test("a move shows before the server has fixed it, effects come once, and a rematch is predicted too", async (t) => {
  const { server, pages } = await beginProbe(t);
  await pages[0].evaluate(() => {
    const isFixed = () => JSON.stringify(window.received).includes("KeyA");
    window.onDraw = ({ view }) => view.score.player1 === 1 && (window.wasFixed ??= isFixed());
  });
  await pages[0].keyboard.press("KeyA");
  await expectIn(pages[0], () => window.wasFixed, false);
  for (let count = 0; count < 3; count++) await pages[1].keyboard.press("KeyA", { delay: 300 });
  for (const page of pages) await expectIn(page, scores, [1, 3]);
  await pages[1].keyboard.press("KeyW");
  assert.equal((await assertServersEnding(server, pages)).winner, "player2");
  for (const page of pages) await expectIn(page, bangs, 4);

  await pages[0].click("#again");
  await see(pages[1], "#detail", "wants to play again");
  await pages[1].click("#again");
  for (const page of pages) await untilPredicting(page, 2);
  await pages[0].keyboard.press("KeyF");
  for (const page of pages) await see(page, "#headline", "Error on line");
});

test("a page that was frozen, offline or reloaded catches up, and a spectator watches", async (t) => {
  const { server, pages } = await beginProbe(t);
  const [first, second] = pages;
  await second.keyboard.press("KeyA");
  // As for a tab in the background, no timer and no message gets through meanwhile.
  await first.evaluate(() => {
    for (const end = performance.now() + 2000; performance.now() < end; );
  });
  await first.keyboard.press("KeyA");
  for (const page of pages) await expectIn(page, scores, [1, 1]);

  await goOffline(first);
  await see(second, "#player1", "disconnected");
  await second.keyboard.press("KeyA");
  await goOnline(first);
  await untilPredicting(first, 2);
  await second.reload();
  await untilPredicting(second);
  await second.keyboard.press("KeyA");
  const spectator = await open(t, `${server.url}/${new URL(first.url()).hash}`);
  await spectator.click("#accept-watching");
  for (const page of [...pages, spectator]) await expectIn(page, scores, [1, 3]);
  await first.keyboard.press("KeyW");
  await assertServersEnding(server, pages);
  await see(spectator, "#headline", "player1 wins");
  assert.doesNotMatch(server.log(), /diverged/);
});

test("a page whose match differs reports it and starts over, and the second time makes do with scenes", async (t) => {
  const { server, pages } = await beginProbe(t);
  const [first, second] = pages;
  const loseOneMove = async (count) => {
    await first.evaluate(() => {
      window.tamper = (message) => message.type === "fixed" && message.entries && delete message.entries && delete window.tamper;
    });
    await setTimeout(300);
    await second.keyboard.down(`Digit${count}`);
    await eventually(() => assert.equal(server.log().match(/client_diverged/g)?.length, count));
    await expectIn(first, scores, [0, count]);
  };
  await loseOneMove(1);
  await untilPredicting(first, 2);
  await loseOneMove(2);
  await expectIn(first, () => window.sent.filter(({ type }) => type === "join").map(({ protocol }) => protocol), [2, 2, 1]);
  await first.keyboard.press("KeyW");
  await see(first, "#headline", "You win");
  await see(second, "#headline", "You lose");
});
