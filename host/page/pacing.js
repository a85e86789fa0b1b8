// The page asks the server to leave out the frames that change nothing. This file generates those frames locally, so that the
// clock and a view's animations keep running.

/** @import { Frame } from "./protocol.d.ts" */

import { FRAME_MS } from "./clock.js";

/** A missing frame is generated only once it is this many frames overdue, since it may just be late. */
const OVERDUE_FRAMES = 2;
/** The server sends a frame at least this often, so a longer silence means that the connection has stalled. */
const MAX_SILENT_FRAMES = 30;

export class StillFrames {
  #timer = 0;
  /** The number of the latest frame that the server has sent. */
  #frame = Infinity;
  #stride;
  #show;

  /** @param {number} stride How many frames lie between two that are wanted. @param {(frame: Frame) => void} show */
  constructor(stride, show) {
    this.#stride = stride;
    this.#show = show;
  }

  /**
   * Notes a frame from the server. If its number has gone up, the match is running, so the following frames are scheduled.
   * @param {number} frame
   */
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
