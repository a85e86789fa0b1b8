// Draws Marchlands. The rules turn player2's touches and arrow keys, so player2's island is turned too.

/** @import { Effect, Scene, Seat } from "../../host/page/scene.d.ts" */
/** @import { Cell, Pen } from "./assets/art.js" */

import { box, circle, COLORS, drawArmy, drawArrow, drawIcon, drawTile, outlineHex, write } from "./assets/art.js";

export const title = "Marchlands";
export const controls = {
  mobile: "Tap your army, then a neighbour to march. Take their keep, or end with more land and tax.",
  pc: "Click your army, then a neighbour to march. Take their keep, or end with more land and tax.",
};

// These match game.js, which splits the bottom of the screen into four buttons.
const BAR = 220;
const BUTTONS = [
  { type: "recruit", label: "Recruit", key: "1", gain: "+4 troops" },
  { type: "farm", label: "Farm", key: "2", gain: "+3 tax" },
  { type: "tower", label: "Tower", key: "3", gain: "+3 cover" },
  { type: "end", label: "End turn", key: "Enter", gain: "" },
];
const DIRECTIONS = [[1, 0], [1, -1], [0, -1], [-1, 0], [-1, 1], [0, 1]];

const GOLD = "#ffd166";
const RED = "#ff8577";
const PANEL = "#0f2536";
const MARCH_SECONDS = 0.25;
/** @type {Record<string, string>} */
const LORE = {
  plain: "Plain: tax 1, fit for a farm",
  forest: "Forest: tax 1, cover 1",
  hill: "Hill: cover 2",
  lake: "Lake: no way through",
  mine: "Mine: tax 2 to 6",
  ruin: "Ruin: cover 1",
  keep: "Keep: tax 4, cover 3, recruits",
  tower: "Tower: cover 3, recruits",
  farm: "Farm: tax 3",
};
/** @type {Record<string, string>} */
const OMENS = {
  harvest: "A rich harvest gives everyone 5 gold",
  plague: "A plague thins the large armies",
  uprising: "The forests rise in revolt",
  fair: "A fair makes troops and farms cheap",
};

/** The effects of the last two seconds. @type {(Effect & { time: number })[]} */
let recent = [];

/** @param {Effect} effect @param {Scene} scene */
export function effect(effect, scene) {
  recent.push({ ...effect, time: scene.time });
}

/** @param {Scene} scene */
export function score({ view }) {
  if (view.result?.how === "conquest") return `${COLORS[view.result.winner].name} stormed the keep`;
  return `Wealth: Blue ${wealthOf(view.realms.player1)} – ${wealthOf(view.realms.player2)} Red`;
}

/** @param {Pen} pen @param {Scene} scene */
export function draw(pen, scene) {
  const { view, w, h, time } = scene;
  // Time goes back in a rewind or a rematch, so effects from the future are dropped too.
  recent = recent.filter((effect) => effect.time <= time && time < effect.time + 2);
  box(pen, 0, 0, w, h, 0, "#22577a");
  for (let wave = 0; wave < 40; wave++) box(pen, ((wave * 383) % w) + 12 * Math.sin(time + wave), (wave * h) / 40, 50, 5, 3, "#ffffff14");

  const island = islandOf(scene);
  drawIsland(pen, scene, island);
  drawMarches(pen, scene, island);
  drawEffects(pen, scene, island);

  const near = scene.seat ?? "player1";
  const year = view.calendar === "last year" ? `Last year of ${view.years}` : `Year ${view.calendar} of ${view.years}`;
  const limit = view.stackLimit === false ? "No troop limit" : `${view.stackLimit} troops a hex`;
  write(pen, `${view.title} · ${year} · ${limit}`, w / 2, 46, 36, "white", "center", w - 40);
  drawRealm(pen, scene, near, 14, 88);
  drawRealm(pen, scene, near === "player1" ? "player2" : "player1", 506, 88);
  drawNews(pen, scene, 316);
  drawAdvice(pen, scene, h - BAR);
  BUTTONS.forEach((button, index) => drawButton(pen, scene, button, (index * w) / 4, h - BAR));
}

/** Lays the hexes out as `hexUnder` in game.js does. `step` is the distance between two of them. @param {Scene} scene */
function islandOf({ view, seat, w, h }) {
  /** @type {[string, Cell][]} */
  const cells = Object.entries(view.cells);
  const step = Math.floor(w / (2 * Math.max(...cells.map(([, cell]) => cell.q)) + 1));
  const flip = seat === "player2" ? -1 : 1;
  /** @param {string} key */
  function place(key) {
    const { q, r } = view.cells[key];
    return { x: w / 2 + flip * step * (q + r / 2), y: h / 2 + flip * step * r * 0.866 };
  }
  return { cells, step, place };
}
/** @typedef {ReturnType<typeof islandOf>} Island */

