// The page asks the server to leave out the frames that change nothing. This makes them up again, so that the clock
// and a view's animations go on.

/** @import { Frame } from "./protocol.d.ts" */

import { FRAME_MS } from "./clock.js";

/** A frame is made up only when it is so many frames overdue, since it may just be late. */
const OVERDUE_FRAMES = 2;
/** The server sends one at least this often, so after that the connection has stalled. */
const MAX_SILENT_FRAMES = 30;

export class StillFrames {
  #timer = 0;
  /** The latest that the server has sent. */
  #frame = Infinity;
  #stride;
  #show;

  /** @param {number} stride How many frames lie between two that are wanted. @param {(frame: Frame) => void} show */
  constructor(stride, show) {
    this.#stride = stride;
    this.#show = show;
  }

  /** Goes on from a frame that has come, if that shows that the match is running. @param {number} frame */
  follow(frame) {
    const [isRunning, heardAt] = [frame > this.#frame, performance.now()];
    this.stop();
    this.#frame = frame;
    const plan = (/** @type {number} */ ahead) => {
      if (ahead >= MAX_SILENT_FRAMES) return;
      const makeUp = () => {
        plan(ahead + this.#stride);
        this.#show({ type: "frame", frame: frame + ahead });
      };
      this.#timer = setTimeout(makeUp, heardAt + (ahead + OVERDUE_FRAMES) * FRAME_MS - performance.now());
    };
    if (isRunning) plan(this.#stride);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#frame = Infinity;
  }
}
