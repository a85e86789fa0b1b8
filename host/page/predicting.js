// A connection that plays the match in this browser too, and shows that in place of the server's scenes.
// docs/prediction.md describes how. It has the interface of any other connection, and gives a `frame` message for each frame.

/** @import { Handlers } from "./connection.js" */
/** @import { Module } from "./module.js" */
/** @import { End, Ending, Incoming, Join, Outgoing, Served } from "./protocol.d.ts" */
/** @import { Effect, Seat } from "./scene.d.ts" */
/** @typedef {{ divergedAt?: number, hasCaughtUp: boolean, effects: Effect[], fault: Ending["error"], messages: Outgoing[] }} Progress */

import { Clock, FRAME_MS } from "./clock.js";
import { Connection, inputOf } from "./connection.js";
import { notify } from "./dom.js";
import { say, translated } from "./language.js";
import { frameOf, sceneAfter } from "./patch.js";

const PING_PERIOD_MS = 250;
/** To catch up on a long match, the page plays `frames` frames in each call, for `ms` at a time, so that it stays responsive. */
const CATCHING_UP = { frames: 60, ms: 12 };
/** A background tab's timers seldom fire. Once the timer is this late, a message from the server advances the match instead. */
const OVERDUE_MS = 3 * FRAME_MS;

export class Predicting {
  /** @type {Seat | null} */
  #seat = null;
  /** Whether the server expects this socket to send moves that are marked with their frames. */
  #predicts = false;
  /** The handle of the match in the WebAssembly module, from the `start` message to the end of the match. @type {number | null} */
  #predictor = null;
  /** The latest scene that the server sent. It is kept up to date only because its `players` are needed. @type {Served | null} */
  #served = null;
  /** How many frames the picture has advanced through. */
  #frame = 0;
  /** Whether the picture comes from this browser's prediction, and not from the server's scenes. */
  #isShowing = false;
  /** The latest input from the device, if it has not yet been passed to the predictor. @type {Outgoing | null} */
  #unheard = null;
  #clock = new Clock();
  #timer = 0;
  #updatedAt = 0;
  #pingedAt = 0;
  #hasDiverged = false;
  #module;
  #handlers;
  #connection;

