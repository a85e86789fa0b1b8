// Draws Word Market. The rules cut the screen into four equal bands:
// the stall of charms, the news (which takes no touches), the hand, and SWAP and SELL.

/** @import { Effect, Scene, Seat } from "../../host/page/scene.d.ts" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const title = "Word Market";
export const controls = {
  mobile: "Tap 2 to 4 tiles, then SELL. Tap again to undo. Tap a charm to buy it. Be richer after 12 days.",
  pc: "1–8 spell a word, Enter sells, X swaps, Backspace clears, Z, C and V buy the charms. Or click. The richer after 12 days wins.",
};

const [HAND_SIZE, TURN_FRAMES] = [8, 900];
const RADIUS = 22;
const [INK, FAINT, PAPER, GOLD, RED] = ["#35220f", "#ecd9bb", "#fbf1d9", "#ffd45e", "#ff9c8c"];
/** @type {Seat[]} */
const SEATS = ["player1", "player2"];
const COLORS = { player1: "#8cc4ff", player2: "#ffb184" };
/** The pieces that are worth 1, 2, 3, 4 and 5, as in PIECES of game.js. */
const WORTH = ["a e i o l n r s t", "u b c d g h m p", "ea ee oo f w st", "oa ai k sh ch th nd ng ll gr", "ck sn"].map((line) => line.split(" "));
/** Each charm's title and what it pays, as in CHARMS of game.js. @type {Record<string, string[]>} */
const CHARMS = {
  inkwell: ["Inkwell", "+2", "on every word"],
  ruler: ["Long Ruler", "+7", "for five letters", "or more"],
  whistle: ["Dog Whistle", "+60%", "for animals"],
  ladle: ["Ladle", "+60%", "for food"],
  compass: ["Compass", "+60%", "for nature"],
  doormat: ["Doormat", "+2, +35%", "for the home"],
  mortar: ["Mortar", "+5", "with a blend", "(a green tile)"],
  quartet: ["Quartet", "+50%", "for four tiles"],
  rhymer: ["Rhyming Book", "+9", "if your last tile is", "the same as before"],
  ledger: ["Ledger", "+2", "for each word you", "sold in its topic"],
};

/** The latest effect. @type {{ name: string, data: any, time: number } | null} */
let news = null;

/** @param {Effect} effect @param {Scene} scene */
export function effect({ name, data }, scene) {
  news = { name, data, time: scene.time };
}

/** @param {Scene} scene */
export function score(scene) {
  return `Coins: ${SEATS.map((seat) => scene.view.players[seat].coins).join(" – ")}`;
}

/** @param {Pen} pen @param {Scene} scene */
export function draw(pen, scene) {
  const band = scene.h / 4;
  const isMine = scene.view.turn === scene.seat && scene.phase === "playing";
  // A spectator sees the hand of whoever is to move.
  const seat = scene.seat ?? scene.view.turn;
  // Time goes back in a rewind or a rematch.
  if (news && news.time > scene.time) news = null;
  drawStall(pen, scene, seat, band, isMine);
  drawNews(pen, scene, band);
  drawHand(pen, scene, seat, band, isMine);
  drawButtons(pen, scene, seat, band, isMine ? scene.view.players[seat].chosen.length : 0);
}

/** @param {Scene} scene @param {Seat} seat */
function nameOf(scene, seat) {
  return seat === scene.seat ? "You" : scene.players[seat]?.name || seat;
}

