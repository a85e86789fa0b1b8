// Stands in for the connection on a static site, where a worker of this browser plays the match.

/** @import { Handlers } from "./connection.js" */
/** @import { Game } from "./about.js" */
/** @import { Ending, Input, Join, Outgoing, Served } from "./protocol.d.ts" */
/** @import { Effect, Seat } from "./scene.d.ts" */
/** @typedef {{ type: "start", cpus: (number | null)[], seat: Seat | null } | { type: "input", input: Input } | { type: "play" } | { type: "pause" }} Order */
/** @typedef {{ scene: Served & { frame: number }, effects: Effect[], ending: Omit<Ending, "reason"> | null } | { failure: string }} Tidings */

import { inputOf } from "./connection.js";
import { frameOf } from "./patch.js";
import { rateMatch } from "./rating.js";
import { SEATS } from "./stage.js";

export class LocalConnection {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** The latest scene of the match, or null between matches. @type {(Served & { frame: number }) | null} */
  #scene = null;
  #isOver = true;
  #game;
  #handlers;
  #cpus;
  #seat;
  #players;

  /** @param {Game} game @param {Join} join @param {Handlers} handlers */
  constructor(game, { players = [], name, looks = {} }, handlers) {
    this.#game = game;
    this.#handlers = handlers;
    this.#cpus = players.map((player) => (player === "human" ? null : Number(player.slice("cpu:".length))));
    this.#seat = SEATS.find((_, place) => this.#cpus[place] === null) ?? null;
    const [player1, player2] = SEATS.map((seat, place) => {
      const [cpu, owned] = [this.#cpus[place], game.meta.looks.filter(({ owner }) => !owner || owner === seat)];
      const chosen = Object.fromEntries(owned.map(({ id, options }) => [id, (cpu === null && looks[id]) || options[0].id]));
      return { cpu, name: (cpu === null ? name : game.meta.opponents?.[cpu].name) ?? null, looks: chosen, connected: true };
    });
    this.#players = { player1, player2 };
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = () => this.#receive({ failure: "worker.js cannot be loaded" });
    document.addEventListener("visibilitychange", this.#playIfSeen);
    this.#start();
  }

  /** @param {Outgoing} message */
  send(message) {
    if (message.type === "input") this.#order({ type: "input", input: inputOf(message) });
    if (message.type === "rematch" && this.#isOver) this.#start();
    if (message.type === "leave" && this.#scene) this.#rate(0);
  }

  close() {
    this.#worker.onmessage = null;
    this.#worker.terminate();
    document.removeEventListener("visibilitychange", this.#playIfSeen);
  }

  /** @param {Order} order */
  #order(order) {
    this.#worker.postMessage(order);
  }

  #start() {
    this.#isOver = false;
    this.#order({ type: "start", cpus: this.#cpus, seat: this.#seat });
    this.#playIfSeen();
  }

  /** Pauses the match while the tab is hidden, since a CPU can wait for the player to come back. */
  #playIfSeen = () => this.#order({ type: document.hidden ? "pause" : "play" });

  /** @param {Tidings} tidings */
  #receive(tidings) {
    if ("failure" in tidings) {
      this.close();
      return this.#handlers.closed(tidings.failure, 0);
    }
    const { effects, ending } = tidings;
    if (!this.#scene) this.#handlers.message({ type: "welcome", room: "play", seat: this.#seat, token: null });
    // After an error, keep the previous scene, so that the failed frame's half-done changes are not shown.
    const scene = ending?.error && this.#scene ? this.#scene : tidings.scene;
    this.#scene = { ...scene, players: this.#players, ...(ending && { phase: "over" }) };
    this.#handlers.message(frameOf(this.#scene, ending?.error ? [] : effects));
    if (!ending) return;
    [this.#scene, this.#isOver] = [null, true];
    const points = ending.winner ? Number(ending.winner === this.#seat) : ending.outcome === "draw" ? 0.5 : null;
    this.#handlers.message({ type: "end", reason: null, ...ending, ratings: points === null ? undefined : this.#rate(points) });
  }

  /** @param {number} points */
  #rate(points) {
    return this.#seat ? rateMatch(this.#game.meta, this.#cpus.find((cpu) => cpu !== null) ?? 0, points) : undefined;
  }
}
