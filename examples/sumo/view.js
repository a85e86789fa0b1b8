// Draws Marble Sumo in perspective. `camera` looks down at a slant, and `scene.project` puts each point of the world on the screen.

/** @import { Camera, Effect, Entity, Point, Scene, Seat } from "../../host/page/scene.d.ts" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const title = "Marble Sumo";
export const controls = {
  mobile: "Roll with the stick, and tap Dash to charge. Push the other marble off twice to win.",
  pc: "Roll with the arrow keys or WASD, and dash with Space. Push the other marble off twice to win.",
};

// These sizes and places are those of game.js. `up` is measured from the bottom of the screen.
const [RING, BALL] = [5400, 650];
const BAR = { half: 2400, halfDepth: 175, top: 950 };
const STICK = { x: 250, up: 330, radius: 170 };
const BUTTON = { x: 780, up: 330, radius: 150 };

/** @type {Seat[]} */
const SEATS = ["player1", "player2"];
const COLORS = { player1: "#5aa9ff", player2: "#ff9558" };
/** A marble's colours, from its lit side to its dark one. */
const MARBLES = {
  glass: { player1: ["#d8efff", "#3d97ff", "#0f3f8f"], player2: ["#ffe9cf", "#ff7f32", "#9a2f08"] },
  granite: { player1: ["#a9bdd6", "#55759f", "#1d2c44"], player2: ["#dbb7a0", "#a5674a", "#45241a"] },
};
/** Points spread evenly over a ball, so that it can be seen to roll. */
const SPOTS = Array.from({ length: 60 }, (_, index) => {
  const y = 1 - (index + 0.5) / 30;
  return { x: Math.sqrt(1 - y * y) * Math.cos(index * 2.4), y, z: Math.sqrt(1 - y * y) * Math.sin(index * 2.4) };
});
/** How long each effect is shown. @type {Record<string, number>} */
const EFFECT_SECONDS = { dash: 0.4, clash: 0.4, swept: 0.3, fall: 0.9, overtime: 1.5, round: 1.2 };

/** The effects that are still being shown. @type {{ name: string, data: any, start: number, seconds: number }[]} */
let effects = [];

/** @param {Scene} scene */
export const score = ({ view }) => `${view.wins.player1} – ${view.wins.player2}`;

/** The rules turn player2's stick, so that seat looks from the far side. @param {Scene} scene */
const sideOf = ({ seat }) => (seat === "player2" ? -1 : 1);

/** A player's camera aims short of the middle, which lifts the ring clear of the controls. @param {Scene} scene @returns {Camera} */
export function camera(scene) {
  const z = sideOf(scene) * (scene.seat ? 2500 : 300);
  return { position: { y: 30000, z: z + sideOf(scene) * 21000 }, target: { z }, span: 12400 };
}

/** @param {Effect} effect @param {Scene} scene */
export function effect({ name, data }, scene) {
  effects.push({ name, data, start: scene.time, seconds: EFFECT_SECONDS[name] });
}

/** @param {Pen} pen @param {Scene} scene */
export function draw(pen, scene) {
  effects = effects.filter(({ start, seconds }) => start <= scene.time && scene.time < start + seconds);
  const sky = pen.createLinearGradient(0, 0, 0, scene.h);
  ["#1a2340", "#3b4670", "#131a2e"].forEach((color, index) => sky.addColorStop(index / 2, color));
  box(pen, 0, 0, scene.w, scene.h, 0, sky);

  // Things are drawn from back to front. A ball may be behind the platform, behind the bar, or in front of both.
  const side = sideOf(scene);
  const bar = glide(scene, /** @type {Entity} */ (scene.entity("bar")));
  const balls = scene.entities.filter(({ kind }) => kind === "ball").map((ball) => glide(scene, ball));
  balls.sort((a, b) => side * (a.z - b.z));
  const sunk = balls.filter((ball) => ball.y < BALL / 2 && side * ball.z < 0);
  const standing = balls.filter((ball) => !sunk.includes(ball));
  const behind = standing.filter((ball) => isInFront(bar, ball) !== isInFront(bar, camera(scene).position));
  for (const ball of sunk) drawBall(pen, scene, ball);
  drawPlatform(pen, scene);
  for (const ball of standing) drawFootprint(pen, scene, ball);
  for (const ball of behind) drawBall(pen, scene, ball);
  drawBar(pen, scene, bar);
  for (const ball of standing.filter((ball) => !behind.includes(ball))) drawBall(pen, scene, ball);

  drawEffects(pen, scene);
  drawScoreboard(pen, scene);
  if (scene.seat) drawControls(pen, scene, scene.seat);
}