  /** @param {Module} module @param {string} door @param {Join} join @param {number} rate @param {Handlers} handlers */
  constructor(module, door, join, rate, handlers) {
    this.#module = module;
    this.#handlers = handlers;
    this.#connection = new Connection(door, join, module.isWrecked ? 1 : 2, rate, {
      message: (message) => this.#receive(message),
      broken: () => {
        this.#stop();
        handlers.broken();
      },
      closed: (reason, code) => {
        this.#stop();
        handlers.closed(reason, code);
      },
    });
  }

  /** @param {Outgoing} message */
  send(message) {
    if (message.type !== "input" || !this.#predicts) return this.#connection.send(message);
    this.#unheard = this.#predictor === null ? message : null;
    const frame = this.#clock.isSet ? this.#target() - 1 : 0;
    if (this.#predictor !== null) this.#sendAll(this.#call("act", frame, inputOf(message)));
  }

  close() {
    this.#stop();
    this.#connection.close();
  }

  /** @param {Incoming} message */
  #receive(message) {
    switch (message.type) {
      case "welcome":
        this.#stop();
        [this.#seat, this.#predicts, this.#served] = [message.seat, Boolean(message.predicts), null];
        return this.#handlers.message(message);
      case "frame":
        this.#served = sceneAfter(this.#served, message);
        if (this.#isShowing) return;
        this.#frame = message.frame;
        return this.#handlers.message(message);
      case "players":
        this.#served &&= { ...this.#served, players: message.players };
        return this.#predictor === null && this.#handlers.message({ type: "frame", frame: this.#frame, patch: { players: [message.players] } });
      case "start":
        this.#predictor = this.#attempt(() => this.#module.call("predict", message.rules, this.#seat, message.frames)) ?? null;
        if (this.#unheard) this.send(this.#unheard);
        return this.#update();
      case "fixed":
        this.#call("hear", message);
        return performance.now() - this.#updatedAt > OVERDUE_MS && this.#update();
      case "pong":
        return this.#clock.hear(message, performance.now());
      case "end":
        return this.#finish(message);
    }
  }

  /** How many frames this browser should have played by now. A move for the last of them still reaches the server in time. */
  #target() {
    return Math.max(1, Math.floor(this.#clock.frameAt(performance.now())) + 1);
  }

  #update() {
    clearTimeout(this.#timer);
    if (this.#predictor === null) return;
    const now = (this.#updatedAt = performance.now());
    if (now - this.#pingedAt >= PING_PERIOD_MS) {
      this.#pingedAt = now;
      this.#connection.send({ type: "ping", time: Math.round(now) });
    }
    // The picture never goes back to an earlier frame, even if the clock is corrected backwards.
    const target = this.#isShowing ? Math.max(this.#target(), this.#frame) : 0;
    const progress = this.#advance(target, now + CATCHING_UP.ms);
    if (!progress) return;
    if (this.#isShowing) this.#show(progress.effects);
    else if (progress.hasCaughtUp && this.#clock.isSet) {
      this.#isShowing = true;
      this.#call("showFrom", this.#frame);
      this.#connection.send({ type: "predicting" });
    }
    const frame = this.#clock.isSet ? this.#clock.frameAt(performance.now()) : 0;
    // A timer that came a little early would find no new frame to play.
    const wait = progress.hasCaughtUp ? (Math.floor(frame) + 1 - frame) * FRAME_MS + 1 : 0;
    this.#timer = setTimeout(() => this.#update(), wait);
  }

  /**
   * Plays towards the frame `target`. Gives nothing if prediction has been given up for this match.
   * @param {number} target
   * @param {number} deadline
   */
  #advance(target, deadline) {
    /** @type {Effect[]} */
    let effects = [];
    for (;;) {
      /** @type {Progress | undefined} */
      const progress = this.#call("advance", target, CATCHING_UP.frames);
      if (!progress) return;
      if (progress.divergedAt !== undefined) return void this.#recover(progress.divergedAt);
      this.#sendAll(progress.messages);
      effects = effects.concat(progress.effects);
      if (progress.fault) notify(say("controls failed on line {0}: {1}", progress.fault.line, translated(progress.fault.message ?? "")));
      if (progress.hasCaughtUp || performance.now() > deadline) return { effects, hasCaughtUp: progress.hasCaughtUp };
    }
  }

  /** @param {Effect[]} effects @param {Partial<Served>} more */
  #show(effects, more = {}) {
    const scene = this.#call("guess");
    if (!scene) return;
    this.#frame = scene.frame;
    this.#handlers.message(frameOf({ ...scene, players: this.#served?.players, ...more }, effects));
  }

  /** @param {End} end */
  #finish(end) {
    let ownChecksum;
    if (this.#isShowing) {
      const progress = this.#advance(0, Infinity);
      ownChecksum = this.#call("settle");
      if (!progress || !ownChecksum) return;
      if (end.checksum && end.checksum !== ownChecksum) return this.#recover(this.#frame);
      this.#show(progress.effects, { phase: "over" });
    }
    this.#stop();
    this.#handlers.message({ ...end, ownChecksum });
  }

  /** Plays the match again from its start. If that goes wrong too, the page falls back on the server's scenes. @param {number} frames */
  #recover(frames) {
    console.error(`This browser's match differed from the server's after ${frames} frames.`);
    this.#connection.send({ type: "diverged", frame: frames });
    this.#stop();
    this.#connection.rejoin(this.#hasDiverged || this.#module.isWrecked ? 1 : 2);
    this.#hasDiverged = true;
  }

  #stop() {
    clearTimeout(this.#timer);
    if (this.#predictor !== null && !this.#module.isWrecked) this.#module.call("free", this.#predictor);
    [this.#predictor, this.#isShowing, this.#clock, this.#pingedAt] = [null, false, new Clock(), -Infinity];
  }

  /** @param {Outgoing[] | undefined} messages */
  #sendAll(messages = []) {
    for (const message of messages) this.#connection.send(message);
  }

  /** Asks the predictor, if there is one. @param {string} name @param {unknown[]} operands */
  #call(name, ...operands) {
    return this.#predictor === null ? undefined : this.#attempt(() => this.#module.call(name, this.#predictor, ...operands));
  }

  /** @param {() => any} work */
  #attempt(work) {
    try {
      return work();
    } catch (error) {
      console.error(error);
      this.#recover(this.#frame);
    }
  }
}
