// A match: its rounds, its frames, and the calls of the game's entry points.

/** @import { Game } from "./game.mjs" */
/** @import { World } from "./physics.mjs" */
/** @import { Value } from "./values.mjs" */
import { G, M } from "./api.mjs";
import { Stream } from "./chance.mjs";
import { Entities } from "./entities.mjs";
import { toJson } from "./json.mjs";
import { Secrets } from "./secrets.mjs";
import { GameError, fail, isObject, isReference } from "./values.mjs";

/**
 * @typedef {"player1" | "player2"} Seat
 * @typedef {Record<Seat, number | null>} Cpu The opponent in each seat, or null for a person.
 * @typedef {{ outcome: "round" | "win" | "draw" | "timeout", winner: Seat | null }} Decision
 *
 * @typedef {object} Settings
 * @property {bigint} seed
 * @property {Cpu} cpu
 * @property {number} maxFrames
 * @property {(frame: number, seat: Seat) => Value} inputAt What a person does, or undefined for nothing.
 * @property {((line: object) => void) | null} watcher Gets the line of each played frame.
 */

const FRAMES_BETWEEN_ROUNDS = 45;

export class Match {
  /** The entry point that is running. */
  entry = "";
  /** Whose bot is running. @type {Seat} */
  seat = "player1";
  /** @type {Decision | null} */
  decision = null;
  #frames = 0;
  /** @type {{ name: string, data: unknown }[]} */
  #effects = [];
  /** @type {World | null} */
  #world = null;
  /** What each person's `controls` keeps. @type {Partial<Record<Seat, { m: M, writable: WeakSet<object> }>>} */
  #devices = {};
  #rules;
  #World;
  #settings;

  /** @param {Game} game @param {Settings} settings */
  constructor({ rules, checks, World }, settings) {
    this.#World = World;
    this.#rules = rules;
    this.#settings = settings;
    this.checks = checks;
    this.entities = new Entities(checks);
    this.open = new Stream(settings.seed);
    this.secrets = new Secrets(new Stream(~settings.seed));
    /** @type {G} */
    this.g = new G(this, settings.cpu);
  }

  /** Plays to the end, and gives the result line. */
  play() {
    const result = this.playOut();
    return "error" in result ? result : { ...result, state: this.#toJson(this.g.state) ?? null };
  }

  /** Plays to the end as `play` does, but leaves the state out of the result. */
  playOut() {
    const progress = () => ({ frames: this.#frames, round: this.g.round, ticks: this.g.tick });
    try {
      return { ...this.#playRounds(), ...progress() };
    } catch (error) {
      if (!(error instanceof GameError)) throw error;
      const { kind, message } = error;
      return { outcome: "error", winner: null, ...progress(), error: { kind, line: this.checks.line, message } };
    } finally {
      this.#world?.free();
    }
  }

  /**
   * Plays as a server does: it yields the phase after each frame, including the frames in which `tick` is not called.
   * @returns {Generator<string, Decision>}
   */
  *frameByFrame() {
    for (;;) {
      this.#startRound();
      for (let left = this.#rules.meta?.countdown ?? 0; left > 0; left--) yield "countdown";
      let decision;
      while ((decision = this.#playFrame()) === null) yield "playing";
      if (decision.outcome !== "round") return decision;
      for (let left = FRAMES_BETWEEN_ROUNDS; left >= 0; left--) yield "break";
      this.g.round++;
    }
  }

  /** @param {string} name @param {Value} data */
  report(name, data) {
    if (this.#settings.watcher) this.#effects.push({ name, data: this.#toJson(data) });
  }

  /** @param {Value} entity */
  destroy(entity) {
    this.entities.remove(entity);
    this.#world?.remove(entity);
  }

  world() {
    if (!this.#World) throw new Error("the game was loaded without physics");
    return (this.#world ??= new this.#World(this.entities, this.checks));
  }

  /** @returns {Decision} */
  #playRounds() {
    for (;;) {
      this.#startRound();
      this.#standStill(this.#rules.meta?.countdown ?? 0);
      let decision = null;
      while (decision === null && this.#frames < this.#settings.maxFrames) decision = this.#playFrame();
      if (decision && decision.outcome !== "round") return decision;
      if (decision === null || !this.#standStill(FRAMES_BETWEEN_ROUNDS)) return { outcome: "timeout", winner: null };
      this.g.round++;
    }
  }

  /**
   * Lets `count` frames pass without a tick. Gives false if the match reaches `maxFrames` before they have all passed.
   * @param {number} count
   */
  #standStill(count) {
    const end = this.#frames + count;
    this.#frames = Math.min(end, this.#settings.maxFrames);
    return this.#frames === end;
  }

  #startRound() {
    this.#world?.free();
    this.#world = null;
    this.entities = new Entities(this.checks);
    this.g.roundTick = 0;
    this.#enter("setup");
    this.#rules.setup(this.g);
  }

  #playFrame() {
    this.secrets.deliver();
    const input = { player1: this.#inputOf("player1"), player2: this.#inputOf("player2") };
    this.#enter("tick");
    this.#rules.tick(this.g, input);
    this.#world?.step();
    this.g.tick++;
    this.g.roundTick++;
    this.#settings.watcher?.(this.#frameLine());
    this.#frames++;
    const { decision } = this;
    this.decision = null;
    return decision;
  }

  /** @param {string} entry @param {WeakSet<object> | null} writable */
  #enter(entry, writable = null) {
    this.entry = entry;
    this.checks.enter(writable);
  }

  /** @param {Seat} seat */
  #inputOf(seat) {
    if (this.g.cpu[seat] !== null) {
      this.seat = seat;
      this.#enter("bot");
      const wish = this.#rules.bot(this.g, seat);
      return isObject(wish) ? wish : {};
    }
    const [w, h] = this.#rules.meta?.orientation === "landscape" ? [2164, 1000] : [1000, 2164];
    const input = this.#settings.inputAt(this.#frames, seat) ?? { w, h, dp: 393, touches: [], keys: [] };
    if (!this.#rules.controls) return input;
    const { m, writable } = (this.#devices[seat] ??= { m: new M(this, seat), writable: new WeakSet() });
    /** @param {Value} value */
    const adopt = (value) => {
      if (!isReference(value)) return;
      writable.add(value);
      Object.values(value).forEach(adopt);
    };
    adopt(input);
    this.#enter("controls", writable.add(m.memo));
    const pick = this.#rules.controls(m, input);
    this.checks.line = this.#rules.controlsLine ?? 0;
    const isValid = Array.isArray(pick) && pick.length <= 64 && pick.every((item) => typeof item === "number");
    return isValid ? { pick: pick.slice() } : fail("api", "controls must return up to 64 integers");
  }

  #frameLine() {
    const line = {
      frame: this.#frames,
      round: this.g.round,
      state: this.#toJson(this.g.state) ?? null,
      entities: this.entities.live.map((entity) => this.#toJson(entity, true)),
      effects: this.#effects.splice(0),
    };
    if (!this.#rules.visualState) return line;
    this.#enter("visualState", new WeakSet());
    return { ...line, visual: this.#toJson(this.#rules.visualState(this.g)) ?? null };
  }

  /** @param {Value} value */
  #toJson(value, isListed = false) {
    // Only entities have locked keys, even after they are removed, so that is how an entity is recognised.
    return toJson(value, (object) => this.checks.lockedKeys.has(object), isListed);
  }
}
