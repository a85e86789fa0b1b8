// A person who touches the screen and presses keys at random.

import { Stream } from "../../host/js/chance.mjs";

const CODES = "ArrowLeft ArrowRight ArrowUp ArrowDown KeyW KeyA KeyS KeyD KeyZ KeyX Space Enter Digit1 Digit2".split(" ");
const [WIDTH, HEIGHT] = [1000, 2164];

/**
 * @typedef {{ pressed: boolean, released: boolean }} Press
 * @typedef {{ id: number, x: number, y: number, sx: number, sy: number } & Press} Touch
 */

/** Adds the ray from a camera above the middle of the screen. @param {Touch} touch */
function withRay({ pressed, released, ...place }) {
  const [dx, dz] = [place.x - WIDTH / 2, place.y - HEIGHT / 2].map((offset) => Math.trunc(offset / 2));
  return { ...place, ray: { ox: 0, oy: 30000, oz: 0, dx, dy: -1000, dz }, pressed, released };
}

/** The text of an `--inputs` file for player 1. @param {bigint} seed @param {number} frames */
export function monkeyInputs(seed, frames) {
  const stream = new Stream(seed);
  /** @param {number} n */
  const oneIn = (n) => stream.below(n) === 0;
  /** @param {number} position @param {number} limit */
  const nudge = (position, limit) => Math.max(0, Math.min(limit, position + stream.below(121) - 60));
  /** @type {Touch[]} */
  let touches = [];
  /** @type {({ code: string } & Press)[]} */
  let keys = [];
  let lines = "";
  for (let frame = 0; frame < frames; frame++) {
    touches = touches
      .filter((touch) => !touch.released)
      .map((touch) => ({ ...touch, x: nudge(touch.x, WIDTH), y: nudge(touch.y, HEIGHT), pressed: false, released: oneIn(6) }));
    if (touches.length < 2 && oneIn(3)) {
      const [x, y] = [stream.below(WIDTH), stream.below(HEIGHT)];
      touches.push({ id: frame + 1, x, y, sx: x, sy: y, pressed: true, released: oneIn(4) });
    }
    keys = keys.filter((key) => !key.released).map((key) => ({ ...key, pressed: false, released: oneIn(5) }));
    const code = CODES[stream.below(CODES.length)];
    if (oneIn(3) && !keys.some((key) => key.code === code)) keys.push({ code, pressed: true, released: false });
    lines += `${JSON.stringify({ frame, player1: { w: WIDTH, h: HEIGHT, dp: 393, touches: touches.map(withRay), keys } })}\n`;
  }
  return lines;
}