/** @param {Pen} pen @param {Scene} scene @param {Island} island */
function drawIsland(pen, scene, { cells, step, place }) {
  const { view } = scene;
  for (const [key] of cells) circle(pen, place(key).x, place(key).y + 6, step * 0.74, "#31749b");
  for (const [key] of cells) circle(pen, place(key).x, place(key).y, step * 0.61, "#e0cd9a");
  for (const [key, cell] of cells) drawTile(pen, cell, place(key), step);

  if (view.selected && scene.phase !== "over") {
    outlineHex(pen, place(view.selected), step, PANEL, 15);
    outlineHex(pen, place(view.selected), step, "white", 8);
  }
  if (isMyTurn(scene) && scene.device === "pc") {
    pen.setLineDash([10, 8]);
    outlineHex(pen, place(cursorOf(scene)), step * 1.13, "#0b1620", 7);
    pen.setLineDash([]);
  }

  // A dotted trail shows the last march, and its army slides along it.
  const trail = view.news.findLast((/** @type {any} */ entry) => entry.path)?.path.map(place);
  for (const share of trail ? [0.38, 0.5, 0.62] : []) {
    const { x, y } = between(trail[0], trail[1], share);
    circle(pen, x, y, 5, PANEL);
  }
  const march = recent.findLast(({ name, time }) => name === "march" && scene.time - time < MARCH_SECONDS);
  for (const [key, cell] of cells) {
    const isArriving = march && march.data.path[1] === key;
    const at = isArriving ? between(place(march.data.path[0]), place(key), (scene.time - march.time) / MARCH_SECONDS) : place(key);
    if (cell.owner) drawArmy(pen, cell, at, step);
  }
}

/** An arrow points at each hex that the selected army can march to. It is orange where there would be a battle. @param {Pen} pen @param {Scene} scene @param {Island} island */
function drawMarches(pen, scene, { step, place }) {
  const { cells, selected } = scene.view;
  const from = cells[selected];
  if (!isMyTurn(scene) || !from || from.troops < 2) return;
  for (const [q, r] of DIRECTIONS) {
    const key = `${from.q + q},${from.r + r}`;
    const to = cells[key];
    if (!to || to.terrain === "lake" || (to.owner === from.owner && isFull(scene.view, to))) continue;
    const at = between(place(selected), place(key), 0.68 + 0.025 * Math.sin(scene.time * 6));
    drawArrow(pen, place(selected), at, step, to.owner && to.owner !== from.owner ? "#ff7a1a" : "white");
  }
}

