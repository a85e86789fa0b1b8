// Draws Draughts. The rules turn player2's touches and arrow keys, so player2's picture is turned too.

/** @import { Effect, Scene, Seat } from "../../host/page/scene.d.ts" */
/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{ row: number, col: number }} Square */
/** @typedef {{ id: number, owner: Seat, king: boolean, x: number, z: number, lift?: number }} Piece */

export const title = "Draughts";
export const controls = {
  mobile: "Tap a ringed piece, then a dot. Jumps are forced.",
  pc: "Click a ringed piece, then a dot, or use the arrow keys and Space. Jumps are forced.",
};

// These match game.js, which looks for touches on a board in the middle of the screen.
const MARGIN = 20;
const SQUARE = 120;
const BOARD = 8 * SQUARE;
const MEN = 12;
const FULL_LIFT = 1000;

const GOLD = "#ffd166";
const RED = "#ff7a68";
const GREEN = "#4fdc85";
const COLORS = {
  player1: { name: "White", light: "#fffaf0", face: "#ead9b8", edge: "#a38c62", crown: "#b07a12" },
  player2: { name: "Red", light: "#f4695a", face: "#c92f2a", edge: "#701512", crown: GOLD },
};
const CROWN = new Path2D("M-21 15 L-26 -12 L-11 0 L0 -20 L11 0 L26 -12 L21 15 Z");

/** The effects of the last second. @type {(Effect & { time: number })[]} */
let recent = [];

/** @param {Effect} effect @param {Scene} scene */
export function effect(effect, scene) {
  recent.push({ ...effect, time: scene.time });
}

/** @param {Scene} scene */
export function score(scene) {
  const pieces = `White ${countOf(scene, "player1")} – ${countOf(scene, "player2")} Red`;
  return scene.view.result ? `${pieces}, ${scene.view.result.reason}` : pieces;
}

/** @param {Pen} pen @param {Scene} scene */
export function draw(pen, scene) {
  const { view, w, h, time } = scene;
  // Time goes back in a rewind or a rematch, so effects from the future are dropped too.
  recent = recent.filter((effect) => effect.time <= time && time < effect.time + 1);
  box(pen, 0, 0, w, h, 0, "#24160e");

  // From here on, the origin is the board's top left corner.
  pen.translate(MARGIN, Math.floor((h - BOARD) / 2));
  drawBoard(pen, scene);
  if (scene.phase !== "over") drawChoices(pen, scene);
  drawPieces(pen, scene);
  drawEffects(pen, scene);

  const near = scene.seat ?? "player1";
  drawPlayer(pen, scene, enemyOf(near), -200);
  drawPlayer(pen, scene, near, BOARD + 50);
  if (view.movesToAdjudication <= 10) {
    write(pen, `Moves until the stronger army wins: ${view.movesToAdjudication}`, BOARD / 2, -255, 34, GOLD, "center");
  } else {
    write(pen, view.record.slice(-4).join("     "), BOARD / 2, -255, 34, "#ffffff80", "center");
  }
  if (scene.seat && scene.device === "pc") {
    write(pen, "← ↑ ↓ →  move     Space  choose     Backspace  let go", BOARD / 2, BOARD + 260, 32, "#ffffffa0", "center");
  }
}

/** Gives the middle of a square on this seat's screen. @param {Scene} scene @param {Square} square */
function place({ seat }, { row, col }) {
  const [x, y] = [(col + 0.5) * SQUARE, (row + 0.5) * SQUARE];
  return seat === "player2" ? { x: BOARD - x, y: BOARD - y } : { x, y };
}

/** @param {Pen} pen @param {Scene} scene */
function drawBoard(pen, scene) {
  box(pen, -MARGIN, -MARGIN + 12, BOARD + 2 * MARGIN, BOARD + 2 * MARGIN, 22, "#120a05");
  box(pen, -MARGIN, -MARGIN, BOARD + 2 * MARGIN, BOARD + 2 * MARGIN, 22, "#7d4f2b");
  box(pen, 0, 0, BOARD, BOARD, 0, "#e6c897");
  // The record names the dark squares by the numbers 1 to 32, as in "11-15" or "22x15x8".
  const lastMove = scene.view.record.at(-1)?.split(/[-x]/) ?? [];
  for (let index = 0; index < 32; index++) {
    const row = Math.floor(index / 4);
    const { x, y } = place(scene, { row, col: 2 * (index % 4) + ((row + 1) % 2) });
    const number = String(index + 1);
    box(pen, x - SQUARE / 2, y - SQUARE / 2, SQUARE, SQUARE, 0, lastMove.includes(number) ? "#94752e" : "#553521");
    write(pen, number, x - 57, y - 48, 19, "#ffffff58");
  }
}

/** `glow` holds the pieces that can move, or, once one is selected, the squares where it can land next. @param {Pen} pen @param {Scene} scene */
function drawChoices(pen, scene) {
  const { selection, glow, cursor, turn } = scene.view;
  const isMyTurn = turn === scene.seat && glow.length > 0;
  for (const square of selection ? [selection.from, ...selection.path] : []) {
    const { x, y } = place(scene, square);
    box(pen, x - SQUARE / 2, y - SQUARE / 2, SQUARE, SQUARE, 0, "#4f9d69");
  }
  for (const square of glow) {
    const { x, y } = place(scene, square);
    if (selection) circle(pen, x, y, 21 + 2 * Math.sin(scene.time * 5), GREEN);
    else if (isMyTurn) circle(pen, x, y + 1, 57 + Math.sin(scene.time * 5), GREEN);
  }
  if (isMyTurn && scene.device === "pc") {
    const { x, y } = place(scene, cursor);
    pen.strokeStyle = "#3fb6ff";
    pen.lineWidth = 9;
    pen.strokeRect(x - 57, y - 57, 114, 114);
  }
}

