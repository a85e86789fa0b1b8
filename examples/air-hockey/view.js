// Draws Air Hockey from above. The rules follow each finger's ray down to the table, so `camera` also decides where a touch lands.

/** @import { Camera, Effect, Entity, Scene, Seat } from "../../host/page/scene.d.ts" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const title = "Air Hockey";
export const controls = {
  mobile: "Drag your mallet around your half. Five goals win.",
  pc: "Drag your mallet, or steer it with the arrow keys or WASD. Five goals win.",
};

// These sizes are those of game.js, in the world's units.
const [HALF_W, HALF_L, MOUTH, PUCK_R, MALLET_R, HOVER] = [3000, 5200, 1400, 280, 450, 200];
/** So much of each rail is hidden by the block that cuts the corner. */
const CORNER = 636;
const RAIL = 330;

/** @type {Seat[]} */
const SEATS = ["player1", "player2"];
const COLORS = { player1: "#3d97ff", player2: "#ff8542" };
const SHADES = { player1: "#1757b0", player2: "#b8480f" };
/** How long each effect is shown. @type {Record<string, number>} */
const EFFECT_SECONDS = { clack: 0.3, rail: 0.25, serve: 0.5, goal: 1.1, foul: 1.1 };

/** The effects that are still being shown. @type {{ name: string, data: any, start: number, seconds: number }[]} */
let effects = [];

/** @param {Scene} scene */
export const score = ({ view }) => view.score.join(" – ");

/** Each player has their own goal at the bottom. @param {Scene} scene @returns {Camera} */
export function camera({ seat, h }) {
  const span = Math.max(2 * (HALF_W + RAIL) + 240, (2 * (HALF_L + RAIL) * 1000) / (h - 250));
  return { position: { y: 30000 }, target: { y: HOVER }, up: { z: seat === "player2" ? 1 : -1 }, span };
}

/** @param {Effect} effect @param {Scene} scene */
export function effect({ name, data }, scene) {
  effects.push({ name, data, start: scene.time, seconds: EFFECT_SECONDS[name] });
}

/** @param {Pen} pen @param {Scene} scene */
export function draw(pen, scene) {
  effects = effects.filter(({ start, seconds }) => start <= scene.time && scene.time < start + seconds);

  // From here to `restore`, the pen's x and y are the world's x and z.
  const middle = scene.project({ y: HOVER });
  const turn = scene.seat === "player2" ? -1 : 1;
  pen.save();
  pen.translate(middle.x, middle.y);
  pen.scale(turn * middle.scale, turn * middle.scale);
  drawTable(pen, scene);
  drawRipples(pen, scene);
  for (const entity of scene.entities) {
    if (entity.kind === "puck") drawPuck(pen, scene, entity);
  }
  pen.restore();

  for (const entity of scene.entities) {
    if (entity.kind === "mallet") drawMallet(pen, scene, entity);
  }
  drawScoreboard(pen, scene, middle.y - (HALF_L + RAIL) * middle.scale - 62);
  drawHint(pen, scene, middle.y + (HALF_L + RAIL) * middle.scale + 62);
  drawCalls(pen, scene);
}

