// Draws Powder Yard. The rules turn player2's stick, so that seat sees the yard from the far side, with every figure still upright.

/** @import { Effect, Entity, Scene, Seat } from "../../host/page/scene.d.ts" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const title = "Powder Yard";
export const controls = {
  mobile: "Walk with the stick, drop a bomb with the button, and get out of its way. Two rounds win.",
  pc: "Walk with the arrow keys or WASD, and drop a bomb with Space or Z. Two rounds win.",
};

// These numbers are those of game.js. `up` is measured from the bottom of the screen.
const [COLS, ROWS, CELL, FUSE, FLAME_LIFE] = [11, 13, 1000, 70, 12];
const [FLOOR, WALL, CRATE] = [0, 1, 2];
const DIRS = [[0, -1], [1, 0], [0, 1], [-1, 0]];
const STICK = { x: 250, up: 270, radius: 190 };
const BUTTON = { x: 790, up: 270, radius: 160 };
const KEYS = [["ArrowUp", "KeyW"], ["ArrowRight", "KeyD"], ["ArrowDown", "KeyS"], ["ArrowLeft", "KeyA"]];

/** @type {Seat[]} */
const SEATS = ["player1", "player2"];
const COLORS = { player1: "#4a9fff", player2: "#ff8542" };
const INK = "#1d2230";
/** How long each effect is shown. @type {Record<string, number>} */
const EFFECT_SECONDS = { drop: 0.3, explode: 0.3, splinters: 0.6, pickup: 0.8, knockout: 0.9, slam: 0.35, hurry: 1.5 };
/** @type {Record<string, string>} */
const PICKUPS = { bomb: "+1 bomb", fire: "+1 range", boots: "Faster!" };

/** The effects that are still being shown. @type {{ name: string, data: any, start: number, seconds: number }[]} */
let effects = [];

/** @param {Scene} scene */
export const score = ({ view }) => `${view.wins.player1} – ${view.wins.player2}`;

/** @param {Effect} effect @param {Scene} scene */
export function effect({ name, data }, scene) {
  effects.push({ name, data, start: scene.time, seconds: EFFECT_SECONDS[name] });
}

/** @param {Pen} pen @param {Scene} scene */
export function draw(pen, scene) {
  effects = effects.filter(({ start, seconds }) => start <= scene.time && scene.time < start + seconds);
  const lawn = pen.createLinearGradient(0, 0, 0, scene.h);
  ["#1c4230", "#2f6842", "#173626"].forEach((color, index) => lawn.addColorStop(index / 2, color));
  box(pen, 0, 0, scene.w, scene.h, 0, lawn);

  // The yard fills the room between the scoreboard and the controls. Until `restore`, a cell is 100 by 100.
  const [top, bottom] = [150, scene.h - (scene.seat ? STICK.up + STICK.radius + 10 : 20)];
  const size = Math.min(970 / COLS, (bottom - top) / ROWS);
  const shake = effects.some(({ name }) => name === "explode") ? 3 * Math.sin(scene.time * 70) : 0;
  pen.save();
  pen.translate(scene.w / 2 + shake, (top + bottom) / 2);
  pen.scale(size / 100, size / 100);
  drawYard(pen, scene);
  drawEffects(pen, scene);
  pen.restore();

  drawScoreboard(pen, scene);
  if (scene.seat) drawControls(pen, scene, scene.seat);
}

/** @param {Scene} scene */
const turnOf = ({ seat }) => (seat === "player2" ? -1 : 1);

/** Runs `paint` with the pen's origin on a cell, or on a point of the world. @type {(pen: Pen, scene: Scene, place: any, paint: () => void) => void} */
function at(pen, scene, { cell, x, z }, paint) {
  const [col, row] = cell === undefined ? [x / CELL, z / CELL] : [cell % COLS, Math.floor(cell / COLS)];
  pen.save();
  pen.translate(turnOf(scene) * (col - (COLS - 1) / 2) * 100, turnOf(scene) * (row - (ROWS - 1) / 2) * 100);
  paint();
  pen.restore();
}

