// Draws Reversi. The rules read both seats' touches the same way up, so the board is never turned.

/** @import { Effect, Scene, Seat } from "../../host/page/scene.d.ts" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const title = "Reversi";
export const controls = {
  mobile: "Tap a dot to trap a line of discs. The most discs win.",
  pc: "Click a dot to trap a line of discs, or use the arrow keys and Space. The most discs win.",
};

// These match game.js, which looks for touches on a board in the middle of the screen.
const MARGIN = 20;
const SQUARE = 120;
const BOARD = 8 * SQUARE;
const BLACK = 1;
const WHITE = -1;
const TURN_SECONDS = 20;
const RING_SECONDS = 0.1;

const FLIP_SECONDS = 0.3;
const GOLD = "#ffd166";
const RED = "#ff6b5e";
/** The options of the look "cloth". @type {Record<string, { light: string, dark: string, room: string }>} */
const CLOTHS = {
  green: { light: "#2fa06a", dark: "#1a7048", room: "#0d281d" },
  blue: { light: "#3d8bd0", dark: "#22588f", room: "#0e1f35" },
};

/** The effects of the last second. @type {(Effect & { time: number })[]} */
let recent = [];
/** The board as it was last drawn, and as it was before the latest move. The discs that differ are the ones that turn over. */
let drawn = { rows: /** @type {number[][]} */ ([]), time: -Infinity };
let beforeMove = drawn;

/** @param {Effect} effect @param {Scene} scene */
export function effect(effect, scene) {
  recent.push({ ...effect, time: scene.time });
  if (effect.name === "place") beforeMove = drawn;
}

/** @param {Scene} scene */
export function score({ view }) {
  return `Black ${view.black} – ${view.white} White`;
}

/** @param {Pen} pen @param {Scene} scene */
export function draw(pen, scene) {
  const { view, w, h, time } = scene;
  // Time goes back in a rewind or a rematch, so effects from the future are dropped too.
  recent = recent.filter((effect) => effect.time <= time && time < effect.time + 1);
  const cloth = CLOTHS[scene.looks.player1.cloth] ?? CLOTHS.green;
  box(pen, 0, 0, w, h, 0, cloth.room);

  // From here on, the origin is the board's top left corner.
  pen.translate(MARGIN, Math.floor((h - BOARD) / 2));
  drawBoard(pen, cloth);
  drawDiscs(pen, scene);
  drawMarks(pen, scene);

  const near = scene.seat ?? "player1";
  drawPlayer(pen, scene, near === "player1" ? "player2" : "player1", -200);
  drawPlayer(pen, scene, near, BOARD + 50);
  drawBalance(pen, view, -262);
  if (scene.seat && scene.device === "pc") write(pen, "← ↑ ↓ →  move      Space  place", BOARD / 2, BOARD + 260, 34, "#ffffffa0", "center");
  drawn = { rows: view.rows, time };
}

/** @param {Pen} pen @param {{ light: string, dark: string }} cloth */
function drawBoard(pen, cloth) {
  box(pen, -MARGIN, -MARGIN + 12, BOARD + 2 * MARGIN, BOARD + 2 * MARGIN, 22, "#2b190c");
  box(pen, -MARGIN, -MARGIN, BOARD + 2 * MARGIN, BOARD + 2 * MARGIN, 22, "#6e4524");
  const felt = pen.createRadialGradient(BOARD / 2, BOARD / 2.4, 100, BOARD / 2, BOARD / 2, BOARD * 0.75);
  felt.addColorStop(0, cloth.light);
  felt.addColorStop(1, cloth.dark);
  box(pen, 0, 0, BOARD, BOARD, 6, felt);
  for (let line = SQUARE; line < BOARD; line += SQUARE) {
    box(pen, line - 1.5, 0, 3, BOARD, 0, "#00000048");
    box(pen, 0, line - 1.5, BOARD, 3, 0, "#00000048");
  }
  for (const col of [2, 6]) for (const row of [2, 6]) circle(pen, col * SQUARE, row * SQUARE, 8, "#00000080");
}

/** The trapped discs turn over in a ripple, in step with the rules' sounds. @param {Pen} pen @param {Scene} scene */
function drawDiscs(pen, { view, time }) {
  const move = recent.findLast(({ name }) => name === "place");
  const sawBefore = move && beforeMove.time <= move.time && move.time - beforeMove.time < 0.4;
  for (let row = 0; row < 8; row++) {
    for (let col = 0; col < 8; col++) {
      const colour = view.rows[row][col];
      if (!colour) continue;
      const [x, y] = [middle(col), middle(row)];
      if (!sawBefore || beforeMove.rows[row][col] === colour) {
        disc(pen, x, y, 50, colour);
        continue;
      }
      const distance = Math.max(Math.abs(col - move.data.col), Math.abs(row - move.data.row));
      const done = clamp((time - move.time - Math.max(0, distance - 1) * RING_SECONDS) / FLIP_SECONDS);
      if (distance === 0) disc(pen, x, y, 50 + 18 * (1 - done) ** 3, colour);
      else disc(pen, x, y - 16 * Math.sin(done * Math.PI), 50, done < 0.5 ? -colour : colour, Math.abs(Math.cos(done * Math.PI)));
    }
  }
}

