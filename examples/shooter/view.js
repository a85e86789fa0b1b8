// Draws Petal Storm. The rules turn nobody's sticks, so both seats see the arena the same way up.

/** @import { Effect, Scene, Seat } from "../../host/page/scene.d.ts" */
/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{ x: number, z: number }} Vector */
/** @typedef {{ base: Vector, tilt: Vector } | null} Stick */
/** @typedef {[x: number, z: number, size: number, owner: Seat | null]} Bullet */
/**
 * @typedef {{ owner: Seat, pos: Vector, aim: Vector, hp: number, gun: string, blinking: boolean, novaPercent: number,
 *   sticks: { move: Stick, aim: Stick } }} Ship
 */

export const title = "Petal Storm";
export const controls = {
  mobile: "Left thumb flies, right thumb fires. Skim bullets, then tap the top half for a nova.",
  pc: "WASD flies, and the arrow keys fire. Skim past bullets to fill your nova, then press Space.",
};

// These numbers are those of game.js.
const [ARENA, FLOWER_RADIUS, SHIP_RADIUS, GRAZE_RADIUS, NOVA_RADIUS] = [10000, 900, 230, 750, 3500];
const [MAX_HP, SECONDS, STICK_REACH] = [5, 60, 130];
/** No bullet flies further than this in one frame. */
const MAX_STEP = 400;
/** One of the world's units, in the screen's. */
const SCALE = 0.048;

const COLORS = { player1: "#5ac8ff", player2: "#ffa94d" };
const [PINK, GREEN, FAINT] = ["#ff5fb0", "#7dffb0", "#a79fd6"];
/** How long each effect is shown. @type {Record<string, number>} */
const EFFECT_SECONDS = { graze: 0.25, hit: 0.6, nova: 0.6, pickup: 0.6, bloom: 0.9 };

/** The effects that are still being shown. @type {{ name: string, data: any, start: number, seconds: number }[]} */
let effects = [];

/** @param {Scene} scene */
export const score = ({ view }) => `Health ${view.ships.map((/** @type {Ship} */ ship) => Math.max(0, ship.hp)).join(" – ")}`;

/** @param {Effect} effect @param {Scene} scene */
export function effect({ name, data }, scene) {
  const seconds = EFFECT_SECONDS[name];
  if (seconds) effects.push({ name, data, start: scene.time, seconds });
}

/** @param {Pen} pen @param {Scene} scene */
export function draw(pen, scene) {
  effects = effects.filter(({ start, seconds }) => start <= scene.time && scene.time < start + seconds);
  /** @type {Ship[]} */
  const ships = scene.view.ships;
  for (let star = 1; star < 90; star++) {
    pen.fillStyle = `rgb(200 190 255 / ${0.3 + 0.2 * Math.sin(scene.time * 2 + star)})`;
    pen.fillRect((star * star * 7919) % scene.w, (star * star * star * 613 + star * 97) % scene.h, 4, 4);
  }

  // From here to `restore`, the pen's x and y are the world's x and z.
  pen.save();
  pen.translate(scene.w / 2, scene.h / 2);
  pen.scale(SCALE, SCALE);
  drawArena(pen, scene);
  drawFlower(pen, scene);
  if (scene.view.prize) drawPrize(pen, scene, scene.view.prize);
  ships.forEach((ship, index) => drawShip(pen, scene, ship, scene.previous.view.ships[index]));
  drawBullets(pen, scene);
  drawEffects(pen, scene);
  pen.restore();

  for (const ship of ships) drawPanel(pen, scene, ship);
  const mine = ships.find(({ owner }) => owner === scene.seat);
  if (mine) drawControls(pen, scene, mine);
}

/** The bright part of the rim is the time that is left. @param {Pen} pen @param {Scene} scene */
function drawArena(pen, { view }) {
  const floor = pen.createRadialGradient(0, 0, 0, 0, 0, ARENA);
  ["#42195a", "#1d1242", "#0c0920"].forEach((color, index) => floor.addColorStop(index / 2, color));
  disc(pen, 0, 0, ARENA, floor);
  for (const radius of [2500, 5000, 7500]) ring(pen, 0, 0, radius, 35, "#a78bff1c");
  ring(pen, 0, 0, ARENA + 60, 120, "#3a2f75");
  [pen.strokeStyle, pen.lineCap] = [view.seconds < 10 ? PINK : "#a78bff", "round"];
  pen.beginPath();
  pen.arc(0, 0, ARENA + 60, -Math.PI / 2, ((2 * view.seconds) / SECONDS - 0.5) * Math.PI);
  pen.stroke();
}

