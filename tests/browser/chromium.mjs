// Opens pages in Chromium, and does in them what many tests do.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

import { PATIENCE_MS, TARGET, eventually, findProgram } from "./harness.mjs";

const SCREENSHOTS = join(TARGET, "screenshots");

/** It is small, because every pixel is drawn by the processor. */
export const WINDOW = { viewport: { width: 640, height: 480 } };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 780, height: 340 } };

// Playwright's own flags turn off background networking, updates and sync. No name is looked up either.
const args = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
const browser = await chromium.launch({ executablePath: findProgram("chromium"), args });
after(() => browser.close());

/** A page in a browser profile of its own. A dialog fails the test, and so does an error, unless `mayFail` is set. */
export async function open(t, url, { mayFail = false, script, ...device } = {}) {
  const context = await browser.newContext({ ...WINDOW, ...device });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  context.on("weberror", (error) => mayFail || faults.push(error.error()));
  context.on("dialog", (dialog) => faults.push(dialog.message()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await context.addInitScript(makeNetworkBreakable);
  if (script) await context.addInitScript(script);
  return openTab(context, url);
}

export async function openTab(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** Runs in the page. While it is offline, every new socket fails at once. */
function makeNetworkBreakable() {
  let [isOffline, latest] = [false, null];
  window.network = {
    failures: 0,
    set(wanted) {
      isOffline = !wanted;
      if (isOffline) latest.close();
    },
  };
  window.WebSocket = new Proxy(WebSocket, {
    construct(Real, [address]) {
      if (!isOffline) return (latest = new Real(address));
      const dead = { close() {} };
      window.network.failures++;
      queueMicrotask(() => dead.onclose?.({ code: 1006, reason: "" }));
      return dead;
    },
  });
}

export async function goOffline(page) {
  await page.evaluate(() => window.network.set(false));
  await see(page, "#notice", "Rejoining");
}

export async function goOnline(page) {
  await page.evaluate(() => window.network.set(true));
  await gone(page, "#notice");
}

/** Waits until an element with this text is visible. */
export function see(page, selector, text) {
  return eventually(async () => {
    const texts = await page.locator(selector).filter({ visible: true }).allTextContents();
    const matches = (found) => (text instanceof RegExp ? text.test(found) : found.includes(text ?? ""));
    assert(texts.some(matches), `${selector} shows ${JSON.stringify(texts)}, and not ${text ?? "anything"}`);
  });
}

export function gone(page, selector) {
  return eventually(async () => assert(await page.isHidden(selector), `${selector} is still visible`));
}

/** Starts a match against the first CPU. */
export async function playCpu(page, side = "player1") {
  await page.selectOption("#side", side);
  await page.click("#opponents button");
  await see(page, "#clock", "Round");
}

export async function choose(page, button) {
  await page.click("#menu summary");
  await page.click(button);
}

/** Goes to the lobby, also if that loses a match. */
export async function leave(page) {
  await choose(page, "#leave");
  await page.evaluate(() => document.querySelector("#question:not([hidden]) #forfeit")?.click());
  await see(page, "#lobby");
}

/** The place in the window that is so far across and down the screen's box. */
export async function pointOn(page, across, down, screen = 0) {
  const { x, y, width, height } = await page.locator(".screen").nth(screen).boundingBox();
  return [x + width * across, y + height * down];
}

/** Waits until the first screen's canvas has this color, as `[red, green, blue]`, so far across and down. */
export function seeColor(page, across, down, color) {
  const read = (canvas, [across, down]) => [...canvas.getContext("2d").getImageData(canvas.width * across, canvas.height * down, 1, 1).data];
  return eventually(async () => assert.deepEqual(await page.locator(".screen canvas").first().evaluate(read, [across, down]), [...color, 255]));
}

/** Opens the panel's tree along a path, and gives the node at its end. */
export async function nodeAt(page, ...path) {
  let node = page.locator("#tree");
  for (const [depth, key] of path.entries()) {
    node = node.locator(`${depth === 0 ? ">" : "> details >"} div > [data-key="${key}"]`);
    if (depth < path.length - 1) await node.locator("> details").evaluate((details) => (details.open = true));
  }
  return node;
}

/** The plain value that the tree shows at the end of a path. */
export async function valueAt(page, ...path) {
  return JSON.parse(await (await nodeAt(page, ...path)).locator("> .leaf > :last-child").textContent());
}

export function seeValue(page, path, expected) {
  return eventually(async () => assert.equal(await valueAt(page, ...path), expected));
}

/** Also checks that nothing sticks out sideways. */
export async function screenshot(page, name) {
  mkdirSync(SCREENSHOTS, { recursive: true });
  await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, page.viewportSize().width, `${name} is wider than its window`);
}