/** @param {Pen} pen @param {Scene} scene */
function drawYard(pen, scene) {
  const { view, time, previous, fraction } = scene;
  const all = (/** @type {string} */ kind) => scene.entities.filter((entity) => entity.kind === kind);
  box(pen, -50 * COLS - 6, -50 * ROWS - 6, 100 * COLS + 12, 100 * ROWS + 12, 16, "#2a3140");
  view.tiles.forEach((/** @type {number} */ tile, /** @type {number} */ cell) => at(pen, scene, { cell }, () => drawTile(pen, tile, cell)));

  // Red dots mark the cells that a bomb will burn, and grow as its fuse runs down.
  for (const bomb of all("bomb")) {
    const radius = 20 - (13 * bomb.fuse) / FUSE;
    for (const cell of reachOf(view.tiles, bomb)) at(pen, scene, { cell }, () => disc(pen, 0, 0, radius, "#f0402c"));
  }
  const alarm = `rgb(240 30 30 / ${0.75 + 0.2 * Math.sin(time * 14)})`;
  if (view.nextWall !== null) at(pen, scene, { cell: view.nextWall }, () => box(pen, -48, -48, 96, 96, 10, alarm));
  for (const item of all("item")) at(pen, scene, item, () => drawItem(pen, item.type, 3 * Math.sin(time * 5)));
  for (const bomb of all("bomb")) {
    const pulse = 1 + 0.07 * Math.sin((FUSE - bomb.fuse + fraction) ** 2 / 90);
    // The red square shows even while a player stands on the bomb.
    at(pen, scene, bomb, () => box(pen, -47, -47, 94, 94, 20, "#f0402c"));
    at(pen, scene, bomb, () => drawBomb(pen, pulse, COLORS[/** @type {Seat} */ (bomb.owner)]));
  }
  drawFlames(pen, scene, all("flame"));
  for (const player of all("player").sort((a, b) => turnOf(scene) * (a.z - b.z))) {
    // The rules move 30 times a second, and the picture glides between two of their frames.
    const before = previous.entity(player.id) ?? player;
    const place = { x: before.x + (player.x - before.x) * fraction, z: before.z + (player.z - before.z) * fraction };
    at(pen, scene, place, () => drawPlayer(pen, scene, player));
  }
}

/** The open cells in a bomb's cross. @param {number[]} tiles @param {Entity} bomb */
function reachOf(tiles, { cell, power }) {
  const cells = [cell];
  for (const step of [-COLS, 1, COLS, -1]) {
    for (let far = 1; far <= power && tiles[cell + far * step] === FLOOR; far++) cells.push(cell + far * step);
  }
  return cells;
}

/** @param {Pen} pen @param {number} tile @param {number} cell */
function drawTile(pen, tile, cell) {
  if (tile === WALL) {
    box(pen, -49, -49, 98, 98, 10, "#4b566b");
    box(pen, -49, -49, 98, 80, 10, "#7d8aa1");
    box(pen, -38, -39, 76, 60, 6, "#8d9ab0");
    return;
  }
  box(pen, -50.5, -50.5, 101, 101, 0, cell % 2 ? "#8fd06c" : "#84c663");
  if (tile !== CRATE) return;
  box(pen, -46, -44, 92, 92, 8, "#7d4a1f");
  box(pen, -46, -46, 92, 78, 8, "#e0a252");
  box(pen, -35, -36, 70, 58, 3, "#b9772f");
  line(pen, -30, -31, 30, 17, 11, "#e0a252");
  line(pen, 30, -31, -30, 17, 11, "#ecb468");
}

/** @param {Pen} pen @param {number} scale @param {string} color */
function drawBomb(pen, scale, color) {
  pen.scale(scale, scale);
  line(pen, 10, -20, 24, -38, 9, "#e9dcc0");
  disc(pen, 0, 6, 37, color);
  disc(pen, 0, 6, 32, INK);
  disc(pen, -11, -6, 8, "#ffffff90");
  disc(pen, 26, -40, 11, "#ff7a1f");
  disc(pen, 26, -40, 6, "#fff2a8");
}