/** @param {Pen} pen @param {Scene} scene */
function drawPlatform(pen, scene) {
  for (let layer = 8; layer > 0; layer--) {
    const radius = RING - Math.max(0, layer - 4) ** 2 * 60;
    polygon(pen, scene, circle({ y: -250 * layer }, radius), `hsl(22 38% ${40 - layer * 3}%)`);
  }
  polygon(pen, scene, circle({}, RING), scene.view.overtime ? "#e8553f" : "#f7ecd0");
  for (let degrees = 0; degrees < 360; degrees += 10) {
    const twist = [[RING, 0], [RING, 1.2], [RING - 330, 3.2], [RING - 330, 2]];
    polygon(pen, scene, twist.map(([radius, more]) => turned({ x: 0, z: 0, facing: (degrees + more) * 1000 }, radius, 0, 0)), "#6b442a55");
  }
  polygon(pen, scene, circle({}, RING - 330), "#c69a62");
  for (let band = 0; band < 7; band++) polygon(pen, scene, circle({}, RING - 420 - band * 700), band % 2 ? "#e2bd85" : "#e8c691");
  for (const seat of SEATS) {
    const line = { x: 0, z: seat === "player1" ? 3000 : -3000, facing: 0 };
    polygon(pen, scene, [[-700, -60], [700, -60], [700, 60], [-700, 60]].map(([x, z]) => turned(line, x, 0, z)), COLORS[seat]);
  }
}

/** A ball's shadow, and an arrow that shows which way a dash would go. @param {Pen} pen @param {Scene} scene @param {Entity} ball */
function drawFootprint(pen, scene, ball) {
  if (Math.hypot(ball.x, ball.z) > RING - 200) return;
  polygon(pen, scene, circle({ x: ball.x, z: ball.z }, BALL), "#3a220f48");
  const { aim, charge } = scene.view.pads[ball.owner];
  const heading = { x: ball.x, z: ball.z, facing: (Math.atan2(aim.z, aim.x) * 180000) / Math.PI };
  const arrow = [[1650, 0], [1150, 330], [1280, 0], [1150, -330]].map(([x, z]) => turned(heading, x, 0, z));
  polygon(pen, scene, arrow, charge === 100 ? MARBLES.glass[/** @type {Seat} */ (ball.owner)][1] : "#3a220f30");
}

/** @param {Pen} pen @param {Scene} scene @param {Entity} bar */
function drawBar(pen, scene, bar) {
  const { half, halfDepth, top } = BAR;
  const corners = [[-half, -halfDepth], [half, -halfDepth], [half, halfDepth], [-half, halfDepth]];
  polygon(pen, scene, corners.map(([x, z]) => turned(bar, x * 1.03, 0, z * 1.9)), "#3a220f38");
  // The two ends come first, and then the long side that faces the camera.
  for (const edge of [1, 3, isInFront(bar, camera(scene).position) ? 2 : 0]) {
    const [[ax, az], [bx, bz]] = [corners[edge], corners[(edge + 1) % 4]];
    const face = [turned(bar, ax, 0, az), turned(bar, bx, 0, bz), turned(bar, bx, top, bz), turned(bar, ax, top, az)];
    polygon(pen, scene, face, edge % 2 ? "#7d1c22" : "#a5262b");
  }
  for (let stripe = 0; stripe < 7; stripe++) {
    const points = corners.map(([x, z]) => turned(bar, (x + (2 * stripe - 6) * half) / 7, top, z));
    polygon(pen, scene, points, stripe % 2 ? "#fff4e0" : "#e23d3d");
  }
}

