// Which sounds the page plays. Each is known by its length, as the AudioBufferSourceNode that plays it starts.

import assert from "node:assert/strict";
import { test } from "node:test";

import { open, playCpu, see } from "./chromium.mjs";
import { expectIn, gameOf, serve } from "./harness.mjs";
import { probe, rules } from "./probe.mjs";

/** A list for a sound of so many tenths of a second. */
const tone = (tenths) => `[,0,440,,,${tenths / 10}]`;

function wave(tenths) {
  const [rate, bytes] = [8000, 800 * tenths];
  const file = Buffer.alloc(44 + bytes, 128);
  file.write("RIFF....WAVEfmt ");
  for (const [at, value] of [[4, 36 + bytes], [16, 16], [20, 0x1_0001], [24, rate], [28, rate], [32, 0x8_0001], [40, bytes]]) file.writeUInt32LE(value, at);
  file.write("data", 36);
  return file;
}

/** Runs in the page. Its clock moves only when the test says so, and a voice ends only when it is stopped at once. */
function listen() {
  const { decodeAudioData } = BaseAudioContext.prototype;
  Object.assign(window, { clock: 0, played: [], rates: [], voices: new Set(), decoded: 0 });
  performance.now = () => window.clock;
  window.AudioContext = new Proxy(AudioContext, { construct: (Real) => (window.audio = new Real()) });
  BaseAudioContext.prototype.decodeAudioData = function (bytes) {
    return decodeAudioData.call(this, bytes).finally(() => window.decoded++);
  };
  AudioBufferSourceNode.prototype.start = function () {
    window.played.push(Math.round(this.buffer.duration * 10));
    window.rates.push(this.playbackRate.value);
    window.voices.add(this);
  };
  AudioBufferSourceNode.prototype.stop = function (when) {
    if (when === undefined && window.voices.delete(this)) queueMicrotask(() => this.onended());
  };
}

/** Gives a function that presses a key, some milliseconds after the last, and gives the sounds that its effects start. */
async function begin(t, game, side = "player1") {
  const page = await open(t, (await serve(t, game)).url, { script: listen });
  await playCpu(page, side);
  await expectIn(page, () => window.audio.state, "running");
  await page.click("#menu summary");
  await page.click("#inspect");
  let presses = 0;
  async function press(key, laterMs = 1000) {
    await page.evaluate((ms) => (window.clock += ms), laterMs);
    await page.keyboard.press(key);
    await see(page, '[data-key="score"]', `${side}: ${++presses}`);
    return page.evaluate(() => window.played.splice(0));
  }
  return { page, press };
}

test("lists and files play without a view, and a pair by whose effect it is", async (t) => {
  const sounds = { list: tone(1), file: "my sounds/a.wav", absent: "b.wav", shelf: "@pop", pair: { self: tone(3), other: tone(4) }, own: { self: tone(5) } };
  const owned = (owner) => ["pair", "own"].map((name) => ({ name, data: { owner } }));
  const effects = {
    KeyA: ["list", "file", "absent", "shelf", "unknown", "constructor"].map((name) => ({ name })),
    KeyB: owned("player2"),
    KeyC: owned("player1"),
    KeyD: [...owned(null), { name: "pair" }, { name: "pair", data: null }],
  };
  const game = gameOf(t, { "game.js": rules({ meta: { sounds }, effects }), "my sounds/a.wav": wave(2) });
  const { page, press } = await begin(t, game, "player2");
  await expectIn(page, () => window.decoded, 1);
  assert.deepEqual(await press("KeyA"), [1, 2]);
  assert.deepEqual(await press("KeyB"), [3, 5]);
  assert.deepEqual(await press("KeyC"), [4]);
  assert.deepEqual(await press("KeyD"), []);
  assert.deepEqual(await page.evaluate(() => window.rates), [1, 1, 1, 1, 1]);
});

test("a sound waits 60 ms for its next turn, eight play at once, and mute stops them and is remembered", async (t) => {
  const names = Array.from({ length: 10 }, (_, index) => `tone${index + 1}`);
  const sounds = { ...Object.fromEntries(names.map((name, index) => [name, tone(index + 1)])), loose: "[,.5]" };
  const effects = { KeyA: [{ name: "tone1" }, { name: "tone1" }], KeyB: names.map((name) => ({ name })), KeyC: [{ name: "loose" }] };
  const { page, press } = await begin(t, probe(t, { meta: { sounds }, effects }));
  const endVoices = () => page.evaluate(() => window.voices.forEach((voice) => voice.stop()));
  assert.deepEqual(await press("KeyA"), [1]);
  assert.deepEqual(await press("KeyA", 59), []);
  assert.deepEqual(await press("KeyA", 1), [1]);
  assert.deepEqual(await press("KeyB"), [1, 2, 3, 4, 5, 6]);
  await endVoices();
  assert.deepEqual(await press("KeyB"), [1, 2, 3, 4, 5, 6, 7, 8]);

  await page.click("#mute");
  await expectIn(page, () => window.voices.size, 0);
  assert.deepEqual(await press("KeyA"), []);
  await page.click("#mute");
  await page.evaluate(() => (Math.random = () => 0.75));
  assert.deepEqual(await press("KeyC"), [1]);
  assert.equal(await page.evaluate(() => window.rates.at(-1)), 1.25);
  await page.click("#mute");
  await page.reload();
  await see(page, '#mute[aria-pressed="true"]');
});

test("a file that is no sound is named", async (t) => {
  const game = probe(t, { meta: { sounds: { start: "a.wav" } } }, { "a.wav": "This is text." });
  await see(await open(t, (await serve(t, game)).url, { mayFail: true }), "#view-error", "cannot play the sound file a.wav");
});
