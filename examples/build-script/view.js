// Draws Stones: the pile, and a button for taking one, two or three.

/** @import { Effect, Scene, Seat } from "../../host/page/scene.d.ts" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const title = "Stones";
export const controls = {
  mobile: "Tap a button to take that many stones. Whoever takes the last one wins.",
  pc: "Press 1, 2 or 3, or click, to take stones. Whoever takes the last one wins.",
};

/** The rules take a touch this near the bottom as a press of a button. */
const BUTTONS_HEIGHT = 360;
const COLORS = { player1: "#5aa9ff", player2: "#ff9558" };
const GREYS = ["#8f9aa6", "#a9a79f", "#7d8791", "#b8bcc0"];
const FLIGHT_SECONDS = 0.6;

/** The latest two moves. A CPU answers in the very next frame, so both are in the air at once. @type {{ by: Seat, taken: number, left: number, time: number }[]} */
let moves = [];

/** @param {Effect} effect @param {Scene} scene */
export function effect({ data }, scene) {
  moves = [...moves.slice(-1), { by: data.by, taken: data.taken, left: scene.view.stones, time: scene.time }];
}

/** The turn passes on even after the last stone. @param {Scene} scene */
export function score(scene) {
  return scene.view.stones > 0 ? "" : `${nameOf(scene, scene.view.turn === "player1" ? "player2" : "player1")} took the last stone`;
}

/** @param {Pen} pen @param {Scene} scene */
export function draw(pen, scene) {
  const { stones, turn } = /** @type {{ stones: number, turn: Seat }} */ (scene.view);
  const top = scene.h - BUTTONS_HEIGHT;
  const isMine = turn === scene.seat && scene.phase === "playing";
  // Time goes back in a rewind or a rematch, and what came later is then forgotten.
  moves = moves.filter(({ time }) => time <= scene.time);

  text(pen, `${stones} ${stones === 1 ? "stone" : "stones"}`, 500, 95, 96, "white");
  if (stones > 0) text(pen, turn === scene.seat ? "Your turn" : `${nameOf(scene, turn)} to move`, 500, 190, 52, COLORS[turn]);
  box(pen, 30, 250, 940, top - 360, "#e4d5b4");
  for (let index = 0; index < stones; index++) stone(pen, placeOf(index, top), index, GREYS[index % 4]);

  for (const { by, taken, left, time } of moves) {
    const isNear = by === (scene.seat ?? "player1");
    text(pen, `${nameOf(scene, by)} took ${taken}`, isNear ? 40 : 960, top - 55, 44, COLORS[by], isNear ? "left" : "right", 440);
    const age = Math.min(1, (scene.time - time) / FLIGHT_SECONDS);
    pen.globalAlpha = 1 - age * age;
    for (let index = left; index < left + taken; index++) {
      const { x, y } = placeOf(index, top);
      stone(pen, { x, y: y + (isNear ? 400 : -400) * age * age }, index, COLORS[by]);
    }
    pen.globalAlpha = 1;
  }

  if (scene.seat === null) return;
  const width = scene.w / 3;
  pen.globalAlpha = isMine ? 1 : 0.35;
  for (let count = 1; count <= 3; count++) {
    const x = (count - 0.5) * width;
    const isPressed = scene.keys.includes(`Digit${count}`) || scene.touches.some((touch) => touch.y >= top && Math.abs(touch.x - x) < width / 2);
    box(pen, x - width / 2 + 12, top + 8, width - 24, BUTTONS_HEIGHT - 28, isPressed ? "white" : COLORS[scene.seat]);
    for (let index = 0; index < count; index++) disc(pen, x + (index - (count - 1) / 2) * 80, top + 105, 32, "#11161f");
    text(pen, `Take ${count}`, x, top + 210, 62, "#11161f");
    if (scene.device === "pc") text(pen, `key ${count}`, x, top + 285, 34, "#11161f");
  }
}

/** @param {Scene} scene @param {Seat} seat */
function nameOf(scene, seat) {
  return seat === scene.seat ? "You" : scene.players[seat]?.name || seat;
}

/** The pile has five stones to a row, and room for six rows. @param {number} index @param {number} top Of the buttons. */
function placeOf(index, top) {
  return { x: 150 + (index % 5) * 175, y: 270 + ((Math.floor(index / 5) + 0.5) * (top - 400)) / 6 };
}

/** Its index gives each stone a tilt of its own. @param {Pen} pen @param {{ x: number, y: number }} place @param {number} index @param {string} color */
function stone(pen, { x, y }, index, color) {
  for (const [drop, fill] of /** @type {const} */ ([[9, "#0003"], [0, color]])) {
    pen.beginPath();
    pen.ellipse(x, y + drop, 68, 52, Math.sin(index * 5) * 0.7, 0, 2 * Math.PI);
    pen.fillStyle = fill;
    pen.fill();
  }
  disc(pen, x - 20, y - 18, 13, "#fff4");
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} w @param {number} h @param {string} fill */
function box(pen, x, y, w, h, fill) {
  pen.beginPath();
  pen.roundRect(x, y, w, h, 40);
  pen.fillStyle = fill;
  pen.fill();
}

/** Text that is wider than `width` is squeezed. @param {Pen} pen @param {string | number} words @param {number} x @param {number} y @param {number} size @param {string} color @param {CanvasTextAlign} [align] */
function text(pen, words, x, y, size, color, align = "center", width = 940) {
  pen.font = `${size >= 36 ? "bold " : ""}${size}px system-ui, sans-serif`;
  pen.textAlign = align;
  pen.textBaseline = "middle";
  pen.fillStyle = color;
  pen.fillText(String(words), x, y, width);
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius @param {string} color */
function disc(pen, x, y, radius, color) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = color;
  pen.fill();
}
