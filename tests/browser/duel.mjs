// Two pages that play each other through bad connections.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

import { open, see } from "./chromium.mjs";
import { eventually, expectIn } from "./harness.mjs";
import { slowProxy } from "./proxy.mjs";

/** For each example, keys that keep a match going, over and over. */
export const KEYS = {
  shooter: ["KeyW", "ArrowRight", "KeyD", "ArrowDown", "KeyS", "Space", "KeyA", "ArrowLeft"],
  "air-hockey": ["ArrowUp", "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown", "ArrowRight", "ArrowUp", "ArrowLeft", "ArrowDown"],
  climbing: ["ArrowDown", "Space", "Enter", "ArrowRight", "ArrowDown", "Space", "Enter", "ArrowRight", "KeyX"],
};

/** Runs in the page. It keeps every message in `window.received` and `window.sent`, and lets `window.tamper` change those that come. */
function listenToSockets() {
  [window.received, window.sent] = [[], []];
  const { send } = WebSocket.prototype;
  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  WebSocket.prototype.send = function (text) {
    window.sent.push(JSON.parse(text));
    send.call(this, text);
  };
  const hearing = (handler) => ({ data }) => {
    const message = JSON.parse(data);
    window.tamper?.(message);
    window.received.push(message);
    handler({ data: JSON.stringify(message) });
  };
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(handler) {
      set.call(this, handler && hearing(handler));
    },
  });
}

/** Gives both pages once their match has begun, each with the `bytes` of its proxy. */
export async function beginDuel(t, server, options = {}) {
  const pages = [];
  for (let place = 0; place < 2; place++) {
    const { url, bytes } = await slowProxy(t, server);
    pages.push(Object.assign(await open(t, url, { script: listenToSockets, ...options }), { bytes }));
  }
  await pages[0].click("#create");
  await see(pages[0], "#headline", "Waiting");
  await pages[1].fill("#code", pages[0].url());
  await pages[1].click("#join");
  for (const page of pages) await see(page, "#clock", "Round");
  return pages;
}

export function untilPredicting(page, times = 1) {
  return eventually(async () => assert.equal(await page.evaluate(() => window.sent.filter(({ type }) => type === "predicting").length), times));
}

/** Presses the keys in turn until the match ends. */
export async function playOut(page, keys, holdMs) {
  for (let turn = 0; !(await page.evaluate(() => window.received.some(({ type }) => type === "end"))); turn++) {
    // Enter would ask for a rematch if the match had been over for a while, which the test above rules out.
    await page.keyboard.press(keys[turn % keys.length], { delay: holdMs });
    await setTimeout(holdMs / 4);
  }
}

/** Checks that both pages show the result in the server's log, and that their own matches have its checksum. */
export async function assertServersEnding(server, pages) {
  const ended = await eventually(() => JSON.parse(server.log().split("\n").find((line) => line.includes("match_ended"))));
  assert.match(ended.checksum, /^[0-9a-f]{16}$/);
  for (const [place, page] of pages.entries()) {
    const headline = ended.winner ? (ended.winner === `player${place + 1}` ? "You win" : "You lose") : { draw: "Draw", timeout: "No result" }[ended.outcome];
    await see(page, "#headline", headline);
    await expectIn(page, () => document.querySelector("#notes").textContent.match(/here: +(\w+)/)?.[1], ended.checksum);
  }
  return ended;
}
