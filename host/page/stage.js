// Shows a match, live or replayed: the players, the screen, the countdown, the result and the inspector.

/** @import { Effect, End, Input, Meta, Player, Scene, Seat } from "./protocol.d.ts" */

import { Board } from "./board.js";
import { Camera } from "./camera.js";
import { byId, field, make, setText } from "./dom.js";
import { Tree, preview } from "./tree.js";

/** @type {Seat[]} */
const SEATS = ["player1", "player2"];
const MAX_EFFECTS = 100;
const ABORTS = new Map([
  ["idle", "Nobody did anything for too long."],
  ["shutdown", "The server is shutting down."],
  ["panic", "The server met a fault of its own."],
  ["oversized", "A frame was larger than the server's --max-queue."],
]);

export class Stage {
  canvas = /** @type {HTMLCanvasElement} */ (byId("board"));
  camera;
  /** @type {Seat | null} */
  #seat = null;
  /** @type {Scene | null} */
  #scene = null;
  #frame = 0;
  /** @type {End | null} */
  #end = null;
  /** @type {Input["touches"]} */
  #touches = [];
  #invitation = "";
  #isDrawPending = false;
  #tree = new Tree();
  #board;

  /** @param {Meta} meta @param {AbortSignal} closed */
  constructor(meta, closed) {
    this.camera = new Camera(meta);
    [this.camera.w, this.camera.h] = meta.orientation === "landscape" ? [1778, 1000] : [1000, 1778];
    this.#board = new Board(this.canvas, this.camera);
    byId("stage").className = meta.orientation;
    setText(byId("sent"), "");
    byId("stage").style.setProperty("--frame-color", meta.frameColor);
    byId("tree").replaceChildren(this.#tree.element);
    byId("effects").replaceChildren();
    field("turned").onchange = () => this.#redraw();
    addEventListener("resize", () => this.#redraw(), { signal: closed });
    closed.addEventListener("abort", () => (this.#scene = null));
  }

  /** `invitation` is what to say while the room waits. @param {Seat | null} seat */
  sit(seat, invitation = "") {
    // Most games put player2's camera at the far side, and turn that player's stick to match.
    if (seat !== this.#seat || !this.#scene) field("turned").checked = seat === "player2";
    byId("stage").classList.toggle("seated", seat !== null);
    [this.#seat, this.#invitation] = [seat, invitation];
  }

  /** @param {Scene} scene @param {number} frame @param {Effect[]} effects */
  show(scene, frame, effects = []) {
    const list = byId("effects");
    if (frame < this.#frame) list.replaceChildren();
    [this.#scene, this.#frame, this.#end] = [scene, frame, null];
    for (const effect of effects.slice(-MAX_EFFECTS)) {
      const data = effect.data === undefined ? "" : preview(effect.data, 200);
      list.prepend(make("li", "", String(frame).padStart(5), " ", make("b", "", effect.name), " ", data));
      this.#board.ripple(effect, frame);
    }
    while (list.children.length > MAX_EFFECTS) list.lastChild?.remove();
    this.#redraw();
  }

  /** @param {End} end */
  finish(end) {
    this.#end = end;
    this.#redraw();
  }

  /** @param {Input} input */
  showInput({ touches, keys }) {
    this.#touches = touches;
    setText(byId("sent"), [...touches.map(({ x, y }) => `(${x}, ${y})`), ...keys].join(" "));
    this.#redraw();
  }

  #redraw() {
    this.camera.isTurned = field("turned").checked;
    if (this.#isDrawPending) return;
    this.#isDrawPending = true;
    requestAnimationFrame(() => {
      this.#isDrawPending = false;
      if (this.#scene) this.#draw(this.#scene);
    });
  }

  /** @param {Scene} scene */
  #draw(scene) {
    const seconds = Math.floor(this.#frame / 30);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    setText(byId("clock"), scene.phase === "waiting" ? "" : `Round ${scene.round} · ${time}\nframe ${this.#frame}`);
    for (const seat of SEATS) this.#drawPlayer(seat, scene.players[seat]);

    const [headline, detail] = this.#end ? this.#result(this.#end, scene) : this.#announcement(scene);
    byId("banner").hidden = !headline;
    setText(byId("headline"), headline);
    setText(byId("detail"), detail);

    const { view, entities, piles, memo } = scene;
    const hasPiles = Object.keys(piles).length > 0;
    this.#tree.show({ view, ...(entities.length > 0 && { entities }), ...(hasPiles && { piles }), ...(memo !== null && { memo }) });
    this.#board.draw(scene, this.#frame, this.#touches);
  }

  /** @param {Seat} seat @param {Player | null} player */
  #drawPlayer(seat, player) {
    const isOwn = seat === this.#seat && player?.cpu === null;
    const role = !player ? "empty" : !player.connected ? "disconnected" : player.cpu !== null ? "CPU" : isOwn && "you";
    const notes = [player?.name && seat, role, ...Object.values(player?.looks ?? {})].filter(Boolean).join(" · ");
    const name = player?.name || seat;
    if (byId(seat).textContent === name + notes) return;
    byId(seat).replaceChildren(make("span", "", make("bdi", "", name)), make("small", "", notes));
  }

  /** @param {Scene} scene */
  #announcement({ phase, framesLeft, round }) {
    if (phase === "waiting") return ["Waiting for a player", this.#invitation];
    if (phase === "countdown") return [String(Math.ceil(framesLeft / 30)), `Round ${round}`];
    return [phase === "break" ? `Round ${round} is over` : "", ""];
  }

  /** @param {End} end @param {Scene} scene */
  #result({ outcome, winner, reason, error }, scene) {
    if (error) {
      const withheld = "The message may hold a hidden card, so only the server's log has it.";
      return [`Error on line ${error.line}`, `${error.kind}: ${error.message ?? withheld}`];
    }
    if (winner) {
      const verdict = winner === this.#seat ? "You win" : "You lose";
      const headline = this.#seat ? verdict : `${scene.players[winner]?.name || winner} wins`;
      return [headline, reason === "forfeit" ? "By forfeit" : ""];
    }
    if (outcome === "aborted") return ["Match stopped", ABORTS.get(reason ?? "") ?? reason ?? ""];
    return outcome === "draw" ? ["Draw", ""] : ["No result", "The match ends here, unfinished."];
  }
}
