// Draws Siege Lanes. The rules divide the screen above the bar into the cells of one's own yard, so that yard is stretched to fill it.
// Nothing can be built in the first and last rows, which leaves them free for the numbers and for a map of the other yard.

/** @import { Effect, Entity, Scene, Seat } from "../../host/page/scene.d.ts" */
/** @import { Pen } from "./assets/shapes.js" */
/** @typedef {ReturnType<typeof layoutOf>} Layout */
/** @typedef {(pen: Pen, scene: Scene, seat: Seat, x: number, y: number) => void} Panel Draws a box of 420 by 92 around a point. */

import { GOLD, drawCoin, drawCreep, drawGate, drawHeart, drawKeep, drawTower } from "./assets/figures.js";
import { at, box, disc, label, ring, shape } from "./assets/shapes.js";

export const title = "Siege Lanes";
export const controls = {
  mobile: "Pick a tower and tap a cell; tap it again to upgrade. Hire creeps to attack and to raise your income.",
  pc: "Click, or use the arrows and 1 2 3 to build or upgrade. Z X C V hire creeps, which attack and raise your income. Hold Space to see the other yard.",
};

// These numbers are those of game.js. The bar has one button for each tower, and then one for each creep.
const [COLS, ROWS, CELL, BAR, MAX_LEVEL] = [9, 13, 1000, 200, 3];
/** @type {Record<string, { cost: number, key: string, reach: number }>} */
const TOWERS = { arrow: { cost: 10, key: "1", reach: 2300 }, cannon: { cost: 26, key: "2", reach: 2700 }, frost: { cost: 18, key: "3", reach: 1800 } };
/** @type {Record<string, { cost: number, key: string, income: number }>} */
const CREEPS = {
  rat: { cost: 6, key: "Z", income: 1 },
  ogre: { cost: 20, key: "X", income: 3 },
  bat: { cost: 16, key: "C", income: 2 },
  slime: { cost: 24, key: "V", income: 3 },
};
const [GATE, KEEP] = [{ col: 4, row: 0 }, { col: 4, row: ROWS - 1 }];

const COLORS = { player1: "#5aa9ff", player2: "#ff9558" };
const [PANEL, PAPER] = ["#2b2118", "#f5e9d0"];
const EFFECT_SECONDS = 0.5;

/** The effects that are still being shown. @type {{ name: string, data: any, start: number }[]} */
let effects = [];

/** @param {Scene} scene */
export const score = ({ view: { yards } }) => `Lives ${Math.max(0, yards.player1.lives)} – ${Math.max(0, yards.player2.lives)}`;

/** @param {Effect} effect @param {Scene} scene */
export function effect({ name, data }, scene) {
  effects.push({ name, data, start: scene.time });
}

/** @param {Pen} pen @param {Scene} scene */
export function draw(pen, scene) {
  effects = effects.filter(({ start }) => start <= scene.time && scene.time < start + EFFECT_SECONDS);
  if (scene.seat) drawForPlayer(pen, scene, scene.seat);
  else drawForSpectator(pen, scene);
}

/** @param {Pen} pen @param {Scene} scene @param {Seat} seat */
function drawForPlayer(pen, scene, seat) {
  const { w, h } = scene;
  const rival = seat === "player1" ? "player2" : "player1";
  const row = (h - BAR) / ROWS;
  // The rules ignore Space and a touch in the top row, so the view is free to use them.
  const isPeeking = scene.keys.includes("Space") || scene.touches.some(({ y }) => y < row);
  const shown = isPeeking ? rival : seat;
  const layout = layoutOf(0, 0, w, h - BAR, false);
  drawGround(pen, scene, shown, layout);

  // The numbers lie on the ground, so that they hide no creep that walks along these rows.
  drawClock(pen, scene, 222, row / 2);
  drawStanding(pen, scene, shown, 222, h - BAR - row / 2);
  drawPurse(pen, scene, shown, w - 222, h - BAR - row / 2);
  drawMap(pen, scene, isPeeking ? seat : rival, w - 222, row / 2);
  drawBattle(pen, scene, shown, layout);
  if (!isPeeking) drawChoices(pen, scene, seat, layout);
  drawBar(pen, scene, seat);
}

