// Draws Minichess. The rules read both seats' touches with White at the bottom, so the board is never turned.

/** @import { Effect, Scene, Seat } from "../../host/page/scene.d.ts" */
/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{ square: number, side: number, letter: string }} Man */

export const title = "Minichess";
export const controls = {
  mobile: "Tap a piece, then its square. Take the king to win.",
  pc: "Click a piece, then its square, or use the arrow keys and Space. Take the king to win.",
};

// These match game.js, whose board is as wide as the screen. Square 0 is at the bottom left.
const SIZE = 5;
const BOARD = 1000;
const SQUARE = BOARD / SIZE;
const WHITE = 0;
const BLACK = 1;
const TURN_TICKS = 900;
const MAX_PLIES = 60;
/** @type {Record<string, number>} */
const VALUE = { P: 100, N: 290, B: 310, R: 480, Q: 880, K: 0 };

const SLIDE_SECONDS = 0.2;
const GOLD = "#ffd166";
const RED = "#ff6b5e";
const INKS = [
  { name: "White", light: "#ffffff", dark: "#e0d3b8", line: "#3b2d20", detail: "#3b2d20" },
  { name: "Black", light: "#5d5863", dark: "#221f27", line: "#0f0d12", detail: "#c9c2d1" },
];

// The pieces are SVG paths in a box of 100 by 100. Each is a list of parts, from the back to the front.
const ball = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ r) => `M${x} ${y - r} a${r} ${r} 0 1 0 .01 0 Z`;
const collar = (/** @type {number} */ y) => `M39 ${y} h22 a3.5 3.5 0 0 1 0 7 h-22 a3.5 3.5 0 0 1 0 -7 Z`;
const FOOT = "M26 88 h48 q3 0 3 -3 v-2 q0 -7 -7 -7 H30 q-7 0 -7 7 v2 q0 3 3 3 Z";
/** @type {Record<string, Path2D[]>} */
const SHAPES = Object.fromEntries(
  Object.entries({
    P: ["M33 76 C42 70 44 60 44 52 H56 C56 60 58 70 67 76 Z", ball(50, 36, 12), collar(46)],
    N: ["M31 76 C31 62 44 58 47 46 C42 50 37 50 33 54 C30 59 25 59 22 56 C18 55 16 51 18 47 C23 39 26 32 33 25 L34 12 L42 20 L47 11 L51 20 C70 23 76 48 70 76 Z"],
    B: ["M33 76 C41 72 43 67 43 60 H57 C57 67 59 72 67 76 Z", "M50 18 C62 28 71 41 60 56 H40 C29 41 38 28 50 18 Z", ball(50, 15, 4.5), collar(55)],
    R: ["M32 76 L36 38 H64 L68 76 Z", "M29 17 h10 v8 h6 v-8 h10 v8 h6 v-8 h10 v16 l-6 7 H35 l-6 -7 Z"],
    Q: ["M31 76 L18 31 L34 52 L33 22 L45 49 L50 17 L55 49 L67 22 L66 52 L82 31 L69 76 Z", ball(18, 29, 4.5), ball(33, 20, 4.5), ball(50, 15, 4.5), ball(67, 20, 4.5), ball(82, 29, 4.5)],
    K: ["M47 8 h6 v6 h6 v6 h-6 v12 h-6 v-12 h-6 v-6 h6 Z", "M31 76 C30 65 18 59 19 47 C20 34 38 32 50 45 C62 32 80 34 81 47 C82 59 70 65 69 76 Z", "M50 59 C38 43 41 29 50 29 C59 29 62 43 50 59 Z"],
  }).map(([letter, parts]) => [letter, [...parts, FOOT].map((part) => new Path2D(part))]),
);
/** @type {Record<string, Path2D | undefined>} */
const DETAILS = { N: new Path2D(`${ball(36, 34, 1.2)} M54 28 C64 34 67 48 65 64`), B: new Path2D("M56 32 L48 43"), Q: new Path2D("M35 68 H65"), K: new Path2D("M36 68 H64") };

/** The latest move that this screen has seen. @type {{ from: number, to: number, isCapture: boolean, time: number } | null} */
let move = null;

/** @param {Effect} effect @param {Scene} scene */
export function effect({ name, data }, { time }) {
  move = { from: data.from, to: data.to, isCapture: name === "capture", time };
}

/** @param {Scene} scene */
export function score({ view }) {
  const kings = view.men.filter((/** @type {Man} */ man) => man.letter === "K");
  if (kings.length === 1) return `${INKS[kings[0].side].name} took the king`;
  return `Armies: White ${armyOf(view.men, WHITE)} – ${armyOf(view.men, BLACK)} Black`;
}