/** @param {Pen} pen @param {Scene} scene @param {Seat} seat @param {number} band @param {boolean} isMine */
function drawStall(pen, scene, seat, band, isMine) {
  const { stall, players, hasBought } = scene.view;
  stall.forEach((/** @type {string} */ offer, /** @type {number} */ index) => {
    const [name, cost] = offer.split(", ");
    const [id, [, pays, ...when]] = Object.entries(CHARMS).find(([, charm]) => charm[0] === name) ?? ["", [name, ""]];
    const isOwned = players[seat].charms.includes(id);
    const canBuy = isMine && !hasBought && !isOwned && players[seat].coins >= parseInt(cost);
    const [x, y] = [((index + 0.5) * scene.w) / 3, band / 2 + 10];
    box(pen, x - 156, 20, 312, band - 30, canBuy ? PAPER : "#d6bf98", canBuy ? GOLD : undefined);
    text(pen, name, x, y - 110, 38, INK, "center", 288);
    text(pen, pays, x, y - 46, 58, "#23683c", "center", 288);
    when.forEach((line, row) => text(pen, line, x, y + 10 + 38 * row, 31, INK, "center", 292));
    const verb = scene.device === "pc" ? `${"ZCV"[index]}: buy for` : "Buy for";
    box(pen, x - 140, band - 102, 280, 76, canBuy ? GOLD : "#0002");
    text(pen, isOwned ? "Owned" : canBuy ? `${verb} ${parseInt(cost)}` : cost, x, band - 63, 36, INK, "center", 260);
  });
  for (let stripe = 0; stripe < 12; stripe++) {
    pen.beginPath();
    pen.roundRect((stripe * scene.w) / 12, 0, scene.w / 12, band * 0.14, [0, 0, 40, 40]);
    pen.fillStyle = stripe % 2 ? "#fff8ea" : "#c7402f";
    pen.fill();
  }
}

/** @param {Pen} pen @param {Scene} scene @param {number} band */
function drawNews(pen, scene, band) {
  const { view } = scene;
  const age = news ? scene.time - news.time : Infinity;
  box(pen, 10, band + 4, 980, band - 8, INK);
  text(pen, view.title, 32, band + 46, 36, "white", "left");
  text(pen, `Wanted: ${view.wanted} +50%`, 968, band + 46, 40, GOLD, "right", 620);
  SEATS.forEach((seat, index) => {
    const [x, y, isOn] = [26 + 482 * index, band + 86, view.turn === seat && scene.phase !== "over"];
    box(pen, x, y, 466, 156, "#ffffff14", isOn ? COLORS[seat] : undefined);
    text(pen, nameOf(scene, seat), x + 18, y + 40, 38, COLORS[seat], "left", 250);
    disc(pen, x + 428, y + 40, 22, GOLD);
    disc(pen, x + 428, y + 40, 13, "#d9a425");
    text(pen, view.players[seat].coins, x + 396, y + 42, 52, "white", "right");
    const charms = view.players[seat].charms.map((/** @type {string} */ id) => CHARMS[id]?.[0] ?? id);
    const half = charms.length > 2 ? Math.ceil(charms.length / 2) : 2;
    text(pen, charms.slice(0, half).join(", ") || "No charms", x + 18, y + 92, 28, FAINT, "left", 430);
    text(pen, charms.slice(half).join(", "), x + 18, y + 128, 28, FAINT, "left", 430);
    if (news?.data.owner === seat && news.name !== "refuse" && age < 1.4) {
      pen.globalAlpha = Math.min(1, 3 * (1.4 - age));
      box(pen, x + 20, y + 80 - 14 * age, 426, 70, GOLD);
      const words = news.name === "sell" ? `${news.data.word} +${news.data.coins}` : (CHARMS[news.data.charm]?.[0] ?? "");
      text(pen, words, x + 233, y + 115 - 14 * age, 46, INK);
      pen.globalAlpha = 1;
    }
  });
  const lines = view.log.slice(-Math.floor((band - 270) / 42));
  lines.forEach((/** @type {string} */ line, /** @type {number} */ row) => {
    text(pen, line, 32, band + 282 + 42 * row, 30, row === lines.length - 1 ? "white" : "#c2ab88", "left", 936);
  });
}

