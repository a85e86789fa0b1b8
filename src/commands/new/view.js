// Draws the game. This is ordinary JavaScript, which only the browser runs: it can change no match.

/** @import { Camera, Effect, Scene, Seat } from "./scene.d.ts" */

export const title = "Coin chase";
export const controls = { mobile: "Drag anywhere to run. Five coins win.", pc: "Run with the arrow keys, or drag. Five coins win." };

const COLORS = { player1: "#5aa9ff", player2: "#ff9558" };
const RING_SECONDS = 0.5;
/** @type {Seat[]} */
const SEATS = ["player1", "player2"];

/** Where the latest coin was taken, and when. */
let taken = { x: 0, z: 0, time: -Infinity };

/** Each player has their own side at the bottom. @param {Scene} scene @returns {Camera} */
export function camera(scene) {
  return { position: { y: 30000 }, up: { z: scene.seat === "player2" ? 1 : -1 }, span: 2 * scene.view.edge + 1800 };
}

/** Hears of each `g.effect` once. @param {Effect} effect @param {Scene} scene */
export function effect({ name, data }, scene) {
  if (name === "coin") taken = { x: data.x, z: data.z, time: scene.time };
}

/** Runs before a new match, and after a rewind. */
export function reset() {
  taken.time = -Infinity;
}

/** The screen is `scene.w` by `scene.h`, and `scene.view` is `g.state`. @param {CanvasRenderingContext2D} pen @param {Scene} scene */
export function draw(pen, scene) {
  const middle = scene.project({});
  const half = (scene.view.edge + 500) * middle.scale;
  pen.fillStyle = "#22375a";
  pen.beginPath();
  pen.roundRect(middle.x - half, middle.y - half, 2 * half, 2 * half, 40);
  pen.fill();

  for (const entity of scene.entities) {
    if (entity.kind === "coin") {
      disc(pen, scene.project(entity), 220 + 25 * Math.sin(scene.time * 6), "#ffd65a");
    } else {
      // The rules move 30 times a second, and the picture glides between two of their frames.
      const before = scene.previous.entity(entity.id) ?? entity;
      const between = (/** @type {string} */ key) => before[key] + (entity[key] - before[key]) * scene.fraction;
      disc(pen, scene.project({ x: between("x"), z: between("z") }), 340, COLORS[/** @type {Seat} */ (entity.owner)]);
    }
  }

  const age = (scene.time - taken.time) / RING_SECONDS;
  if (age >= 0 && age < 1) disc(pen, scene.project(taken), 300 + 900 * age, `rgb(255 214 90 / ${(1 - age) / 2})`);

  pen.font = "bold 130px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  for (const seat of SEATS) {
    const isNear = seat === (scene.seat ?? "player1");
    pen.fillStyle = COLORS[seat];
    pen.fillText(scene.view.score[seat], middle.x, middle.y + (isNear ? 1 : -1) * (half + 130));
  }
}

/** `radius` is in the world's units. @param {CanvasRenderingContext2D} pen @param {{ x: number, y: number, scale: number }} at @param {number} radius @param {string} color */
function disc(pen, { x, y, scale }, radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius * scale, 0, 2 * Math.PI);
  pen.fill();
}