/** A spectator sees both yards, laid on their sides. @param {Pen} pen @param {Scene} scene */
function drawForSpectator(pen, scene) {
  const height = Math.min(760, (scene.h - 330) / 2);
  box(pen, 0, 0, scene.w, scene.h, 0, "#4a3b28");
  drawClock(pen, scene, scene.w / 2, scene.h / 2);
  for (const [seat, side] of /** @type {const} */ ([["player1", -1], ["player2", 1]])) {
    const layout = layoutOf(0, scene.h / 2 + side * (55 + height / 2) - height / 2, scene.w, height, true);
    drawGround(pen, scene, seat, layout);
    drawBattle(pen, scene, seat, layout);
    drawStanding(pen, scene, seat, 222, scene.h / 2 + side * (110 + height));
    drawPurse(pen, scene, seat, scene.w - 222, scene.h / 2 + side * (110 + height));
  }
}

/** Fits a yard into a part of the screen. @param {number} left @param {number} top @param {number} width @param {number} height @param {boolean} isSideways */
function layoutOf(left, top, width, height, isSideways) {
  const [cellW, cellH] = isSideways ? [width / ROWS, height / COLS] : [width / COLS, height / ROWS];
  /** Where a point of the yard, or the middle of a cell, is on the screen. @param {Record<string, number>} place */
  const spot = ({ col, row, x = (col + 0.5) * CELL, z = (row + 0.5) * CELL }) => ({
    x: left + ((isSideways ? z : x) * cellW) / CELL,
    y: top + ((isSideways ? x : z) * cellH) / CELL,
  });
  return { cellW, cellH, spot, isSideways, scale: Math.min(cellW, cellH) / 100 };
}

/** The grass, and the way that the creeps will take. @param {Pen} pen @param {Scene} scene @param {Seat} seat @param {Layout} layout */
function drawGround(pen, scene, seat, { spot, cellW, cellH, scale }) {
  for (let row = 0; row < ROWS; row++) {
    for (let col = 0; col < COLS; col++) {
      const { x, y } = spot({ col, row });
      pen.fillStyle = row === GATE.row || row === KEEP.row ? "#6f5b3e" : (col + row) % 2 ? "#7fb257" : "#77a951";
      pen.fillRect(x - cellW / 2, y - cellH / 2, cellW + 1, cellH + 1);
    }
  }
  pen.save();
  pen.beginPath();
  for (const { x, y } of scene.view.yards[seat].way.map(spot)) pen.lineTo(x, y);
  [pen.lineCap, pen.lineJoin, pen.lineDashOffset] = ["round", "round", -scene.time * 40 * scale];
  for (const { width, color, dashes } of [{ width: 66, color: "#b79a62" }, { width: 56, color: "#dcc28b" }, { width: 8, color: "#b79a62", dashes: [4, 30] }]) {
    [pen.lineWidth, pen.strokeStyle] = [width * scale, color];
    pen.setLineDash(dashes?.map((length) => length * scale) ?? []);
    pen.stroke();
  }
  pen.restore();
}