/** @param {Pen} pen @param {string} type @param {number} lift */
function drawItem(pen, type, lift) {
  pen.translate(0, lift);
  box(pen, -38, -38, 76, 76, 18, "white");
  box(pen, -33, -33, 66, 66, 14, type === "bomb" ? "#b9a2ff" : type === "fire" ? "#8f1f3a" : "#16909c");
  if (type === "bomb") return drawBomb(pen, 0.6, INK);
  pen.fillStyle = "#ffd65a";
  pen.fill(new Path2D(type === "fire" ? "M2-27C8-12 20-6 20 8A20 18 0 0 1-20 8Q-20-4-11-12L-7-2Q-6-18 2-27" : "M-18-23H4V-1L20 5Q25 8 25 21H-18Z"));
}

/** Each flame reaches out to those beside it, in three layers from red to white. @param {Pen} pen @param {Scene} scene @param {Entity[]} flames */
function drawFlames(pen, scene, flames) {
  const burning = new Set(flames.map(({ cell }) => cell));
  ["#f4471c", "#ffae26", "#fff6c8"].forEach((color, layer) => {
    for (const flame of flames) {
      const width = (92 - layer * 28) * (0.55 + (0.45 * flame.life) / FLAME_LIFE) + 4 * Math.sin(scene.time * 40 + flame.cell);
      at(pen, scene, flame, () => {
        disc(pen, 0, 0, width * 0.55, color);
        for (const [dx, dy] of DIRS) {
          if (burning.has(flame.cell + turnOf(scene) * (dx + dy * COLS))) line(pen, 0, 0, dx * 50, dy * 50, width, color);
        }
      });
    }
  });
}

/** @param {Pen} pen @param {Scene} scene @param {Entity} player */
function drawPlayer(pen, scene, player) {
  const seat = /** @type {Seat} */ (player.owner);
  const [dx, dy] = DIRS[player.facing].map((part) => part * turnOf(scene));
  const stride = player.walking && scene.phase === "playing" ? 6 * Math.sin(scene.time * 22) : 0;
  const color = COLORS[seat];
  if (!player.alive) pen.rotate(Math.PI / 2);
  box(pen, -34, 30, 68, 18, 9, "#00000030");
  for (const side of [-1, 1]) disc(pen, side * 14, 34 + side * stride, 11, INK);
  box(pen, -30, -4, 60, 40, 17, INK);
  box(pen, -27, -1, 54, 34, 15, color);
  disc(pen, 0, -14, 31, INK);
  disc(pen, 0, -14, 28, !player.alive ? "#6b625e" : dy < 0 ? "#7a4a2a" : "#ffdcb8");
  if (dy >= 0) for (const side of [-1, 1]) box(pen, dx * 10 + side * 10 - 4, -13, 8, player.alive ? 14 : 4, 4, INK);

  const isBucket = scene.looks[seat].helmet === "bucket";
  const helmet = new Path2D(isBucket ? "M-34-19L-24-60H24L34-19Z" : "M-37-18V-25H-31A31 29 0 0 1 31-25H37V-18Z");
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth, pen.lineJoin] = [isBucket ? "#d5dce6" : color, INK, 6, "round"];
  pen.stroke(helmet);
  pen.fill(helmet);
  if (isBucket) box(pen, -29, -41, 58, 13, 2, color);
  else if (dy >= 0) disc(pen, dx * 20, -36, 10, "#fff6c8");
  if (seat !== scene.seat || !player.alive) return;
  pen.translate(0, -70 + 3 * Math.sin(scene.time * 6));
  const pointer = new Path2D("M0 0L-16-21H16Z");
  pen.fillStyle = "white";
  pen.stroke(pointer);
  pen.fill(pointer);
}

/** @param {Pen} pen @param {Scene} scene */
function drawEffects(pen, scene) {
  for (const { name, data, start, seconds } of effects) {
    const age = (scene.time - start) / seconds;
    pen.globalAlpha = Math.min(1, 2 * (1 - age));
    if (name === "hurry") {
      box(pen, -450, -50 * ROWS, 900, 100, 30, "#b3202a");
      label(pen, "The walls close in!", 0, 54 - 50 * ROWS, 68, "white");
      continue;
    }
    at(pen, scene, name === "pickup" ? scene.entity(data.owner) : data, () => {
      if (name === "pickup") {
        box(pen, -100, -125 - 40 * age, 200, 50, 25, INK);
        return label(pen, PICKUPS[data.type], 0, -98 - 40 * age, 34, "#ffd65a");
      }
      if (name !== "splinters" && name !== "knockout") return ring(pen, 0, 0, 40 + age * (name === "explode" ? 130 : 40), 12 * (1 - age), "white");
      for (let chip = 0; chip < 9; chip++) {
        pen.rotate(0.7 + age / 9);
        box(pen, 20 + Math.sqrt(age) * (50 + (chip % 3) * 25), 0, 26, 12, 3, name === "splinters" ? "#9a5c24" : "white");
      }
    });
  }
}