/** @param {Pen} pen @param {Scene} scene @param {Entity} ball */
function drawBall(pen, scene, ball) {
  const seat = /** @type {Seat} */ (ball.owner);
  const isGranite = scene.looks[seat].ball === "granite";
  const { x, y, scale } = scene.project(ball);
  const radius = BALL * scale;
  const shading = pen.createRadialGradient(x - radius * 0.35, y - radius * 0.45, 0, x, y, radius * 1.1);
  MARBLES[isGranite ? "granite" : "glass"][seat].forEach((color, index) => shading.addColorStop(index / 2, color));
  disc(pen, x, y, radius, shading);
  SPOTS.forEach((spot, index) => {
    const point = rolled(ball, spot);
    // This is 1 for a spot that faces the camera, and below 0 for one on the far side.
    const facing = 0.82 * point.y + 0.57 * sideOf(scene) * point.z;
    if (facing <= 0 || (!isGranite && index % 5 > 0)) return;
    const at = scene.project({ x: ball.x + point.x * BALL * 0.9, y: ball.y + point.y * BALL * 0.9, z: ball.z + point.z * BALL * 0.9 });
    disc(pen, at.x, at.y, radius * facing * (isGranite ? 0.09 : 0.2), isGranite && index % 2 ? "#10141ca0" : "#ffffff70");
  });
  if (!isGranite) disc(pen, x - radius * 0.35, y - radius * 0.45, radius * 0.16, "#ffffffe0");
  if (seat !== scene.seat) return;
  box(pen, x - 48, y - radius - 54, 96, 42, 21, "#131a2ec0");
  label(pen, "YOU", x, y - radius - 31, 28, "white");
}