/** @param {Pen} pen @param {Scene} scene */
function drawFlower(pen, { view, time }) {
  ["#8f2a86", "#d8409f", "#ff9ed2"].forEach((color, layer) => {
    const length = FLOWER_RADIUS * (1.45 - layer * 0.22 + 0.04 * Math.sin(time * 4));
    pen.fillStyle = color;
    pen.beginPath();
    for (let petal = 0; petal < 8; petal++) {
      const angle = ((petal + layer / 2) * Math.PI) / 4 + time * 0.4;
      addOval(pen, Math.cos(angle) * length * 0.6, Math.sin(angle) * length * 0.6, length * 0.4, length * 0.23, angle);
    }
    pen.fill();
  });
  disc(pen, 0, 0, 620, "#ffe9a8");
  label(pen, view.seconds, 0, 40, 700, "#5a1650");
}

/** @param {Pen} pen @param {Scene} scene @param {{ type: string, pos: Vector }} prize */
function drawPrize(pen, { time }, { type, pos: { x, z } }) {
  disc(pen, x, z, 720 + 80 * Math.sin(time * 6), `${GREEN}28`);
  box(pen, x - 380, z - 380, 760, 760, 200, GREEN);
  label(pen, type === "repair" ? "+" : type[0].toUpperCase(), x, z + 30, 620, "#0c3320");
  label(pen, type, x, z + 1100, 560, GREEN);
}

/** @param {Pen} pen @param {Scene} scene @param {Ship} ship @param {Ship} before */
function drawShip(pen, scene, ship, before) {
  if (ship.hp <= 0) return;
  const color = COLORS[ship.owner];
  pen.save();
  pen.translate(between(before.pos.x, ship.pos.x, scene), between(before.pos.z, ship.pos.z, scene));
  disc(pen, 0, 0, GRAZE_RADIUS, `${color}20`);
  if (ship.novaPercent === 100) ring(pen, 0, 0, NOVA_RADIUS, 45, `${color}60`);
  if (ship.owner === scene.seat) {
    ring(pen, 0, 0, GRAZE_RADIUS, 45, "#ffffffa0");
    if (scene.view.seconds > SECONDS - 5) label(pen, "YOU", 0, -1250, 700, "white");
  }
  if (ship.blinking) pen.globalAlpha = 0.55 + 0.35 * Math.sin(scene.time * 18);
  pen.rotate(Math.atan2(ship.aim.z, ship.aim.x));
  disc(pen, -380, 0, 170 + 40 * Math.sin(scene.time * 30), "#ffffff80");
  pen.fillStyle = color;
  pen.beginPath();
  for (const [x, y] of [[720, 0], [60, 300], [-520, 540], [-300, 0], [-520, -540], [60, -300]]) pen.lineTo(x, y);
  pen.fill();
  // Only this core can be hit.
  disc(pen, 0, 0, SHIP_RADIUS, "#140f2d");
  disc(pen, 0, 0, SHIP_RADIUS - 70, "white");
  pen.restore();
}

/**
 * Bullets have no ids, but they keep their order. So each one was, a frame ago, the next of the earlier list that is close enough.
 * @param {Scene} scene
 */
function glidingBullets(scene) {
  /** @type {Bullet[][]} */
  const [earlier, now] = [scene.previous.view.bullets, scene.view.bullets];
  let next = 0;
  return now.map(([x, z, size, owner]) => {
    const found = earlier.findIndex((old, index) => index >= next && old[2] === size && Math.hypot(old[0] - x, old[1] - z) < MAX_STEP);
    const [oldX, oldZ] = earlier[found] ?? [x, z];
    next = Math.max(next, found + 1);
    return { x: between(oldX, x, scene), z: between(oldZ, z, scene), dx: x - oldX, dz: z - oldZ, size, owner };
  });
}

/** Each layer of one owner's bullets is a single path, which keeps 200 of them cheap. @param {Pen} pen @param {Scene} scene */
function drawBullets(pen, scene) {
  const bullets = glidingBullets(scene);
  for (const [owner, color] of /** @type {const} */ ([[null, PINK], ...Object.entries(COLORS)])) {
    const own = bullets.filter((bullet) => bullet.owner === owner);
    const layers = [{ fill: `${color}30`, width: 1.7, tail: 1 }, { fill: color, width: 1, tail: 0 }, { fill: "#ffffffd0", width: 0.45, tail: 0 }];
    for (const { fill, width, tail } of layers) {
      pen.fillStyle = fill;
      pen.beginPath();
      for (const { x, z, dx, dz, size } of own) {
        const angle = dx || dz ? Math.atan2(dz, dx) : Math.atan2(z, x);
        addOval(pen, x - dx * tail, z - dz * tail, size * width * 1.35 + Math.hypot(dx, dz) * tail, size * width, angle);
      }
      pen.fill();
    }
  }
}