/** Marks the last move, the legal moves, the cursor and the latest effects. @param {Pen} pen @param {Scene} scene */
function drawMarks(pen, scene) {
  const { view } = scene;
  const isMyTurn = view.turn === scene.seat && view.hints.length > 0;
  if (view.last) circle(pen, middle(view.last[0]), middle(view.last[1]), 11, RED);
  for (const [col, row] of view.hints) {
    circle(pen, middle(col), middle(row), isMyTurn ? 17 + 2 * Math.sin(scene.time * 5) : 11, isMyTurn ? GOLD : "#00000038");
  }
  // The cursor also follows a finger, to show where the disc will go when the finger lifts.
  if (isMyTurn && (scene.device === "pc" || scene.touches.length > 0)) outline(pen, view.cursor[0], view.cursor[1], -6, "white");

  for (const { name, data, time } of recent) {
    const age = scene.time - time;
    pen.globalAlpha = clamp(1 - 1.6 * age);
    if (name === "nope" && data.owner === scene.seat) outline(pen, data.col, data.row, -6, RED);
    if (name === "corner" && view.last) outline(pen, view.last[0], view.last[1], 120 * age, GOLD);
  }
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {Scene} scene @param {Seat} seat @param {number} y */
function drawPlayer(pen, scene, seat, y) {
  const { view } = scene;
  const isBlack = seat === view.blackSeat;
  const isChoosing = view.turn === seat && view.secondsLeft !== null && scene.phase !== "over";
  const hasPassed = recent.some(({ name, data }) => name === "pass" && data.owner === seat);
  const accent = isChoosing && view.secondsLeft <= 5 ? RED : GOLD;
  let status = isBlack ? "Black" : "White";
  if (isChoosing) status = `${seat === scene.seat ? "Your turn" : "To move"} · ${view.secondsLeft} s`;
  else if (hasPassed) status = "No move, so the turn passes";

  box(pen, 0, y, BOARD, 150, 28, isChoosing ? "#ffffff2c" : "#ffffff12");
  if (isChoosing) box(pen, 28, y + 138, ((BOARD - 56) * view.secondsLeft) / TURN_SECONDS, 8, 4, accent);
  disc(pen, 82, y + 70, 46, isBlack ? BLACK : WHITE);
  write(pen, nameOf(scene, seat), 156, y + 50, 48, "white");
  write(pen, status, 156, y + 103, 36, isChoosing || hasPassed ? accent : "#ffffffa0");
  // At the end, the rules count both piles up from nothing.
  const count = Math.min(isBlack ? view.black : view.white, view.counted || Infinity);
  write(pen, String(count), BOARD - 36, y + 76, 92, "white", "right");
}

/** Each colour fills the bar from its own end, by its share of the 64 squares. @param {Pen} pen @param {Scene["view"]} view @param {number} y */
function drawBalance(pen, view, y) {
  const [black, white] = [view.black, view.white].map((count) => (BOARD * Math.min(count, view.counted || Infinity)) / 64);
  box(pen, -4, y - 4, BOARD + 8, 30, 15, "#ffffff38");
  box(pen, 0, y, black, 22, 11, "#0b0c10");
  box(pen, BOARD - white, y, white, 22, 11, "#f4f1e8");
  box(pen, BOARD / 2 - 2, y - 10, 4, 42, 2, GOLD);
}

/** A disc that is turning over has a `width` below 1. @param {Pen} pen @param {number} x @param {number} y @param {number} radius @param {number} colour */
function disc(pen, x, y, radius, colour, width = 1) {
  pen.save();
  pen.translate(x, y);
  pen.scale(Math.max(width, 0.08), 1);
  const face = pen.createLinearGradient(-radius / 2, -radius, radius / 2, radius);
  face.addColorStop(0, colour === BLACK ? "#4b505b" : "#ffffff");
  face.addColorStop(0.7, colour === BLACK ? "#121318" : "#e4e0d4");
  circle(pen, 2, 7, radius, "#00000050");
  circle(pen, 0, 2, radius, colour === BLACK ? "#000000" : "#a9a597");
  circle(pen, 0, -2, radius, face);
  pen.restore();
}

/** @param {Pen} pen @param {number} col @param {number} row @param {number} grow @param {string} color */
function outline(pen, col, row, grow, color) {
  pen.strokeStyle = color;
  pen.lineWidth = 7;
  pen.beginPath();
  pen.roundRect(col * SQUARE - grow, row * SQUARE - grow, SQUARE + 2 * grow, SQUARE + 2 * grow, 16);
  pen.stroke();
}

/** @param {number} colOrRow */
const middle = (colOrRow) => (colOrRow + 0.5) * SQUARE;
/** @param {number} share */
const clamp = (share) => Math.max(0, Math.min(1, share));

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
 * Text that begins at the left is squeezed if it is long, so that a name cannot run into the score.
 * @param {Pen} pen @param {string} text @param {number} x @param {number} y @param {number} size @param {string} color @param {CanvasTextAlign} align
 */
function write(pen, text, x, y, size, color, align = "left") {
  pen.font = `600 ${size}px system-ui, sans-serif`;
  pen.fillStyle = color;
  pen.textAlign = align;
  pen.textBaseline = "middle";
  pen.fillText(text, x, y, align === "left" ? 540 : 960);
}
