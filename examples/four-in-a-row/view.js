// Draws Four in a Row. The rules split the screen's width into seven columns, the same way for both seats.

/** @import { Effect, Scene, Seat } from "../../host/page/scene.d.ts" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const title = "Four in a Row";
export const controls = {
  mobile: "Slide to aim, and let go to drop. Line up four to win a round. Two rounds win.",
  pc: "Click a column, press 1 to 7, or use ← → and Space. Line up four to win a round. Two rounds win.",
};

// These match game.js. A finger that lifts in the strip at the bottom of the screen drops nothing.
const COLS = 7;
const ROWS = 6;
const CELL = 1000 / COLS;
const CANCEL_STRIP = 200;
const TIME_LIMIT = 450;
const WINS_NEEDED = 2;
const SPAWN_ROW = 6.8;

const HOLE = 56;
const NIGHT = "#101936";
/** The rules store a coin as an index into this list. @type {Seat[]} */
const SEATS = ["player1", "player2"];
const COLORS = {
  player1: { name: "Red", light: "#ff8d7e", face: "#ee4540", edge: "#a82226" },
  player2: { name: "Yellow", light: "#ffee9c", face: "#ffc928", edge: "#c48a06" },
};

/** The effects of the last second and a half. @type {(Effect & { time: number })[]} */
let recent = [];
/** `visualState` does not say which coin came last, so the view notes where it lands. @type {{ col: number, row: number, round: number, time: number } | null} */
let last = null;

/** @param {Effect} effect @param {Scene} scene */
export function effect(effect, { view, round, time }) {
  recent.push({ ...effect, time });
  if (effect.name === "land") last = { col: effect.data.col, row: view.stacks[effect.data.col].length, round, time };
}

/** @param {Scene} scene */
export function score({ view }) {
  return `Red ${view.wins.player1} – ${view.wins.player2} Yellow`;
}

/** @param {Pen} pen @param {Scene} scene */
export function draw(pen, scene) {
  const { w, h, time } = scene;
  // Time goes back in a rewind or a rematch, so whatever lies in the future is dropped too.
  recent = recent.filter((effect) => effect.time <= time && time < effect.time + 1.5);
  if (last && (last.time > time || last.round !== scene.round)) last = null;
  box(pen, 0, 0, w, h, 0, NIGHT);
  drawStrip(pen, scene);

  // From here on, the origin is the rack's top left corner.
  pen.translate(0, (h - CANCEL_STRIP) / 2 - 240);
  const near = scene.seat ?? "player1";
  drawPlayer(pen, scene, near, 20, -420);
  drawPlayer(pen, scene, near === "player1" ? "player2" : "player1", 510, -420);
  drawCoins(pen, scene);
  drawRack(pen, scene);
  drawMarks(pen, scene);
}

/** Row 0 is at the bottom. Heights above the top row are shortened, so that a waiting coin stays clear of the cards. @param {number} col @param {number} row */
function place(col, row) {
  const shown = row - 0.35 * Math.max(0, row - (ROWS - 1));
  return { x: (col + 0.5) * CELL, y: (ROWS - 0.5 - shown) * CELL };
}