/** @param {Pen} pen @param {Scene} scene */
export function draw(pen, scene) {
  const { view, w, h } = scene;
  const top = Math.floor((h - BOARD) / 2);
  // After a rewind or a rematch, the move that was noted is no longer the last one.
  if (move && (move.time > scene.time || move.from !== view.last?.[0] || move.to !== view.last[1])) move = null;
  box(pen, 0, 0, w, h, 0, "#211a14");

  // From here on, the origin is the board's top left corner.
  pen.translate(0, top);
  drawBoard(pen, scene);
  drawMen(pen, scene);
  drawChoices(pen, scene);
  drawLimit(pen, scene);
  drawPlayer(pen, scene, BLACK, -194);
  drawPlayer(pen, scene, WHITE, BOARD + 44);
  if (scene.seat && scene.device === "pc") write(pen, "← ↑ ↓ →  move      Space  choose", BOARD / 2, BOARD + 248, 34, "#ffffffa0", "center");
}

/** Gives the middle of a square. @param {number} square */
const place = (square) => ({ x: ((square % SIZE) + 0.5) * SQUARE, y: (SIZE - 0.5 - Math.floor(square / SIZE)) * SQUARE });
/** An army is counted in pawns. @param {Man[]} men @param {number} side */
const armyOf = (men, side) => (men.reduce((sum, man) => sum + (man.side === side ? VALUE[man.letter] : 0), 0) / 100).toFixed(1);

/** Gives the squares that a man can move to, as one bit for each. @param {Man[]} men @param {Man} man */
function reachOf(men, { square, side, letter }) {
  let reach = 0;
  for (let to = 0; to < SIZE * SIZE; to++) {
    const [across, up] = [(to % SIZE) - (square % SIZE), Math.floor(to / SIZE) - Math.floor(square / SIZE)];
    const steps = Math.max(Math.abs(across), Math.abs(up));
    const there = men.find((man) => man.square === to);
    const [isStraight, isDiagonal] = [across * up === 0, Math.abs(across) === Math.abs(up)];
    const isPawnMove = up === (side === WHITE ? 1 : -1) && Math.abs(across) === (there ? 1 : 0);
    let canGo = { P: isPawnMove, N: Math.abs(across * up) === 2, B: isDiagonal, R: isStraight, Q: isStraight || isDiagonal, K: steps === 1 }[letter];
    for (let step = 1; canGo && letter !== "N" && step < steps; step++) {
      canGo = !men.some((man) => man.square === square + (step * (to - square)) / steps);
    }
    if (canGo && there?.side !== side) reach |= 1 << to;
  }
  return reach;
}

/** Gives a side's king, if the other side could take him. @param {Man[]} men @param {number} side */
function kingInDanger(men, side) {
  const king = men.find((man) => man.side === side && man.letter === "K");
  return king && men.some((man) => man.side !== side && (reachOf(men, man) >> king.square) & 1) ? king : undefined;
}

/** @param {Pen} pen @param {Scene} scene */
function drawBoard(pen, scene) {
  const { last, men, held } = scene.view;
  box(pen, 0, -14, BOARD, BOARD + 28, 0, "#5b4028");
  for (let square = 0; square < SIZE * SIZE; square++) {
    const { x, y } = place(square);
    const isDark = square % 2 === 0;
    const paint = (/** @type {string} */ color) => box(pen, x - SQUARE / 2, y - SQUARE / 2, SQUARE, SQUARE, 0, color);
    paint(isDark ? "#ad7d54" : "#eed9b4");
    if (last?.includes(square)) paint("#f5cf3a70");
    if (held === square) paint("#4f9d69d0");
    const ink = isDark ? "#f6e6c8" : "#94663f";
    if (square < SIZE) write(pen, "abcde"[square], x + 84, y + 80, 28, ink, "center");
    if (square % SIZE === 0) write(pen, String(square / SIZE + 1), x - 84, y - 78, 28, ink, "center");
  }
  for (const side of [WHITE, BLACK]) {
    const king = kingInDanger(men, side);
    if (king) circle(pen, place(king.square).x, place(king.square).y, 92 + 4 * Math.sin(scene.time * 6), "#f03a2eb0");
  }
}