/** @param {Pen} pen @param {Scene} scene */
function drawTable(pen, scene) {
  const rails = pen.createLinearGradient(0, HALF_L, 0, -HALF_L);
  [SHADES.player1, "#33455e", SHADES.player2].forEach((color, index) => rails.addColorStop(index / 2, color));
  box(pen, -HALF_W - RAIL, -HALF_L - RAIL, 2 * (HALF_W + RAIL), 2 * (HALF_L + RAIL), 800, rails);

  const surface = new Path2D();
  for (const sign of [1, -1]) {
    for (const [x, z] of [[HALF_W, CORNER - HALF_L], [HALF_W, HALF_L - CORNER], [HALF_W - CORNER, HALF_L], [CORNER - HALF_W, HALF_L]]) {
      surface.lineTo(sign * x, sign * z);
    }
  }
  surface.closePath();
  [pen.strokeStyle, pen.lineWidth, pen.lineJoin] = ["#0d223388", 110, "round"];
  pen.stroke(surface);
  pen.fillStyle = "#eef6fc";
  pen.fill(surface);

  pen.fillStyle = "#c3d4e3";
  for (let x = -2600; x <= 2600; x += 400) {
    for (let z = -4600; z <= 4600; z += 400) pen.fillRect(x - 16, z - 16, 32, 32);
  }
  pen.fillRect(-HALF_W, -30, 2 * HALF_W, 60);
  ring(pen, 0, 0, 900, 60, "#c3d4e3");
  disc(pen, 0, 0, 130, "#c3d4e3");

  for (const seat of SEATS) {
    pen.save();
    if (seat === "player2") pen.rotate(Math.PI);
    // A half blinks when its player has kept the puck for almost too long.
    if (scene.view.hurry === seat) {
      pen.save();
      pen.clip(surface);
      box(pen, -HALF_W, 0, 2 * HALF_W, HALF_L, 0, `rgb(255 60 60 / ${0.14 + 0.08 * Math.sin(scene.time * 12)})`);
      pen.restore();
    }
    pen.beginPath();
    pen.arc(0, HALF_L, MOUTH, Math.PI, 0);
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [`${COLORS[seat]}2b`, `${COLORS[seat]}aa`, 60];
    pen.fill();
    pen.stroke();
    box(pen, -MOUTH, HALF_L, 2 * MOUTH, RAIL, 0, "#06111b");
    box(pen, -MOUTH, HALF_L - 30, 2 * MOUTH, 80, 40, COLORS[seat]);
    for (const x of [-1700, 1700]) {
      ring(pen, x, 2500, 520, 40, `${COLORS[seat]}55`);
      disc(pen, x, 2500, 90, `${COLORS[seat]}55`);
    }
    pen.restore();
  }
}

