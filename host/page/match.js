// A game that rulec has compiled to WebAssembly, for a program in a browser or in Node.js. match.d.ts describes it.

/** @import { Game, Input, Match, Settings, Snapshot } from "./match.d.ts" */

import { Module } from "./module.js";

/** @type {FinalizationRegistry<() => void>} */
const unused = new FinalizationRegistry((free) => free());
/** @type {WeakMap<Snapshot, { module: Module, handle: number }>} */
const snapshots = new WeakMap();

/** @param {Parameters<typeof Module.load>[0]} [source] @returns {Promise<Game>} */
export async function loadGame(source) {
  const module = await Module.load(source);
  const about = module.call("about");
  return { ...about, start: (settings = {}) => new ModuleMatch(module, about.meta, settings) };
}

/** @implements {Match} */
class ModuleMatch {
  #module;
  /** @type {number} */
  #handle;
  #screen;

  /** @param {Module} module @param {Game["meta"]} meta @param {Settings} settings */
  constructor(module, meta, { seed = 1, players = ["cpu:0", "cpu:0"], secretKey, set = {}, strictIntegers = false, visualState = true, effects = true, ...rest }) {
    for (const name of Object.keys(rest)) throw new Error(`there is no setting \`${name}\``);
    if (typeof seed === "number" && !Number.isSafeInteger(seed)) throw new Error("a seed is an integer, and above 2^53 it is a bigint or a string");
    const parameters = Object.entries(set).map(([name, value]) => [name, String(value)]);
    const seating = { cpus: players.map(cpuOf), secretKey: secretKey && Array.from(secretKey), visualState, effects };
    this.#module = module;
    this.#screen = meta.orientation === "landscape" ? { w: 2164, h: 1000, dp: 393 } : { w: 1000, h: 2164, dp: 393 };
    this.#handle = module.call("start", { seed: String(seed), parameters, strictIntegers }, seating);
    unused.register(this, freeing(module, this.#handle));
  }

  /** @type {Match["step"]} */
  step({ player1, player2, ...rest } = {}) {
    if (Object.keys(rest).length > 0) throw new Error("the inputs are given as { player1, player2 }");
    return this.#module.call("step", this.#handle, [player1, player2].map((input) => input && this.#complete(input)));
  }

  /** @param {Input} input */
  #complete({ touches = [], keys = [], ...screen }) {
    const [held, ray] = [{ pressed: false, released: false }, { ox: 0, oy: 0, oz: 0, dx: 0, dy: 0, dz: 0 }];
    if (!Array.isArray(touches) || !Array.isArray(keys) || keys.some((key) => typeof key !== "object")) {
      throw new Error('`touches` and `keys` are lists of objects, as in { keys: [{ code: "Space", pressed: true }] }');
    }
    const completed = touches.map((touch) => ({ sx: touch.x, sy: touch.y, ray, ...held, ...touch }));
    return { ...this.#screen, ...screen, touches: completed, keys: keys.map((key) => ({ ...held, ...key })) };
  }

  /** @type {Match["playUntil"]} */
  playUntil(frames) {
    return this.#module.call("playUntil", this.#handle, Math.min(frames, Number.MAX_SAFE_INTEGER));
  }

  /** @type {Match["read"]} */
  read(seat = null) {
    return this.#module.call("read", this.#handle, seat);
  }

  save() {
    const handle = this.#module.call("save", this.#handle);
    const snapshot = { free: freeing(this.#module, handle) };
    snapshots.set(snapshot, { module: this.#module, handle });
    unused.register(snapshot, snapshot.free);
    return snapshot;
  }

  /** @type {Match["restore"]} */
  restore(snapshot) {
    const saved = snapshots.get(snapshot);
    if (saved?.module !== this.#module) throw new Error("this is not a snapshot of this game");
    this.#module.call("restore", this.#handle, saved.handle);
  }

  checksum() {
    return this.#module.call("checksum", this.#handle);
  }

  free() {
    this.#module.call("free", this.#handle);
  }
}

/**
 * Makes a function that frees a handle. It is made here so that its closure keeps no match or snapshot alive.
 * @param {Module} module
 * @param {number} handle
 */
function freeing(module, handle) {
  return () => void (module.isWrecked || module.call("free", handle));
}

/** @param {string} player */
function cpuOf(player) {
  if (!/^(human|cpu:\d+)$/.test(player)) throw new Error(`a player is "human" or "cpu:INDEX", not ${JSON.stringify(player)}`);
  return player === "human" ? null : Number(player.slice("cpu:".length));
}