/** @param {Pen} pen @param {Scene} scene */
function drawEffects(pen, scene) {
  for (const { name, data, start, seconds } of effects) {
    const age = (scene.time - start) / seconds;
    const { x, z } = data.at ?? { x: 0, z: 0 };
    const color = name === "pickup" ? GREEN : (COLORS[/** @type {Seat} */ (data.owner)] ?? PINK);
    const reach = Math.sqrt(age) * (name === "graze" ? 500 : name === "nova" || name === "bloom" ? NOVA_RADIUS : 1700);
    pen.globalAlpha = 1 - age;
    ring(pen, x, z, reach, name === "nova" ? 260 : 70, color);
    if (name === "nova") disc(pen, x, z, reach, `${color}50`);
    if (name !== "hit") continue;
    for (let spark = 0; spark < 14; spark++) {
      const far = reach * (0.7 + (spark % 3) * 0.3);
      disc(pen, x + Math.cos(spark * 0.9) * far, z + Math.sin(spark * 0.9) * far, 120, spark % 2 ? color : "white");
    }
    if (data.owner === scene.seat) ring(pen, 0, 0, ARENA - 200, 600, "#ff3355a0");
  }
}

/** A ship's name, health, gun and nova. @param {Pen} pen @param {Scene} scene @param {Ship} ship */
function drawPanel(pen, scene, { owner, hp, gun, novaPercent }) {
  const x = owner === "player1" ? columnOf(scene) : scene.w - columnOf(scene);
  const color = COLORS[owner];
  box(pen, x - 145, 30, 290, 240, 28, "#251c4fd0");
  label(pen, owner === scene.seat ? "You" : scene.players[owner]?.name || owner, x, 72, 42, color, 260);
  for (let point = 0; point < MAX_HP; point++) box(pen, x - 122 + point * 50, 108, 44, 36, 10, point < hp ? color : "#ffffff1c");
  box(pen, x - 122, 160, 244, 40, 10, "#ffffff1c");
  box(pen, x - 122, 160, 2.44 * novaPercent, 40, 10, novaPercent === 100 ? PINK : "#7a5fe0");
  label(pen, "NOVA", x, 182, 28, "white");
  label(pen, `${gun} gun`, x, 235, 32, gun === "twin" ? FAINT : GREEN, 260);
}

/** The top half lets the nova go. In the bottom half, a stick appears wherever a thumb lands. @param {Pen} pen @param {Scene} scene @param {Ship} ship */
function drawControls(pen, scene, { owner, sticks, novaPercent }) {
  const { w, h, keys } = scene;
  const [color, isPc, isReady] = [COLORS[owner], scene.device === "pc", novaPercent === 100];
  const hands = [
    { x: columnOf(scene), stick: sticks.move, name: "FLY", signs: "WASD", codes: ["KeyW", "KeyA", "KeyS", "KeyD"] },
    { x: w - columnOf(scene), stick: sticks.aim, name: "FIRE", signs: "↑←↓→", codes: ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"] },
  ];
  for (const { x, stick, name, signs, codes } of hands) {
    box(pen, x - 130, 330, 260, 90, 45, isReady ? `rgb(255 95 176 / ${0.8 + 0.2 * Math.sin(scene.time * 8)})` : "#ffffff10");
    label(pen, isPc ? "Space: nova" : "Tap: nova", x, 377, 34, isReady ? "white" : "#ffffff50", 230);
    label(pen, name, x, h - 50, 34, FAINT);
    if (isPc && !stick) {
      [[0, -1], [-1, 0], [0, 0], [1, 0]].forEach(([column, row], index) => {
        const [keyX, keyY] = [x + column * 82, h - 135 + row * 82];
        box(pen, keyX - 37, keyY - 37, 74, 74, 14, keys.includes(codes[index]) ? color : "#ffffff1c");
        label(pen, signs[index], keyX, keyY + 2, 38, "white");
      });
      continue;
    }
    const { base, tilt } = stick ?? { base: { x, z: h - 230 }, tilt: { x: 0, z: 0 } };
    disc(pen, base.x, base.z, STICK_REACH, "#ffffff0e");
    ring(pen, base.x, base.z, STICK_REACH, 4, "#ffffff40");
    disc(pen, base.x + tilt.x, base.z + tilt.z, 56, `${color}${stick ? "d0" : "60"}`);
  }
}

/** The middle of the free room to the left of the arena. @param {Scene} scene */
const columnOf = ({ w }) => (w / 2 - ARENA * SCALE) / 2 + 5;

/** The rules move 30 times a second, and the picture glides between two of their frames. @type {(before: number, now: number, scene: Scene) => number} */
const between = (before, now, { fraction }) => before + (now - before) * fraction;

/** Adds an ellipse to the pen's path. @type {(pen: Pen, x: number, y: number, long: number, short: number, angle: number) => void} */
function addOval(pen, x, y, long, short, angle) {
  pen.moveTo(x + Math.cos(angle) * long, y + Math.sin(angle) * long);
  pen.ellipse(x, y, long, short, angle, 0, 2 * Math.PI);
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
