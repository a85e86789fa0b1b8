// Tells which frame the server will be about to play when a message that is sent now arrives.
//
// Each pong says which frame that was for its ping. A move should not arrive late, so the clock follows one of the slowest of the
// recent pings. It speeds up or slows down by a tenth at most, and jumps only if all the latest pings show that it is far off.

export const FRAME_MS = 1000 / 30;
const SAMPLES = 12;
const MAX_SLEW = 0.1;
const FAR_OFF = { frames: 4, samples: 5 };
/** A ping that took longer than this is ignored. It was held up by a stall, which says nothing about the next ping. */
const MAX_ROUND_TRIP_MS = 1000;

export class Clock {
  /** For each recent ping, the server's frame minus the time at which the ping was sent, counted in frames. @type {number[]} */
  #samples = [];
  #offset = 0;
  #readAt = 0;

  get isSet() {
    return this.#samples.length > 0;
  }

  /** @param {{ time: number, frame: number }} pong @param {number} now */
  hear({ time, frame }, now) {
    if (this.isSet && now - time > MAX_ROUND_TRIP_MS) return;
    const [sample, wasSet] = [frame - time / FRAME_MS, this.isSet];
    this.#samples = [...this.#samples, sample].slice(-SAMPLES);
    const latest = this.#samples.slice(-FAR_OFF.samples);
    const isFarOff = Math.min(...latest) > this.#offset + FAR_OFF.frames || Math.max(...latest) < this.#offset - FAR_OFF.frames;
    if (!wasSet || isFarOff) [this.#samples, this.#offset, this.#readAt] = [latest, Math.max(...latest), now];
  }

  /** Gives the frame that a message sent at `now` will arrive for. The number has a fractional part. @param {number} now */
  frameAt(now) {
    const highest = this.#samples.toSorted((a, b) => b - a);
    const [wanted, most] = [highest[Number(highest.length === SAMPLES)], (MAX_SLEW * (now - this.#readAt)) / FRAME_MS];
    this.#offset += Math.max(-most, Math.min(most, wanted - this.#offset));
    this.#readAt = now;
    return this.#offset + now / FRAME_MS;
  }
}
