// Every example has a view, which draws a match between CPUs for each audience without a mistake.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { open } from "./chromium.mjs";
import { eventually, expectIn, start } from "./harness.mjs";

/** A background and one shape with its edges may already have two colors. */
const FEWEST_COLORS = 3;

/** Runs in the page. It wipes the picture, so that what is found there afterwards was drawn for this audience. */
function changeAudience(value) {
  const [canvas, choice] = [document.querySelector(".screen canvas"), document.getElementById("audience")];
  canvas.width += 0;
  choice.value = value;
  choice.dispatchEvent(new Event("change"));
}

/** Runs in the page. A canvas of any kind can be copied to one that can be read. */
function look() {
  const pen = new OffscreenCanvas(64, 64).getContext("2d", { willReadFrequently: true });
  pen.drawImage(document.querySelector(".screen canvas"), 0, 0, 64, 64);
  const colors = new Set(new Uint32Array(pen.getImageData(0, 0, 64, 64).data.buffer)).size;
  return { colors, mistake: document.querySelector("#view-error pre").textContent };
}

for (const name of readdirSync("examples").filter((name) => existsSync(`examples/${name}/game.js`))) {
  test(`the view of ${name} draws`, async (t) => {
    assert(existsSync(`examples/${name}/view.js`), `examples/${name} has no view.js`);
    const { url } = await start(t, "dev", `examples/${name}/game.js`, "--p1", "cpu:0", "--p2", "cpu:0", "--max-frames", "4000", "--at-end");
    const page = await open(t, url, { viewport: { width: 400, height: 560 } });
    const last = Number(await eventually(() => page.url().match(/#frame=(\d+)/)[1]));
    const { meta } = await (await fetch(`${url}/game`)).json();
    for (const frame of [last, 0, Math.min(meta.countdown + 100, last - 1)]) {
      await page.evaluate((frame) => (location.hash = `frame=${frame}`), frame);
      await expectIn(page, () => document.getElementById("frame").value, String(frame));
      for (const audience of ["player2", "", "player1"]) {
        await page.evaluate(changeAudience, audience);
        const place = `frame ${frame}, as ${audience || "a spectator"}`;
        const mistake = await eventually(async () => {
          const { colors, mistake } = await page.evaluate(look);
          assert(mistake || colors >= FEWEST_COLORS, `${place} is blank`);
          return mistake;
        });
        assert.equal(mistake, "", `${place}: ${mistake}`);
      }
    }
  });
}