/** All that stands, walks or flies in one yard. @param {Pen} pen @param {Scene} scene @param {Seat} seat @param {Layout} layout */
function drawBattle(pen, scene, seat, layout) {
  /** @type {(place: Record<string, number>, paint: () => void) => void} */
  const on = (place, paint) => at(pen, layout.spot(place).x, layout.spot(place).y, layout.scale, paint);
  on(GATE, () => drawGate(pen));
  on(KEEP, () => drawKeep(pen, COLORS[seat]));
  for (const tower of inYard(scene, seat, "tower")) {
    const angle = (tower.facing * Math.PI) / 180000;
    on(tower, () => {
      drawTower(pen, tower.type, layout.isSideways ? Math.PI / 2 - angle : angle);
      for (let pip = 0; pip < tower.level; pip++) disc(pen, (pip - (tower.level - 1) / 2) * 16, 37, 6, GOLD);
    });
  }
  for (const creep of inYard(scene, seat, "creep")) {
    on(glide(scene, creep), () => {
      if (creep.chilled > 0) disc(pen, 0, 0, 40, "#aeeaffb0");
      drawCreep(pen, creep.type, Math.sin(scene.time * 14 + creep.x));
      if (creep.hp === creep.maxHp) return;
      box(pen, -28, -48, 56, 11, 5, PANEL);
      box(pen, -26, -46, (52 * creep.hp) / creep.maxHp, 7, 3, creep.hp * 3 > creep.maxHp ? "#9cf06b" : "#ff6470");
    });
  }
  const { waiting } = scene.view.yards[seat];
  on(GATE, () => {
    if (waiting === 0) return;
    disc(pen, 30, -26, 23, "#c9283a");
    label(pen, waiting, 30, -24, 28, "white");
  });
  for (const shot of inYard(scene, seat, "shot")) {
    on(glide(scene, shot), () => {
      disc(pen, 0, 0, shot.type === "cannon" ? 14 : 9, shot.type === "frost" ? "#2b6d9c" : PANEL);
      if (shot.type !== "cannon") disc(pen, 0, 0, 6, shot.type === "frost" ? "#e4faff" : GOLD);
    });
  }
  for (const { name, data, start } of effects.filter(({ data }) => data.owner === seat)) {
    const age = (scene.time - start) / EFFECT_SECONDS;
    on(name === "leak" ? KEEP : data, () => {
      pen.globalAlpha = 1 - age;
      const radius = 30 + 80 * Math.sqrt(age);
      if (name !== "build") disc(pen, 0, 0, radius, name === "leak" ? "#ff3344b0" : "#ffa62bb0");
      ring(pen, 0, 0, radius, 8, "white");
      if (name === "leak") label(pen, "−1", 0, -60 - 60 * age, 60, "white");
    });
  }
}

/** The upgrades that the player can pay for, and the keyboard's cursor. @param {Pen} pen @param {Scene} scene @param {Seat} seat @param {Layout} layout */
function drawChoices(pen, scene, seat, { spot, cellW, cellH }) {
  const { gold, cursor, tool } = scene.view.yards[seat];
  const towers = inYard(scene, seat, "tower");
  for (const tower of towers) {
    const cost = TOWERS[tower.type].cost * (tower.level + 1);
    if (tower.level === MAX_LEVEL || cost > gold) continue;
    at(pen, spot(tower).x + 18, spot(tower).y - 42, 1, () => {
      box(pen, -36, -15, 72, 30, 15, `${PANEL}e0`);
      shape(pen, "M-29 7L-21-8L-13 7Z", "#9cf06b");
      label(pen, String(cost), 10, 2, 25, GOLD);
    });
  }
  if (scene.device !== "pc") return;
  const { x, y } = spot(cursor);
  const tower = towers.find((it) => Math.floor(it.x / CELL) === cursor.col && Math.floor(it.z / CELL) === cursor.row);
  const reach = (tower ? TOWERS[tower.type].reach + (tower.level - 1) * 250 : TOWERS[tool].reach) / CELL;
  [pen.strokeStyle, pen.lineWidth] = ["#ffffff60", 3];
  pen.beginPath();
  pen.ellipse(x, y, reach * cellW, reach * cellH, 0, 0, 2 * Math.PI);
  pen.stroke();
  [pen.strokeStyle, pen.lineWidth] = ["white", 7];
  pen.beginPath();
  pen.roundRect(x - cellW / 2 + 3, y - cellH / 2 + 3, cellW - 6, cellH - 6, 14);
  pen.stroke();
}

/** @param {Pen} pen @param {Scene} scene @param {Seat} seat */
function drawBar(pen, { w, h, view, device, keys, touches }, seat) {
  const { gold, tool } = view.yards[seat];
  const width = w / 7;
  box(pen, 0, h - BAR, w, BAR, 0, PANEL);
  Object.entries({ ...TOWERS, ...CREEPS }).forEach(([type, { cost, key }], index) => {
    const isTower = type in TOWERS;
    const isTouched = touches.some(({ x, y }) => y > h - BAR && Math.floor(x / width) === index);
    const isDown = isTouched || keys.includes(isTower ? `Digit${key}` : `Key${key}`);
    at(pen, (index + 0.5) * width, h - BAR / 2, isDown ? 0.92 : 1, () => {
      if (type === tool) box(pen, -71, -98, 142, 196, 20, "white");
      box(pen, -65, -92, 130, 184, 15, isTower ? "#3f5a36" : "#6a4552");
      pen.globalAlpha = gold >= cost ? 1 : 0.4;
      if (!isTower) disc(pen, 0, -38, 44, "#f5e9d0c0");
      at(pen, 0, -36, 0.88, () => (isTower ? drawTower(pen, type, -Math.PI / 4) : drawCreep(pen, type, 0)));
      label(pen, type, 0, 26, 28, PAPER, 120);
      at(pen, isTower ? -26 : -47, 64, 0.65, () => drawCoin(pen));
      label(pen, String(cost), isTower ? 12 : -11, 66, 31, GOLD);
      if (!isTower) label(pen, `+${CREEPS[type].income}`, 38, 66, 26, "#9cf06b");
      pen.globalAlpha = 1;
      if (device !== "pc") return;
      box(pen, -63, -90, 38, 38, 9, PANEL);
      label(pen, key, -44, -69, 28, "white");
    });
  });
}

