// The page in a browser that prefers Japanese.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, open, screenshot, see } from "./chromium.mjs";
import { expectIn, serve } from "./harness.mjs";
import { probe } from "./probe.mjs";

/** Runs in the page. It gives every text and label that has no Japanese in it, also those that are hidden. */
function untranslated() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [...document.querySelectorAll("*")].flatMap((element) => ["title", "placeholder", "aria-label"].map((name) => element.getAttribute(name) ?? ""));
  while (walker.nextNode()) texts.push(walker.currentNode.nodeValue.trim());
  return [...new Set(texts.filter((text) => /[a-z]{2}/.test(text) && !/[\u3040-\u9fff]/.test(text)))].sort();
}

test("the lobby, an error and a refusal are in Japanese, and a game's own words are not", async (t) => {
  const server = await serve(t, probe(t, { meta: { opponents: [{ name: "Leave" }] } }));
  const page = await open(t, server.url, { ...PHONE, locale: "ja-JP" });
  await see(page, "#cpus h2", "CPU対戦");
  await expectIn(page, untranslated, ["Enter", "Leave", "Probe", "Tap it.", "console.log", "player1", "player2", "setup"]);
  assert.equal(await page.getAttribute("html", "lang"), "ja");
  await screenshot(page, "japanese-lobby");

  await page.fill("#code", "ABSENT");
  await page.click("#join");
  await see(page, "#notice", "その部屋はありません。もう終わったのかもしれません。");

  await page.click("#opponents button");
  await see(page, "#clock", "ラウンド 1");
  await page.keyboard.press("KeyF");
  await see(page, "#headline", "行目で止まりました");
  await see(page, "#detail", "* 値が無い(そのプロパティがありません) は数になりません");
  await screenshot(page, "japanese-error");
});
