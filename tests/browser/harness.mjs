// Starts games' programs and Chromium for the browser tests, and stops them afterwards.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";

import { chromium } from "playwright-core";

const TARGET = process.env.CARGO_TARGET_DIR ?? "target";
const PROGRAM = join(TARGET, "debug/examples/browser-games");
const SCREENSHOTS = join(TARGET, "screenshots");

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

export function findProgram(name) {
  const folders = [...process.env.PATH.split(delimiter), "/usr/sbin"];
  const found = folders.map((folder) => join(folder, name)).find(existsSync);
  assert(found, `${name} is not installed`);
  return found;
}

const browser = await chromium.launch({ executablePath: findProgram("chromium") });
after(() => browser.close());

export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "rulec-browser-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Gives the process and its page's address. */
export async function start(t, game, ...words) {
  assert(existsSync(PROGRAM), "build the games first: cargo build --example browser-games");
  const child = spawn(PROGRAM, [game, ...words, "--listen", "127.0.0.1:0"], { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(child, "exit");
  t.after(() => child.kill("SIGKILL"));
  for await (const line of createInterface(child.stdout)) {
    if (line.startsWith("Listening on ")) return { child, exited, url: line.split(" ").at(-1) };
  }
  assert.fail(`${game} ${words} did not start`);
}

/** A page in a browser profile of its own. A script error or a dialog in it fails the test. */
export async function open(t, url, device = DESKTOP, prepare = async () => {}) {
  const context = await browser.newContext(device);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await prepare(page);
  await page.goto(url);
  return page;
}

export function see(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor();
}

/** Also checks that nothing sticks out sideways. */
export async function screenshot(page, name) {
  mkdirSync(SCREENSHOTS, { recursive: true });
  await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), fullPage: true });
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, page.viewportSize().width, `${name} is wider than its window`);
}