/** @type {(pen: Pen, scene: Scene, x: number, y: number) => void} */
function drawClock(pen, { view: { wave, secondsLeft } }, x, y) {
  box(pen, x - 210, y - 46, 420, 92, 20, PANEL);
  label(pen, `${Math.floor(secondsLeft / 60)}:${String(secondsLeft % 60).padStart(2, "0")}`, x - 115, y + 3, 52, PAPER);
  label(pen, wave > 0 ? `Wave ${wave}` : "Get ready", x + 90, y + 3, 36, "#c9b48e");
}

/** @type {Panel} */
function drawStanding(pen, scene, seat, x, y) {
  box(pen, x - 210, y - 46, 420, 92, 20, PANEL);
  label(pen, nameOf(scene, seat), x + 85, y + 3, 40, COLORS[seat], 210);
  at(pen, x - 165, y + 2, 1.1, () => drawHeart(pen));
  label(pen, String(Math.max(0, scene.view.yards[seat].lives)), x - 90, y + 3, 52, PAPER);
}

/** @type {Panel} */
function drawPurse(pen, scene, seat, x, y) {
  const { gold, income } = scene.view.yards[seat];
  box(pen, x - 210, y - 46, 420, 92, 20, PANEL);
  at(pen, x + 170, y, 1.2, () => drawCoin(pen));
  label(pen, gold, x + 78, y + 3, 52, GOLD, 125);
  label(pen, `+${income} / 5 s`, x - 95, y + 3, 34, "#9cf06b", 190);
}

/** A small copy of the yard that is not on the screen. @type {Panel} */
function drawMap(pen, scene, seat, x, y) {
  const layout = layoutOf(x + 40, y - 40, 160, 80, true);
  box(pen, x - 210, y - 46, 420, 92, 20, PANEL);
  label(pen, nameOf(scene, seat), x - 135, y - 16, 30, COLORS[seat], 125);
  at(pen, x - 48, y - 17, 0.7, () => drawHeart(pen));
  label(pen, String(Math.max(0, scene.view.yards[seat].lives)), x - 2, y - 15, 36, PAPER);
  if (seat !== scene.seat) label(pen, scene.device === "pc" ? "Hold Space" : "Hold to look", x - 86, y + 23, 26, "#c9b48e");
  drawGround(pen, scene, seat, layout);
  for (const spot of inYard(scene, seat, "tower").map(layout.spot)) box(pen, spot.x - 5, spot.y - 4, 10, 8, 0, PANEL);
  for (const spot of inYard(scene, seat, "creep").map(layout.spot)) disc(pen, spot.x, spot.y, 4, "#e0203a");
}

/** A creep belongs to whoever hired it, and walks in the other's yard. @param {Scene} scene @param {Seat} seat @param {string} kind */
const inYard = (scene, seat, kind) => scene.entities.filter((entity) => entity.kind === kind && (entity.yard ?? entity.owner) === seat);

/** @param {Scene} scene @param {Seat} seat */
const nameOf = (scene, seat) => (seat === scene.seat ? "You" : scene.players[seat]?.name || seat);

/** The rules move 30 times a second, and the picture glides between two of their frames. @param {Scene} scene @param {Entity} entity */
function glide({ previous, fraction }, entity) {
  const before = previous.entity(entity.id) ?? entity;
  return { x: before.x + (entity.x - before.x) * fraction, z: before.z + (entity.z - before.z) * fraction };
}