/** @param {Pen} pen @param {Scene} scene */
function drawRipples(pen, scene) {
  for (const { name, data, start, seconds } of effects) {
    const age = (scene.time - start) / seconds;
    const color = data.owner ? COLORS[/** @type {Seat} */ (data.owner)] : "#7f99b3";
    pen.globalAlpha = 1 - age;
    if (name === "goal") {
      const sign = data.owner === "player1" ? -1 : 1;
      for (let spark = 0; spark < 28; spark++) {
        const [angle, reach] = [(Math.PI * (spark + 0.5)) / 28, Math.sqrt(age) * (1500 + (spark % 4) * 600)];
        disc(pen, data.x + Math.cos(angle) * reach, sign * (HALF_L - Math.sin(angle) * reach), 110 - 60 * age, spark % 3 ? color : "#ffc93c");
      }
    } else if (name !== "foul") {
      ring(pen, data.x, data.z, PUCK_R + 600 * (name === "serve" ? 1 - age : age), 70, color);
    }
  }
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {Scene} scene @param {Entity} puck */
function drawPuck(pen, scene, puck) {
  const { x, z } = glide(scene, puck);
  // The tail stops at the rails, or it would stick out of the table after a bounce.
  pen.save();
  pen.beginPath();
  pen.rect(-HALF_W, -HALF_L - RAIL, 2 * HALF_W, 2 * (HALF_L + RAIL));
  pen.clip();
  for (let step = 8; step > 0; step--) disc(pen, x - puck.vx * step * 0.009, z - puck.vz * step * 0.009, PUCK_R - step * 14, "#e0245e1c");
  disc(pen, x, z, PUCK_R, "#a3123f");
  disc(pen, x, z, PUCK_R - 40, "#e0245e");
  ring(pen, x, z, PUCK_R - 130, 35, "#ff8fb0");
  pen.restore();
}

/** It is drawn in the screen's units, so that the light comes from the top for both seats. @param {Pen} pen @param {Scene} scene @param {Entity} mallet */
function drawMallet(pen, scene, mallet) {
  const seat = /** @type {Seat} */ (mallet.owner);
  const { x, y, scale } = scene.project({ ...glide(scene, mallet), y: HOVER });
  const radius = MALLET_R * scale;
  disc(pen, x + 4, y + 9, radius, "#0d223340");
  disc(pen, x, y, radius, SHADES[seat]);
  disc(pen, x, y, radius * 0.9, COLORS[seat]);
  disc(pen, x, y, radius * 0.68, SHADES[seat]);
  const knob = pen.createRadialGradient(x - radius * 0.15, y - radius * 0.25, 0, x, y, radius * 0.5);
  knob.addColorStop(0, "white");
  knob.addColorStop(0.7, COLORS[seat]);
  disc(pen, x, y - 3, radius * 0.48, knob);
  if (seat === scene.seat && scene.view.seconds > 56) label(pen, "YOU", x, y - radius - 32, 38, SHADES[seat]);
}

/** @param {Pen} pen @param {Scene} scene @param {number} y */
function drawScoreboard(pen, { view, seat: mine, players, w }, y) {
  SEATS.forEach((seat, side) => {
    const x = w / 2 + (side ? 280 : -280);
    box(pen, x - 165, y - 44, 330, 88, 44, SHADES[seat]);
    label(pen, view.score[side], x + (side ? -112 : 112), y + 3, 64, "white");
    label(pen, seat === mine ? "You" : players[seat]?.name || seat, x + (side ? 36 : -36), y + 2, 34, "white", 200);
  });
  const clock = `${Math.floor(view.seconds / 60)}:${String(view.seconds % 60).padStart(2, "0")}`;
  const isTied = view.score[0] === view.score[1];
  if (view.golden && isTied) ["Golden", "goal"].forEach((word, line) => label(pen, word, w / 2, y - 20 + 42 * line, 38, "#ffc93c"));
  else label(pen, clock, w / 2, y + 3, 56, view.seconds <= 10 ? "#ffc93c" : "#dbe9f5");
}

/** @param {Pen} pen @param {Scene} scene @param {number} y */
function drawHint(pen, { view, seat, device, keys, w }, y) {
  if (seat && view.hurry === seat) return label(pen, "Shoot, or lose the puck!", w / 2, y, 44, "#ff8a8a");
  if (!seat || device !== "pc") return label(pen, view.rally > 2 ? `Rally of ${view.rally}` : "", w / 2, y, 38, "#8fa9c0");
  [["←", "ArrowLeft", "KeyA"], ["↑", "ArrowUp", "KeyW"], ["↓", "ArrowDown", "KeyS"], ["→", "ArrowRight", "KeyD"]].forEach(([sign, ...codes], index) => {
    const x = w / 2 - 220 + index * 76;
    box(pen, x - 33, y - 33, 66, 66, 12, codes.some((code) => keys.includes(code)) ? COLORS[seat] : "#26415a");
    label(pen, sign, x, y + 2, 38, "white");
  });
  label(pen, "or drag", w / 2 + 150, y + 2, 38, "#8fa9c0");
}

/** @param {Pen} pen @param {Scene} scene */
function drawCalls(pen, scene) {
  for (const { name, data, start, seconds } of effects) {
    if (name !== "goal" && name !== "foul") continue;
    const age = (scene.time - start) / seconds;
    pen.globalAlpha = Math.min(1, 3 * (1 - age));
    const size = 150 * Math.min(1, 0.5 + 5 * age);
    label(pen, name === "goal" ? "GOAL!" : "FOUL", scene.w / 2, scene.h / 2 - 280, size, COLORS[/** @type {Seat} */ (data.owner)]);
  }
}

/** The rules move 30 times a second, and the picture glides between two of their frames. @param {Scene} scene @param {Entity} entity */
function glide({ previous, fraction }, entity) {
  const before = previous.entity(entity.id) ?? entity;
  return { x: before.x + (entity.x - before.x) * fraction, z: before.z + (entity.z - before.z) * fraction };
}

/** @type {(pen: Pen, x: number, y: number, radius: number, color: string | CanvasGradient) => void} */
function disc(pen, x, y, radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** @type {(pen: Pen, x: number, y: number, radius: number, width: number, color: string) => void} */
function ring(pen, x, y, radius, width, color) {
  [pen.strokeStyle, pen.lineWidth] = [color, width];
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}

/** @type {(pen: Pen, x: number, y: number, width: number, height: number, corner: number, color: string | CanvasGradient) => void} */
function box(pen, x, y, width, height, corner, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(x, y, width, height, corner);
  pen.fill();
}

/** @type {(pen: Pen, text: string, x: number, y: number, size: number, color: string, maxWidth?: number) => void} */
function label(pen, text, x, y, size, color, maxWidth) {
  [pen.font, pen.textAlign, pen.textBaseline, pen.fillStyle] = [`bold ${Math.round(size)}px system-ui, sans-serif`, "center", "middle", color];
  pen.fillText(text, x, y, maxWidth);
}
