// Plays a static site's match in a worker, so that a slow bot does not hold up the page's picture, keys or buttons.

/** @import { Order, Tidings } from "./local.js" */
/** @import { Seat } from "./scene.d.ts" */

import { Module } from "./module.js";

const FRAME_MS = 1000 / 30;
/** A match lasts an hour at most, as it does on a server by default. */
const MAX_FRAMES = 108_000;

const loading = Module.load();
/** @type {{ handle: number, seat: Seat | null } | null} */
let match = null;
let [timer, due] = [0, 0];

/** @param {Tidings} tidings */
const tell = (tidings) => postMessage(tidings);

/** @param {(module: Module) => void} work */
const attempt = (work) => loading.then(work).catch((error) => tell({ failure: error instanceof Error ? error.message : String(error) }));

/** Sends the page the current scene. Gives true if the match goes on. @param {Module} module */
function show(module) {
  if (!match) return false;
  const shown = module.call("show", match.handle, match.seat);
  if (shown.scene.frame >= MAX_FRAMES) shown.ending ??= { outcome: "timeout", winner: null, error: null };
  tell(shown);
  if (!shown.ending) return true;
  module.call("free", match.handle);
  match = null;
  return false;
}

/** A match that falls behind slows down, and does not race to catch up. */
function playOn() {
  clearTimeout(timer);
  due = Math.max(due + FRAME_MS, performance.now());
  timer = setTimeout(attempt, due - performance.now(), (/** @type {Module} */ module) => {
    if (match) module.call("step", match.handle, [null, null]);
    if (show(module)) playOn();
  });
}

/** @param {Module} module @param {Order} order */
function obey(module, order) {
  if (order.type === "start") {
    const [seed] = crypto.getRandomValues(new BigUint64Array(1));
    const seating = { cpus: order.cpus, secretKey: [...crypto.getRandomValues(new Uint8Array(32))], visualState: true, effects: true };
    match = { handle: module.call("start", { seed: String(seed), parameters: [], strictIntegers: false }, seating), seat: order.seat };
    show(module);
  }
  if (order.type === "input" && match?.seat) module.call("report", match.handle, match.seat, order.input);
  if (order.type === "pause") clearTimeout(timer);
  if (order.type === "play") {
    due = performance.now();
    playOn();
  }
}

addEventListener("message", ({ data }) => attempt((module) => obey(module, data)));
