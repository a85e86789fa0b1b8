// The page's clock, against a server that is only arithmetic.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Clock, FRAME_MS } from "../../host/page/clock.js";

/** Gives, for each frame of two minutes, by how many frames a move that is sent then is early. */
function earliness(serverFrameAt, oneWayAt) {
  const [clock, pongs, found] = [new Clock(), [], []];
  for (let step = 0, now = 0; now < 120_000; now = ++step * FRAME_MS) {
    const frame = Math.ceil(serverFrameAt(now + oneWayAt(now)));
    if (step % 8 === 0) pongs.push({ time: now, frame, arrives: now + 2 * oneWayAt(now) });
    while (pongs[0]?.arrives <= now) clock.hear(pongs.shift(), now);
    found.push(clock.isSet ? Math.floor(clock.frameAt(now)) + 1 - frame : NaN);
  }
  return found;
}

const isInTime = (frames) => frames >= 0 && frames <= 3;
const jittery = (now) => 75 + 10 * Math.sin(now * 7);

test("it keeps up with a server whose clock runs fast or slow", () => {
  for (const pace of [0.99, 1, 1.01]) assert(earliness((time) => (pace * time) / FRAME_MS + 500, jittery).slice(60).every(isInTime), `${pace}`);
});

test("it is right again within three seconds of a jump", () => {
  for (const jump of [-200, 200]) {
    assert(earliness((time) => time / FRAME_MS + 500 + (time > 30_000) * jump, jittery).slice(990).every(isInTime), `${jump}`);
  }
});

test("a stall of the network does not throw it far ahead", () => {
  const stalling = (now) => (now > 30_000 && now < 33_000 ? 33_075 - now : 75);
  assert(Math.max(...earliness((time) => time / FRAME_MS, stalling).slice(60)) <= 10);
});