/** @param {Pen} pen @param {Scene} scene @param {Seat} seat @param {number} band @param {boolean} isMine */
function drawHand(pen, scene, seat, band, isMine) {
  const { hand, chosen } = scene.view.players[seat];
  /** @type {string[]} */
  const pieces = hand.map((/** @type {string} */ id) => id.split("#")[0]);
  const [width, height] = [scene.w / HAND_SIZE, band - 130];
  pieces.forEach((piece, place) => {
    const [x, order] = [(place + 0.5) * width, chosen.indexOf(place)];
    const top = 2 * band + (order < 0 ? 70 : 14);
    const color = /[aeiou]/.test(piece) ? "#ffd9c9" : piece.length > 1 ? "#cfeac0" : PAPER;
    pen.globalAlpha = isMine || !scene.seat ? 1 : 0.7;
    box(pen, x - 57, top + 10, 114, height, "#0005");
    box(pen, x - 57, top, 114, height, order < 0 ? color : GOLD);
    text(pen, piece, x, top + height / 2 - 8, 80, INK, "center", 100);
    text(pen, WORTH.findIndex((list) => list.includes(piece)) + 1, x, top + height - 36, 34, "#7a5a30");
    if (order >= 0) {
      disc(pen, x, top + 42, 28, INK);
      text(pen, order + 1, x, top + 44, 36, GOLD);
    }
    if (scene.device === "pc" && scene.seat) text(pen, `key ${place + 1}`, x, 3 * band - 24, 28, FAINT);
  });
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {Scene} scene @param {Seat} seat @param {number} band @param {number} chosen */
function drawButtons(pen, scene, seat, band, chosen) {
  const { view } = scene;
  const [top, y] = [3 * band, 3.5 * band + 36];
  const age = news?.name === "refuse" && news.data.owner === seat ? scene.time - news.time : Infinity;
  const left = view.ticksLeft;
  if (scene.phase !== "over") {
    const whose = view.turn === scene.seat ? "Your turn" : `${nameOf(scene, view.turn)}'s turn`;
    if (age < 2) text(pen, news?.data.reason, 20 + 14 * Math.sin(age * 40) * Math.max(0, 1 - age * 3), top + 40, 42, "#ffe1db", "left", 620);
    else text(pen, whose, 20, top + 40, 42, "white", "left", 620);
    box(pen, 660, top + 32, (220 * left) / TURN_FRAMES, 16, left <= 150 ? RED : FAINT);
    text(pen, `${Math.ceil(left / 30)} s`, 980, top + 40, 36, left <= 150 ? RED : FAINT, "right");
  }
  const { spelling, offer } = view.players[seat];
  if (!scene.seat) return text(pen, spelling, 500, y, 120, GOLD);

  const isPc = scene.device === "pc";
  const canSell = offer !== null;
  // The rules put the tiles back when they refuse a word, so SELL is also how a finger starts again.
  const buttons = [
    { label: "SWAP", key: "X", big: chosen > 0 ? `${chosen} ${chosen === 1 ? "tile" : "tiles"}` : "", color: chosen > 0 && "#d6bf98", hint: ["New tiles for the chosen", "ones. Ends your turn."] },
    { label: canSell ? `SELL for ${offer}` : chosen > 0 ? "CLEAR" : "SELL", key: "Enter", big: spelling, color: chosen > 0 && (canSell ? GOLD : "#d6bf98"), hint: ["Animals, food, nature, home,", "doings. Each word sells once."] },
  ];
  buttons.forEach(({ label, key, big, color, hint }, index) => {
    const [x, ink] = [250 + 500 * index, color ? INK : FAINT];
    box(pen, x - 238, top + 80, 476, band - 94, color || "#0004");
    text(pen, isPc ? `${label} (${key})` : label, x, y - (big ? 100 : 50), 52, ink, "center", 440);
    text(pen, big, x, y - 14, index ? 96 : 60, ink, "center", 440);
    hint.forEach((line, row) => text(pen, line, x, y + 70 + 38 * row, 29, ink, "center", 440));
  });
}

/** A rounded box, with an edge if one is given. @param {Pen} pen @param {number} x @param {number} y @param {number} w @param {number} h @param {string} fill @param {string} [edge] */
function box(pen, x, y, w, h, fill, edge) {
  pen.beginPath();
  pen.roundRect(x, y, w, h, Math.min(RADIUS, w / 5));
  pen.fillStyle = fill;
  pen.fill();
  if (!edge) return;
  pen.strokeStyle = edge;
  pen.lineWidth = 6;
  pen.stroke();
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
