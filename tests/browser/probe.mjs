// A game that keeps what each person does in its state, and a view that hands its scenes to the test.

import { gameOf } from "./harness.mjs";

/** W wins, E ends the round, F fails, and a key of `effects` reports those. Each other key only counts. */
export function rules({ meta = {}, effects = {}, more = "" } = {}) {
  return `const meta = ${JSON.stringify({ opponents: [{ name: "Idle" }], ...meta })};
const EFFECTS = ${JSON.stringify(effects)};
const POINTS = 1;
function setup(g) {
  g.state = { clock: 0, score: { player1: 0, player2: 0 }, held: {}, tapped: {}, lifted: {} };
  g.state.pawn = g.spawn({ kind: "pawn", owner: "player1", x: 0, z: 0 });
  g.effect("start", { round: g.round });
}
function bot(g, owner) {
  return { keys: [], touches: [] };
}
function press(g, seat, code) {
  g.state.score[seat] = g.state.score[seat] + POINTS;
  console.log(seat, code);
  if (code === "KeyW") g.winMatch(seat);
  if (code === "KeyE") g.endRound();
  if (code === "KeyF") g.state.clock = g.state.clock * g.state.held[code];
  for (const effect of EFFECTS[code] || []) g.effect(effect.name, effect.data);
}
function tick(g, inputs) {
  const state = g.state;
  state.clock = state.clock + 1;
  state.pawn.x = state.clock;
  if (state.clock % 10 === 0) g.effect("ten", { clock: state.clock });
  if (state.clock % 25 === 0) console.log("clock", state.clock);
  for (const seat of ["player1", "player2"]) {
    const input = inputs[seat];
    state.held[seat] = { w: input.w || 0, h: input.h || 0, fingers: input.touches.length, keys: [] };
    for (const touch of input.touches) {
      if (touch.pressed) state.tapped[seat] = touch;
      if (touch.released) state.lifted[seat] = touch;
    }
    for (const key of input.keys) {
      state.held[seat].keys.push(key.code);
      if (key.pressed) press(g, seat, key.code);
    }
  }
}
${more}
`;
}

/** It leaves the latest scene in `window.scene`, and all effects in `window.heard`. */
export function view(color = "#0000ff") {
  return `export const title = "Probe";
export const controls = { mobile: "Tap it.", pc: "Click it." };
window.heard ??= [];
export function effect({ name, data }, scene) {
  window.heard.push({ name, data, frame: scene.frame, wasDrawn: window.scene?.frame === scene.frame });
}
export function draw(pen, scene) {
  window.scene = scene;
  window.onDraw?.(scene);
  pen.fillStyle = "${color}";
  pen.fillRect(0, 0, scene.w / 2, 200);
}
`;
}

export function probe(t, options, files = {}) {
  return gameOf(t, { "game.js": rules(options), "view.js": view(), ...files });
}

/** The number of the first line with this text. */
export function lineOf(source, text) {
  return source.slice(0, source.indexOf(text)).split("\n").length;
}