/** The man who has just moved slides to his square, above the others. @param {Pen} pen @param {Scene} scene */
function drawMen(pen, { view, time }) {
  /** @type {Man[]} */
  const men = view.men;
  for (const man of men) if (man.square !== move?.to) drawMan(pen, man, place(man.square), 1.85);
  const mover = men.find((man) => man.square === move?.to);
  if (!move || !mover) return;

  const [from, to, age] = [place(move.from), place(move.to), time - move.time];
  const left = Math.max(0, 1 - age / SLIDE_SECONDS) ** 2;
  for (let chip = 0; move.isCapture && age < 0.6 && chip < 12; chip++) {
    const [angle, distance] = [(chip * Math.PI) / 6, (40 + 170 * age) * (1 + 0.3 * (chip % 2))];
    circle(pen, to.x + distance * Math.cos(angle), to.y + distance * Math.sin(angle), 28 * (0.6 - age), INKS[1 - mover.side].dark);
  }
  drawMan(pen, mover, { x: to.x + (from.x - to.x) * left, y: to.y + (from.y - to.y) * left }, 1.85);
}

/** @param {Pen} pen @param {{ side: number, letter: string }} man @param {{ x: number, y: number }} at @param {number} scale */
function drawMan(pen, { side, letter }, { x, y }, scale) {
  const ink = INKS[side];
  pen.save();
  pen.translate(x - 50 * scale, y - 50 * scale);
  pen.scale(scale, scale);
  box(pen, 20, 83, 62, 9, 5, "#00000030");
  const shade = pen.createLinearGradient(30, 0, 72, 0);
  shade.addColorStop(0, ink.light);
  shade.addColorStop(1, ink.dark);
  Object.assign(pen, { fillStyle: shade, strokeStyle: ink.line, lineWidth: 2.4, lineJoin: "round", lineCap: "round" });
  for (const part of SHAPES[letter]) {
    pen.fill(part);
    pen.stroke(part);
  }
  pen.strokeStyle = ink.detail;
  if (DETAILS[letter]) pen.stroke(DETAILS[letter]);
  pen.restore();
}

/** Marks the held man's moves with dots and his captures with rings, and draws the keyboard's cursor. @param {Pen} pen @param {Scene} scene */
function drawChoices(pen, { view, seat, device, phase }) {
  if (phase === "over") return;
  Object.assign(pen, { fillStyle: "#2f8552d8", strokeStyle: "#2f8552d8", lineWidth: 13 });
  for (let square = 0; square < SIZE * SIZE; square++) {
    if (!((view.hints >> square) & 1)) continue;
    const isCapture = view.men.some((/** @type {Man} */ man) => man.square === square);
    pen.beginPath();
    pen.arc(place(square).x, place(square).y, isCapture ? 90 : 28, 0, 2 * Math.PI);
    if (isCapture) pen.stroke();
    else pen.fill();
  }
  Object.assign(pen, { strokeStyle: "#1e90f0", lineWidth: 10 });
  if (view.turn === seat && device === "pc") pen.strokeRect(place(view.cursor).x - 95, place(view.cursor).y - 95, 190, 190);
}

/** A move is one ply by each side. @param {Pen} pen @param {Scene} scene */
function drawLimit(pen, { view, phase }) {
  const number = Math.ceil((phase === "over" ? view.plies : view.plies + 1) / 2);
  const color = MAX_PLIES - view.plies <= 10 ? GOLD : "#ffffffa0";
  write(pen, `Move ${number} of ${MAX_PLIES / 2}, then the stronger army wins`, BOARD / 2, -244, 36, color, "center");
}

/** @param {Pen} pen @param {Scene} scene @param {number} side @param {number} y */
function drawPlayer(pen, scene, side, y) {
  const { view } = scene;
  const seat = (side === WHITE) === (view.white === "player1") ? "player1" : "player2";
  const isActive = view.turn === seat && scene.phase !== "over";
  const left = (TURN_TICKS - view.timer) / 30;
  const isInCheck = isActive && kingInDanger(view.men, side);
  const accent = isInCheck || left <= 5 ? RED : GOLD;
  const status = [seat === scene.seat ? "Your turn" : "To move", `${Math.ceil(left)} s`, isInCheck && "Check!"].filter(Boolean).join(" · ");

  box(pen, 20, y, 960, 150, 28, isActive ? "#ffffff2c" : "#ffffff10");
  if (isActive) box(pen, 48, y + 138, (904 * left * 30) / TURN_TICKS, 8, 4, accent);
  circle(pen, 102, y + 72, 54, "#ad7d54");
  drawMan(pen, { side, letter: "K" }, { x: 102, y: y + 70 }, 0.92);
  write(pen, nameOf(scene, seat), 180, y + 50, 48, "white");
  write(pen, isActive ? status : INKS[side].name, 180, y + 103, 36, isActive ? accent : "#ffffffa0");
  write(pen, armyOf(view.men, side), 944, y + 58, 64, "white", "right");
  write(pen, "army", 944, y + 108, 30, "#ffffffa0", "right");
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
