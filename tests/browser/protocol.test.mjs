// The client in docs/protocol.md, as it is printed there.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { open } from "./chromium.mjs";
import { copyOfExample, serve } from "./harness.mjs";

test("the manual's client follows a match to its end", async (t) => {
  const { url } = await serve(t, copyOfExample(t, "shooter"), "--max-frames", "100");
  const [, sample] = readFileSync("docs/protocol.md", "utf8").match(/```js\n(.*?)```/s);
  const page = await open(t, url);
  const printed = page.waitForEvent("console", (message) => message.text().startsWith("timeout"));
  await page.evaluate(sample.replace("127.0.0.1:8080", new URL(url).host));
  const view = await (await printed).args()[1].jsonValue();
  assert.deepEqual(view.ships[0].aim, { x: 0, z: -1000 });
});