/** @param {Pen} pen @param {Scene} scene */
function drawEffects(pen, scene) {
  for (const { name, data, start, seconds } of effects) {
    const age = (scene.time - start) / seconds;
    const color = data.owner ? COLORS[/** @type {Seat} */ (data.owner)] : "#ffd65a";
    pen.globalAlpha = Math.min(1, 2 * (1 - age));
    if (name === "overtime" || name === "round") {
      const winner = data.owner && (data.owner === scene.seat ? "Your round!" : `Round to ${nameOf(scene, data.owner)}`);
      label(pen, name === "overtime" ? "Overtime!" : winner || "A drawn round", scene.w / 2, 215 - 20 * age, 68, color, 900);
      continue;
    }
    const { x, y } = scene.project({ x: data.x, y: name === "fall" ? -2000 : BALL / 2, z: data.z });
    const reach = 50 + Math.sqrt(age) * (name === "fall" ? 150 : 50 + Math.min(110, (data.power ?? 0) / 100));
    ring(pen, x, y, reach * 0.8, 10 * (1 - age), "white");
    for (let spark = 0; spark < 10; spark++) {
      disc(pen, x + Math.cos(spark * 0.63) * reach, y + Math.sin(spark * 0.63) * reach, 12 * (1 - age), name === "clash" ? "white" : color);
    }
  }
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {Scene} scene */
function drawScoreboard(pen, scene) {
  const { wins, seconds, overtime } = scene.view;
  SEATS.forEach((seat, index) => {
    const x = index ? 800 : 200;
    box(pen, x - 170, 28, 340, 124, 28, "#0d122480");
    label(pen, seat === scene.seat ? "You" : nameOf(scene, seat), x, 66, 38, COLORS[seat], 300);
    for (const win of [0, 1]) disc(pen, x - 28 + 56 * win, 116, 18, win < wins[seat] ? COLORS[seat] : "#ffffff28");
  });
  label(pen, seconds, 500, 82, 84, overtime ? "#ff7a66" : "white");
  if (overtime) label(pen, "OVERTIME", 500, 138, 30, "#ff7a66");
}

/** @param {Pen} pen @param {Scene} scene @param {Seat} seat */
function drawControls(pen, { view, h, device, keys }, seat) {
  const { knob, charge } = view.pads[seat];
  const [stickY, buttonY] = [h - STICK.up, h - BUTTON.up];
  const held = (/** @type {string[]} */ ...codes) => Number(codes.some((code) => keys.includes(code)));
  const x = knob.x || 80 * (held("ArrowRight", "KeyD") - held("ArrowLeft", "KeyA"));
  const y = knob.y || 80 * (held("ArrowDown", "KeyS") - held("ArrowUp", "KeyW"));
  disc(pen, STICK.x, stickY, STICK.radius, "#ffffff14");
  ring(pen, STICK.x, stickY, STICK.radius, 5, "#ffffff50");
  disc(pen, STICK.x + x, stickY + y + 8, 68, "#00000040");
  disc(pen, STICK.x + x, stickY + y, 68, COLORS[seat]);

  disc(pen, BUTTON.x, buttonY, BUTTON.radius, "#ffffff14");
  disc(pen, BUTTON.x, buttonY, BUTTON.radius - 24, charge === 100 ? COLORS[seat] : "#ffffff18");
  [pen.strokeStyle, pen.lineWidth] = [COLORS[seat], 10];
  pen.beginPath();
  pen.arc(BUTTON.x, buttonY, BUTTON.radius - 5, -Math.PI / 2, (charge / 50 - 0.5) * Math.PI);
  pen.stroke();
  label(pen, "DASH", BUTTON.x, buttonY + 3, 54, charge === 100 ? "#131a2e" : "#ffffff70");
  if (device !== "pc") return;
  label(pen, "Arrows or WASD", STICK.x, stickY + 225, 36, "#aab6d3");
  label(pen, "Space", BUTTON.x, buttonY + 225, 36, "#aab6d3");
}

/** @param {Scene} scene @param {Seat} seat */
const nameOf = ({ players }, seat) => players[seat]?.name || seat;

/** The rules move 30 times a second, and the picture glides between two of their frames. @param {Scene} scene @param {Entity} body @returns {Entity} */
function glide({ previous, fraction }, body) {
  const before = previous.entity(body.id) ?? body;
  const [x, y, z] = ["x", "y", "z"].map((key) => before[key] + (body[key] - before[key]) * fraction);
  // An angle is in thousandths of a degree, and goes the short way round.
  const turn = ((body.facing - before.facing + 540000) % 360000) - 180000;
  return { ...body, x, y, z, facing: before.facing + turn * fraction };
}

/** Takes a point from a body's own axes to the world's. @type {(body: Record<string, number>, x: number, y: number, z: number) => Point} */
function turned(body, x, y, z) {
  const angle = (body.facing * Math.PI) / 180000;
  return { x: body.x + x * Math.cos(angle) - z * Math.sin(angle), y, z: body.z + x * Math.sin(angle) + z * Math.cos(angle) };
}

/** Whether a point is on the side of the bar that its own z axis points to. @param {Entity} bar @param {Partial<Point> | Entity} point */
function isInFront(bar, { x = 0, z = 0 }) {
  const angle = (bar.facing * Math.PI) / 180000;
  return (z - bar.z) * Math.cos(angle) > (x - bar.x) * Math.sin(angle);
}

/** Turns a point by a ball's rotation, which is a quaternion. @param {Entity} ball @param {Point} point */
function rolled({ qx, qy, qz, qw }, { x, y, z }) {
  const twice = 2 / (qx * qx + qy * qy + qz * qz + qw * qw);
  const [tx, ty, tz] = [twice * (qy * z - qz * y), twice * (qz * x - qx * z), twice * (qx * y - qy * x)];
  return { x: x + qw * tx + qy * tz - qz * ty, y: y + qw * ty + qz * tx - qx * tz, z: z + qw * tz + qx * ty - qy * tx };
}

/** The corners of a level circle. @param {Partial<Point>} middle @param {number} radius */
function circle({ x = 0, y = 0, z = 0 }, radius) {
  return Array.from({ length: 60 }, (_, step) => turned({ x, z, facing: step * 6000 }, radius, y, 0));
}

/** Fills a shape whose corners are points of the world. @param {Pen} pen @param {Scene} scene @param {Point[]} points @param {string} color */
function polygon(pen, scene, points, color) {
  pen.fillStyle = color;
  pen.beginPath();
  for (const { x, y } of points.map(scene.project)) pen.lineTo(x, y);
  pen.fill();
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
