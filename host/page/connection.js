// The WebSocket to a room, which rejoins by itself when it breaks.

/** @import { End, Frame, Incoming, Input, Join, Outgoing, Patch, Welcome } from "./protocol.d.ts" */
/** @import { Effect } from "./scene.d.ts" */
/**
 * @template [Message=Welcome | Frame | End]
 * @typedef {{ message(message: Message): void, broken(): void, closed(reason: string, code: number): void }} Handlers
 */

import { StillFrames } from "./pacing.js";

/** These close codes mean that the connection broke, or that the server gave up on it or is restarting, so the page rejoins. Any other code is final. */
const BROKEN = [1005, 1006, 1012, 4007, 4008, 4010];
const RETRY_MS = 1000;
const MAX_TRIES = 60;
/** A running match sends something every second, so a connection that is silent for this long is dead. */
const SILENCE_MS = 5000;

/** An `input` message without its type. @param {Input} message @returns {Input} */
export function inputOf({ w, h, dp, touches, keys }) {
  return { w, h, dp, touches, keys };
}

/**
 * Turns a compact frame, which is sent as an array, into an ordinary message.
 * @param {Incoming | [number, Patch?, Effect[]?]} message
 * @returns {Incoming}
 */
function expanded(message) {
  if (!Array.isArray(message)) return message;
  const [frame, patch, effects] = message;
  return { type: "frame", frame, patch, effects };
}

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #tries = 0;
  #hasJoined = false;
  #isOver = false;
  #isRunning = false;
  #predicts = false;
  #stillFrames;
  #rate;
  #door;
  #join;
  #protocol;
  #handlers;

  /**
   * @param {string} door `new`, `next` or a room's code.
   * @param {Join} join
   * @param {number} protocol
   * @param {number} rate How many frames a second to ask for.
   * @param {Handlers<Incoming>} handlers
   */
  constructor(door, join, protocol, rate, handlers) {
    this.#rate = rate;
    this.#stillFrames = new StillFrames(30 / rate, (frame) => handlers.message(frame));
    this.#protocol = protocol;
    this.#door = door;
    this.#join = join;
    this.#handlers = handlers;
    this.#open();
  }

  /** @param {Outgoing} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Takes the seat again on a new socket. @param {number} protocol */
  rejoin(protocol) {
    this.#protocol = protocol;
    this.close();
    this.#open();
  }

  close() {
    this.#stillFrames.stop();
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  #open() {
    const address = new URL(`rooms/${encodeURIComponent(this.#door)}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(address));
    socket.onopen = () => this.send({ type: "join", protocol: this.#protocol, stay: true, rate: this.#rate, quiet: true, compact: true, ...this.#join });
    socket.onmessage = ({ data }) => this.#receive(expanded(JSON.parse(data)));
    socket.onclose = ({ code, reason }) => this.#lose(code, reason);
  }

  /** @param {Incoming} message */
  #receive(message) {
    if (message.type === "welcome") {
      [this.#door, this.#hasJoined, this.#isOver, this.#tries] = [message.room, true, false, 0];
      this.#join = message.token ? { token: message.token } : { watch: true };
      this.#predicts = Boolean(message.predicts);
    }
    if (message.type === "frame" && !this.#predicts) this.#stillFrames.follow(message.frame);
    else this.#stillFrames.stop();
    clearTimeout(this.#timer);
    this.#isOver ||= message.type === "end";
    const frames = message.type === "frame" ? message.frame : message.type === "fixed" ? message.frames : 0;
    this.#isRunning = !this.#isOver && message.type !== "welcome" && (this.#isRunning || frames > 0);
    if (this.#isRunning) this.#timer = setTimeout(() => this.#lose(BROKEN[0]), SILENCE_MS);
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
    // While the page is hidden only the first try counts, because a phone may keep it off the network while another app is in front.
    if (!document.hidden || this.#tries === 0) this.#tries++;
  }
}
