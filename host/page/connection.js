// The WebSocket to a room, which rejoins by itself when it breaks.

/** @import { End, Frame, Join, Welcome } from "./protocol.d.ts" */

const PROTOCOL = 1;
/** The connection broke, or the server gave up on it. Any other close is final. */
const BROKEN = [1005, 1006, 4007, 4008];
const RETRY_MS = 1000;
const MAX_TRIES = 60;
/** A running match sends a frame 30 times a second, so this much silence is a dead connection. */
const SILENCE_MS = 5000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #tries = 0;
  #hasJoined = false;
  #isOver = false;
  #door;
  #join;
  #handlers;

  /**
   * @param {string} door `new`, `next` or a room's code.
   * @param {Join} join
   * @param {{
   *   message(message: Welcome | Frame | End): void,
   *   broken(): void,
   *   closed(reason: string, code: number): void,
   * }} handlers
   */
  constructor(door, join, handlers) {
    this.#door = door;
    this.#join = join;
    this.#handlers = handlers;
    this.#open();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  #open() {
    const address = new URL(`rooms/${encodeURIComponent(this.#door)}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(address));
    socket.onopen = () => this.send({ type: "join", protocol: PROTOCOL, stay: true, ...this.#join });
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => this.#lose(code, reason);
  }

  /** @param {Welcome | Frame | End} message */
  #receive(message) {
    if (message.type === "welcome") {
      [this.#door, this.#hasJoined, this.#isOver, this.#tries] = [message.room, true, false, 0];
      this.#join = message.token ? { token: message.token } : { watch: true };
    }
    clearTimeout(this.#timer);
    this.#isOver ||= message.type === "end";
    const isRunning = message.type === "frame" && message.frame > 0 && !this.#isOver;
    if (isRunning) this.#timer = setTimeout(() => this.#lose(BROKEN[0]), SILENCE_MS);
    this.#handlers.message(message);
  }

  /** @param {number} code */
  #lose(code, reason = "") {
    this.close();
    if (!BROKEN.includes(code) || !this.#hasJoined || this.#tries === MAX_TRIES) {
      return this.#handlers.closed(reason || "the server cannot be reached", code);
    }
    this.#handlers.broken();
    this.#timer = setTimeout(() => this.#open(), this.#tries === 0 ? 0 : RETRY_MS);
    // A phone may keep a page off the network for as long as another app is in front.
    if (!document.hidden || this.#tries === 0) this.#tries++;
  }
}
