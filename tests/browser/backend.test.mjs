// The page as a backend's users meet it: opened with a ticket, at a lower rate, and across a restart of the server.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { gone, open, screenshot, see } from "./chromium.mjs";
import { eventually, expectIn, scratchFolder, serve } from "./harness.mjs";
import { probe } from "./probe.mjs";

const KEY = "a-key-of-the-tests-0123456789";

test("a ticket opens the page in its seat, and the match goes on after the server is killed", async (t) => {
  const [game, folder] = [probe(t), scratchFolder(t)];
  writeFileSync(join(folder, "key"), KEY);
  const flags = ["--api-key-file", join(folder, "key"), "--tickets-only", "--state", folder, "--page-rate", "10"];
  const server = await serve(t, game, ...flags);
  const order = { method: "POST", headers: { authorization: `Bearer ${KEY}` }, body: JSON.stringify({ names: ["Aki", "Ben"] }) };
  const { room, tickets } = await (await fetch(`${server.url}/api/rooms`, order)).json();

  const first = await open(t, server.url);
  await see(first, "#private", "invited");
  await gone(first, "#create");
  await screenshot(first, "private-lobby");
  await first.goto(`${server.url}/#${room}.${tickets[0]}`);
  await see(first, "#detail", "Your opponent has yet to come");
  assert.equal(first.url(), `${server.url}/#${room}`);
  const second = await open(t, `${server.url}/#${room}.${tickets[0]}`);
  await see(second, "#notice", "has been used");
  await second.goto(`${server.url}/#${room}.${tickets[1]}`);
  await see(second, "#player1", "Aki");

  // Nothing changes in this match, so the server sends one frame a second and the page makes up the others.
  await eventually(async () => assert.equal(await second.evaluate(() => window.scene.frame % 30), 15));
  server.child.kill("SIGKILL");
  await server.exited;
  await see(first, "#notice", "Rejoining");
  await serve(t, game, ...flags, "--listen", server.address);
  for (const page of [first, second]) await gone(page, "#notice");
  await expectIn(second, () => window.scene.players.player1.connected && window.scene.players.player2.connected);
  const frame = await second.evaluate(() => window.scene.frame);
  await eventually(async () => assert((await second.evaluate(() => window.scene.frame)) > frame));
  await second.keyboard.press("KeyW");
  await see(first, "#headline", "You lose");
  assert(await first.isHidden("#again"));
});