/** @param {Pen} pen @param {Scene} scene */
function drawScoreboard(pen, scene) {
  const { wins, secondsLeft } = scene.view;
  SEATS.forEach((seat, index) => {
    const x = index ? 615 : 15;
    const { bombsLeft, power, speed } = /** @type {Entity} */ (scene.entity(seat));
    box(pen, x, 14, 370, 122, 24, "#0c1f16b0");
    label(pen, seat === scene.seat ? "You" : scene.players[seat]?.name || seat, x + 135, 47, 36, COLORS[seat], 230);
    for (const win of [0, 1]) disc(pen, x + 286 + 44 * win, 46, 16, win < wins[seat] ? COLORS[seat] : "#ffffff28");
    // Each pair of boots adds 28 to a speed of 145.
    Object.entries({ bomb: bombsLeft, fire: power, boots: 1 + Math.ceil((speed - 145) / 28) }).forEach(([type, count], slot) => {
      label(pen, count, x + 96 + slot * 112, 103, 36, "white");
      pen.save();
      pen.translate(x + 48 + slot * 112, 100);
      pen.scale(0.6, 0.6);
      drawItem(pen, type, 0);
      pen.restore();
    });
  });
  label(pen, secondsLeft > 0 ? secondsLeft : "Hurry!", 500, 78, secondsLeft > 0 ? 80 : 52, secondsLeft > 5 ? "white" : "#ffd65a");
}

/** @param {Pen} pen @param {Scene} scene @param {Seat} seat */
function drawControls(pen, scene, seat) {
  const { h, keys, touches } = scene;
  const pad = scene.view.pads[seat];
  const [stickY, buttonY] = [h - STICK.up, h - BUTTON.up];
  disc(pen, STICK.x, stickY, STICK.radius, "#00000038");
  ring(pen, STICK.x, stickY, STICK.radius, 5, "#ffffff50");
  DIRS.forEach(([dx, dy], dir) => {
    const color = KEYS[dir].some((code) => keys.includes(code)) ? "#ffd65a" : "#a9c4b2";
    const [x, y] = [STICK.x + dx * 150, stickY + dy * 150];
    for (const side of [-1, 1]) line(pen, x, y, x - 26 * (dx + side * dy), y - 26 * (dy + side * dx), 12, color);
  });
  disc(pen, STICK.x + pad.dx, stickY + pad.dy + 8, 70, "#00000040");
  disc(pen, STICK.x + pad.dx, stickY + pad.dy, 70, COLORS[seat]);

  if (scene.device === "pc") {
    label(pen, "Arrows or WASD", STICK.x, h - 40, 36, "#bfe0c8");
    label(pen, "Space or Z", BUTTON.x, h - 40, 36, "#bfe0c8");
  }
  const isDown = keys.includes("Space") || keys.includes("KeyZ") || touches.some(({ x, y }) => Math.hypot(x - BUTTON.x, y - buttonY) <= BUTTON.radius);
  pen.globalAlpha = scene.entity(seat)?.bombsLeft > 0 ? 1 : 0.4;
  disc(pen, BUTTON.x, buttonY, BUTTON.radius, "#00000038");
  ring(pen, BUTTON.x, buttonY, BUTTON.radius, 5, "#ffffff50");
  disc(pen, BUTTON.x, buttonY, BUTTON.radius - (isDown ? 32 : 18), COLORS[seat]);
  pen.translate(BUTTON.x, buttonY - 4);
  drawBomb(pen, isDown ? 1.7 : 2, INK);
}

/** @type {(pen: Pen, x: number, y: number, toX: number, toY: number, width: number, color: string) => void} */
function line(pen, x, y, toX, toY, width, color) {
  [pen.strokeStyle, pen.lineWidth, pen.lineCap] = [color, width, "round"];
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(toX, toY);
  pen.stroke();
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