/** @param {Pen} pen @param {Scene} scene @param {Island} island */
function drawEffects(pen, scene, { step, place }) {
  for (const { name, data, time } of recent) {
    const age = scene.time - time;
    if (age >= 1) continue;
    pen.globalAlpha = Math.min(1, 2 - 2 * age);
    for (const key of data.struck || []) outlineHex(pen, place(key), step * (1 + age / 3), "#8b3fd6", 10);
    if (!data.where) continue;
    const { x, y } = place(data.where);
    for (let spark = 0; spark < 10; spark++) {
      const [angle, distance] = [(spark * Math.PI) / 5, step * (0.3 + 0.5 * Math.sqrt(age))];
      circle(pen, x + distance * Math.cos(angle), y + distance * Math.sin(angle), 10 * (1 - age), name === "battle" ? "#ff5a2e" : "white");
    }
    if (name === "recruit") write(pen, `+${data.troops}`, x, y - 40 - 50 * age, 50, PANEL, "center");
  }
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {Scene} scene @param {Seat} seat @param {number} x @param {number} y */
function drawRealm(pen, scene, seat, x, y) {
  const { view } = scene;
  const realm = view.realms[seat];
  const isActive = view.turn === seat && scene.phase !== "over";
  if (isActive) box(pen, x - 5, y - 5, 490, 200, 29, GOLD);
  box(pen, x, y, 480, 190, 24, PANEL);
  circle(pen, x + 42, y + 44, 20, COLORS[seat].army);
  write(pen, nameOf(scene, seat), x + 76, y + 46, 40, "white", "left", 200);
  const income = recent.findLast(({ name, data }) => name === "turn" && data.owner === seat);
  if (income) write(pen, `+${income.data.gold}`, x + 336, y + 46, 32, GOLD, "right");
  circle(pen, x + 360, y + 44, 16, GOLD);
  write(pen, String(realm.gold), x + 386, y + 46, 44, GOLD, "left", 80);
  write(pen, `Wealth ${wealthOf(realm)} · Troops ${realm.troops}`, x + 22, y + 100, 30, "#ffffffc0", "left", 440);
  if (!isActive) return write(pen, `Land ${realm.land} + tax ${realm.tax}`, x + 22, y + 152, 30, "#ffffff80");
  const orders = `${view.ordersLeft} ${view.ordersLeft === 1 ? "order" : "orders"}`;
  write(pen, `${seat === scene.seat ? "Your turn: " : ""}${orders} · ${view.seconds} s`, x + 22, y + 152, 33, view.seconds <= 5 ? RED : GOLD, "left", 440);
}

/** Tells of the latest event that is more than a march. @param {Pen} pen @param {Scene} scene @param {number} y */
function drawNews(pen, scene, y) {
  const entry = scene.view.news.findLast((/** @type {{ what: string }} */ { what }) => ["omen", "battle", "loot", "build", "recruit"].includes(what));
  if (!entry) return;
  const who = entry.owner && nameOf(scene, entry.owner);
  const find = typeof entry.found === "number" ? `${entry.found} gold` : entry.found === "curse" ? "a curse" : entry.found || "nothing";
  /** @type {Record<string, string>} */
  const texts = {
    omen: OMENS[entry.name],
    battle: `${who} attacked and ${entry.survivors ? "won" : "lost"}`,
    loot: `${who} found ${find} in a ruin`,
    build: `${who} built a ${entry.building}`,
    recruit: `${who} recruited ${entry.troops}`,
  };
  write(pen, texts[entry.what], scene.w / 2, y, 34, entry.what === "omen" ? GOLD : "#ffffffd0", "center");
}

/** Above the buttons, this says why an order was refused, or else what the selected hex is. @param {Pen} pen @param {Scene} scene @param {number} bottom */
function drawAdvice(pen, scene, bottom) {
  const { view, w } = scene;
  const hasKeys = scene.seat && scene.device === "pc";
  const refusal = recent.findLast(({ name, data }) => name === "refused" && data.owner === scene.seat);
  const cell = view.cells[view.selected];
  let advice = isMyTurn(scene) ? "Choose one of your hexes" : "";
  if (cell) advice = LORE[cell.building || cell.terrain];
  if (refusal) advice = `Refused: ${refusal.data.problem}`;
  write(pen, advice, w / 2, bottom - (hasKeys ? 78 : 45), 36, refusal ? "#ffb3a8" : "white", "center");
  if (hasKeys) write(pen, "← ↑ ↓ →  move      Space  choose", w / 2, bottom - 30, 30, "#ffffffb0", "center");
}

/** @param {Pen} pen @param {Scene} scene @param {typeof BUTTONS[number]} button @param {number} x @param {number} y */
function drawButton(pen, scene, { type, label, key, gain }, x, y) {
  const isOffered = isMyTurn(scene) && mayOrder(scene, type);
  const isDown = isOffered && scene.touches.some((touch) => touch.y >= y && touch.x >= x && touch.x < x + 250);
  box(pen, x, y, 250, BAR, 0, PANEL);
  box(pen, x + 7, y + 10, 236, BAR - 20, 22, isDown ? GOLD : isOffered ? "#f6e7bf" : "#7d909e");
  const price = scene.view.prices[type];
  drawIcon(pen, type, { x: x + (price ? 85 : 125), y: y + 74 }, 1.35);
  if (price) circle(pen, x + 170, y + 70, 28, isOffered ? "#f0b429" : "#a9b4b8");
  if (price) write(pen, String(price), x + 170, y + 72, 38, PANEL, "center");
  write(pen, label, x + 125, y + 138, 38, PANEL, "center");
  const note = [scene.seat && scene.device === "pc" && `[${key}]`, gain].filter(Boolean).join(" ");
  write(pen, note, x + 125, y + 181, 29, PANEL, "center", 220);
}

/** The buttons act on the selected hex, or else on the keep. The rules have the last word. @param {Scene} scene @param {string} type */
function mayOrder({ view }, type) {
  if (type === "end") return true;
  if (view.realms[view.turn].gold < view.prices[type]) return false;
  const cell = view.cells[view.selected] ?? Object.values(view.cells).find(({ building, owner }) => building === "keep" && owner === view.turn);
  if (!cell) return false;
  const { building, terrain } = cell;
  if (type === "recruit") return (building === "keep" || building === "tower") && !isFull(view, cell);
  return !building && (type === "tower" || terrain === "plain");
}

/** @param {Scene} scene */
const isMyTurn = ({ view, seat, phase }) => view.turn === seat && view.ordersLeft > 0 && phase !== "over";
/** @param {Scene} scene */
const cursorOf = ({ view }) => `${view.realms[view.turn].cursor.q},${view.realms[view.turn].cursor.r}`;
/** @param {{ stackLimit: number | false }} view @param {Cell} cell */
const isFull = ({ stackLimit }, { troops }) => stackLimit !== false && troops >= stackLimit;
/** This decides the match if both keeps still stand at the end. @param {{ land: number, tax: number }} realm */
const wealthOf = ({ land, tax }) => land + tax;
/** @param {{ x: number, y: number }} from @param {{ x: number, y: number }} to @param {number} share */
const between = (from, to, share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });

/** @param {Scene} scene @param {Seat} seat */
function nameOf(scene, seat) {
  if (seat === scene.seat) return "You";
  const player = scene.players[seat];
  return player?.name ?? scene.meta.opponents?.[player?.cpu ?? -1]?.name ?? (seat === "player1" ? "Player 1" : "Player 2");
}