/** The coins go behind the rack. @param {Pen} pen @param {Scene} scene */
function drawCoins(pen, scene) {
  const { stacks, phase, aim, turn, coin } = scene.view;
  for (let col = 0; col < COLS; col++) {
    for (let row = 0; row < stacks[col].length; row++) drawCoin(pen, place(col, row), SEATS[stacks[col][row]]);
  }
  // The rules move 30 times a second, and the picture glides between two of their frames.
  const before = scene.previous.view;
  const between = (/** @type {number} */ from, /** @type {number} */ to) => from + (to - from) * scene.fraction;
  if (coin) drawCoin(pen, place(coin.col, between((before.coin ?? coin).y, coin.y) / 1000), turn);
  if (phase !== "aim") return;

  const refusal = recent.findLast(({ name }) => name === "full");
  const age = refusal ? scene.time - refusal.time : 1;
  const shake = Math.max(0, 0.4 - age) * 0.3 * Math.sin(age * 50);
  drawCoin(pen, place(between(before.turn === turn ? before.aim : aim, aim) + shake, SPAWN_ROW), turn);
  pen.globalAlpha = 0.3;
  if (stacks[aim].length < ROWS) drawCoin(pen, place(aim, stacks[aim].length), turn);
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {{ x: number, y: number }} at @param {Seat} seat */
function drawCoin(pen, { x, y }, seat, radius = 62) {
  const { light, face, edge } = COLORS[seat];
  const shine = pen.createLinearGradient(x - radius / 2, y - radius, x + radius / 2, y + radius);
  shine.addColorStop(0, light);
  shine.addColorStop(0.6, face);
  circle(pen, x, y, radius, shine);
  circle(pen, x, y, radius * 0.66, edge);
  circle(pen, x, y + radius * 0.04, radius * 0.61, face);
}

/** @param {Pen} pen @param {Scene} scene */
function drawRack(pen, scene) {
  const { phase, aim, stacks } = scene.view;
  const height = ROWS * CELL;
  // A darker copy lies a little lower, which gives the holes their depth.
  for (const { color, shift } of [{ color: "#16338f", shift: 7 }, { color: "#2f62e0", shift: 0 }]) {
    pen.beginPath();
    pen.roundRect(0, shift - 14, scene.w, height + 28, 30);
    for (let cell = 0; cell < COLS * ROWS; cell++) {
      const { x, y } = place(cell % COLS, Math.floor(cell / COLS));
      pen.moveTo(x + HOLE, y + shift);
      pen.arc(x, y + shift, HOLE, 0, 2 * Math.PI);
    }
    pen.fillStyle = color;
    pen.fill("evenodd");
  }
  if (phase === "aim") box(pen, aim * CELL + 3, -8, CELL - 6, height + 16, 26, "#ffffff20");
  for (let col = 0; col < COLS; col++) {
    const color = stacks[col].length === ROWS ? "#ffffff28" : phase === "aim" && col === aim ? "white" : "#ffffff80";
    write(pen, String(col + 1), place(col, 0).x, height + 58, 40, color, "center");
  }
}

/** Marks the last coin, and strikes through the winning lines. @param {Pen} pen @param {Scene} scene */
function drawMarks(pen, { view, time }) {
  if (last && view.stacks[last.col].length > last.row) {
    const { x, y } = place(last.col, last.row);
    circle(pen, x, y + 2, 13, "white");
  }
  const four = recent.find(({ name }) => name === "four");
  const grown = four ? Math.min(1, (time - four.time) / 0.35) : 1;
  pen.strokeStyle = "white";
  pen.lineCap = "round";
  pen.lineWidth = 14;
  for (const line of view.shine) {
    const points = line.map((/** @type {number[]} */ [col, row]) => place(col, row));
    const [from, to] = [points[0], points[3]];
    for (const { x, y } of points) circle(pen, x, y, HOLE + 8, `rgb(255 255 255 / ${0.25 + 0.15 * Math.sin(time * 9)})`);
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.lineTo(from.x + (to.x - from.x) * grown, from.y + (to.y - from.y) * grown);
    pen.stroke();
  }
}

/** @param {Pen} pen @param {Scene} scene @param {Seat} seat @param {number} x @param {number} y */
function drawPlayer(pen, scene, seat, x, y) {
  const { view } = scene;
  const { name, light, face } = COLORS[seat];
  const isAiming = view.turn === seat && view.phase === "aim" && scene.phase !== "over";
  let status = "";
  if (view.winner === seat) status = "Four in a row!";
  else if (isAiming) status = `${seat === scene.seat ? "Your turn" : moodOf(view.confidence)} · ${Math.ceil(view.timeLeft / 30)} s`;
  else if (view.phase === "show" && !view.winner) status = "A drawn round";
  else if (recent.some((effect) => effect.name === "reach" && effect.data.owner === seat)) status = "Threatens four!";

  box(pen, x, y, 470, 200, 28, isAiming ? "#ffffff2c" : "#ffffff10");
  if (isAiming) box(pen, x + 28, y + 186, (414 * view.timeLeft) / TIME_LIMIT, 8, 4, face);
  drawCoin(pen, { x: x + 66, y: y + 66 }, seat, 40);
  write(pen, nameOf(scene, seat), x + 122, y + 68, 46, "white");
  write(pen, status || name, x + 28, y + 146, 34, status ? light : "#ffffff90");
  for (let win = 0; win < WINS_NEEDED; win++) {
    circle(pen, x + 382 + 48 * win, y + 144, 19, "#ffffff50");
    circle(pen, x + 382 + 48 * win, y + 144, 16, win < view.wins[seat] ? face : NIGHT);
  }
}

/** Only a CPU has a confidence, which runs from 0 to 100. @param {number | undefined} confidence */
function moodOf(confidence) {
  if (confidence === undefined) return "To move";
  return confidence > 70 ? "Confident" : confidence < 35 ? "Worried" : "Thinking";
}

/** The strip shows the keys, or, while a finger is aiming, the way to cancel. @param {Pen} pen @param {Scene} scene */
function drawStrip(pen, { view, seat, touches, device, round, w, h }) {
  const top = h - CANCEL_STRIP;
  if (view.turn === seat && view.phase === "aim" && touches.length > 0) {
    box(pen, 0, top, w, CANCEL_STRIP, 0, touches[0].y >= top ? "#a8222690" : "#ffffff18");
    write(pen, "Let go here to cancel", w / 2, top + 100, 42, "white", "center");
    return;
  }
  write(pen, `Round ${round}`, w / 2, top + 65, 42, "#ffffffc0", "center");
  if (seat && device === "pc") write(pen, "← →  aim      Space  drop      1–7  drop there", w / 2, top + 135, 34, "#ffffffa0", "center");
}

/** @param {Scene} scene @param {Seat} seat */
function nameOf(scene, seat) {
  if (seat === scene.seat) return "You";
  const player = scene.players[seat];
  return player?.name ?? scene.meta.opponents?.[player?.cpu ?? -1]?.name ?? (seat === "player1" ? "Player 1" : "Player 2");
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius @param {string | CanvasGradient} fill */
function circle(pen, x, y, radius, fill) {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} w @param {number} h @param {number} radius @param {string | CanvasGradient} fill */
function box(pen, x, y, w, h, radius, fill) {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(x, y, w, h, radius);
  pen.fill();
}

/**
 * Text that begins at the left is squeezed if it is long, so that it stays on its card.
 * @param {Pen} pen @param {string} text @param {number} x @param {number} y @param {number} size @param {string} color @param {CanvasTextAlign} align
 */
function write(pen, text, x, y, size, color, align = "left") {
  pen.font = `600 ${size}px system-ui, sans-serif`;
  pen.fillStyle = color;
  pen.textAlign = align;
  pen.textBaseline = "middle";
  pen.fillText(text, x, y, align === "left" ? 325 : 960);
}