/** @param {Pen} pen @param {Scene} scene */
function drawPieces(pen, scene) {
  /** @type {Piece[][]} */
  const [pieces, earlier] = [scene.view.pieces, scene.previous.view.pieces];
  // A jumping piece is drawn last, so that it passes over its victim.
  for (const piece of pieces.toSorted((a, b) => (a.lift ?? 0) - (b.lift ?? 0))) {
    // The rules move 30 times a second, and the picture glides between two of their frames.
    const before = earlier.find(({ id }) => id === piece.id) ?? piece;
    const between = (/** @type {"x" | "z" | "lift"} */ key) => (before[key] ?? 0) * (1 - scene.fraction) + (piece[key] ?? 0) * scene.fraction;
    const { x, y } = place(scene, { row: between("z") / 1000, col: between("x") / 1000 });
    const lift = between("lift") / FULL_LIFT;
    circle(pen, x + 2, y + 7, 47, "#00000050");
    drawPiece(pen, piece, x, y - 40 * lift, 1 + 0.25 * lift);
  }
}

/** @param {Pen} pen @param {{ owner: Seat, king: boolean }} piece @param {number} x @param {number} y @param {number} scale */
function drawPiece(pen, { owner, king }, x, y, scale) {
  const { light, face, edge, crown } = COLORS[owner];
  pen.save();
  pen.translate(x, y - 3);
  pen.scale(scale, scale);
  const shine = pen.createLinearGradient(-20, -46, 20, 46);
  shine.addColorStop(0, light);
  shine.addColorStop(0.7, face);
  circle(pen, 0, 8, 46, edge);
  circle(pen, 0, 0, 46, shine);
  for (const radius of king ? [37] : [36, 22]) {
    circle(pen, 0, 0, radius, `${edge}70`);
    circle(pen, 0, 1, radius - 3, shine);
  }
  pen.fillStyle = crown;
  if (king) pen.fill(CROWN);
  pen.restore();
}

/** @param {Pen} pen @param {Scene} scene */
function drawEffects(pen, scene) {
  for (const { name, data, time } of recent) {
    const age = (scene.time - time) / 0.6;
    if (age >= 1 || !data.square) continue;
    const { x, y } = place(scene, data.square);
    pen.globalAlpha = 1 - age;
    if (name === "capture") drawPiece(pen, data.piece, x, y - 50 * age, 1 - 0.6 * age);
    if (name === "capture" && data.combo > 1) write(pen, `×${data.combo}`, x, y - 60 - 50 * age, 60, GOLD, "center");
    if (name === "mustJump" && data.owner === scene.seat) circle(pen, x, y, 55 + 50 * age, `${RED}b0`);
    for (let spark = 0; name === "crown" && spark < 12; spark++) {
      const angle = (spark * Math.PI) / 6;
      circle(pen, x + (50 + 60 * age) * Math.cos(angle), y + (50 + 60 * age) * Math.sin(angle), 8, GOLD);
    }
  }
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {Scene} scene @param {Seat} seat @param {number} y */
function drawPlayer(pen, scene, seat, y) {
  const { view } = scene;
  const isActive = view.turn === seat && scene.phase !== "over";
  let status = COLORS[seat].name;
  if (isActive) status = seat === scene.seat ? "Your turn" : "To move";
  if (isActive && recent.some(({ name, data }) => name === "mustJump" && data.owner === seat)) status = "Must jump";

  box(pen, 0, y, BOARD, 150, 28, isActive ? "#ffffff2c" : "#ffffff10");
  drawPiece(pen, { owner: seat, king: false }, 82, y + 74, 1);
  write(pen, nameOf(scene, seat), 156, y + 50, 48, "white");
  write(pen, status, 156, y + 105, 36, isActive ? GOLD : "#ffffffa0");
  const enemy = enemyOf(seat);
  const taken = MEN - countOf(scene, enemy);
  for (let index = 0; index < taken; index++) drawPiece(pen, { owner: enemy, king: false }, 410 + 24 * index, y + 108, 0.4);
  box(pen, BOARD - 236, y + 27, 210, 96, 18, isActive ? (view.clocks[seat].startsWith("0:") ? RED : GOLD) : "#00000050");
  write(pen, view.clocks[seat], BOARD - 131, y + 78, 64, isActive ? "#24160e" : "#ffffffb0", "center");
}

/** @param {Scene} scene @param {Seat} seat */
const countOf = ({ view }, seat) => view.pieces.filter((/** @type {Piece} */ piece) => piece.owner === seat).length;
/** @param {Seat} seat */
const enemyOf = (seat) => (seat === "player1" ? "player2" : "player1");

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
 * Text that begins at the left is squeezed if it is long, so that a name cannot run into the clock.
 * @param {Pen} pen @param {string} text @param {number} x @param {number} y @param {number} size @param {string} color @param {CanvasTextAlign} align
 */
function write(pen, text, x, y, size, color, align = "left") {
  pen.font = `600 ${size}px system-ui, sans-serif`;
  pen.fillStyle = color;
  pen.textAlign = align;
  pen.textBaseline = "middle";
  pen.fillText(text, x, y, align === "left" ? 540 : 960);
}
