// Draws Summit. From the top: the other hand, the order of ranks, the table, your hand, and PASS and PLAY.

/** @import { Effect, Scene, Seat } from "../../host/page/scene.d.ts" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const title = "Summit";
export const controls = {
  mobile: "Tap cards, then PLAY. Answer with the same shape, but higher. Empty your hand first.",
  pc: "← → move, ↑ or Space raises a card, ↓ lowers all, Enter plays, X passes. Or click. Empty your hand first.",
};

// These are where `controls` in game.js looks, counted up from the bottom of the screen.
const HAND_TOP = 700;
const BUTTON_TOP = 240;

// These repeat the numbers of game.js.
const [DEALING, TOSSING, TURN, SWEEP] = [0, 1, 2, 4];
const [JOKER, TURN_TIME, ROUNDS_TO_WIN] = [52, 600, 3];

const RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"];
const RADIUS = 20;
const [INK, FAINT, GOLD, RED] = ["#17202e", "#b9c9de", "#ffd45e", "#ff8577"];
/** @type {Seat[]} */
const SEATS = ["player1", "player2"];
const COLORS = { player1: "#7dbcff", player2: "#ffa674" };
/** Each suit has its own colour, which makes a run easy to spot. The shapes are 100 across. */
const SUITS = [
  { color: "#17202e", shape: new Path2D("M0-50C20-22 48-10 48 14C48 38 16 42 5 22L16 50H-16L-5 22C-16 42-48 38-48 14C-48-10-20-22 0-50") },
  { color: "#d42a3c", shape: new Path2D("M0 48C-20 20-48 4-48-20C-48-50-8-54 0-22C8-54 48-50 48-20C48 4 20 20 0 48") },
  { color: "#1668c9", shape: new Path2D("M0-52L42 0L0 52L-42 0Z") },
  { color: "#187a45", shape: new Path2D("M-12-6A24 24 0 1 1 12-6A24 24 0 1 1 5 22L16 50H-16L-5 22A24 24 0 1 1-12-6") },
];
const STAR = { color: "#8a3fd1", shape: new Path2D("M0-50L13-16L50-15L21 8L31 44L0 23L-31 44L-21 8L-50-15L-13-16Z") };

/** The latest effect of each name. @type {Map<string, { data: any, time: number }>} */
const heard = new Map();

/** @param {Effect} effect @param {Scene} scene */
export function effect({ name, data }, scene) {
  heard.set(name, { data, time: scene.time });
}

/** Goes from 1 down to 0 in the seconds after an effect. @param {Scene} scene @param {string} name @param {number} seconds */
function glow(scene, name, seconds) {
  return Math.max(0, 1 - (scene.time - (heard.get(name)?.time ?? -Infinity)) / seconds);
}

/** @param {Scene} scene */
export function score({ view }) {
  return `Rounds: ${view.wins[0]} – ${view.wins[1]}`;
}

/** @param {Pen} pen @param {Scene} scene */
export function draw(pen, scene) {
  // Time goes back in a rewind or a rematch, and what came later is then forgotten.
  for (const [name, { time }] of heard) if (time > scene.time) heard.delete(name);
  const near = scene.seat ?? "player1";
  const far = near === "player1" ? "player2" : "player1";
  drawPlayer(pen, scene, far, 48);
  const theirs = handOf(scene, far);
  drawRow(pen, theirs.map((position) => scene.piles.cards[position]), 500, 165, 130);
  drawTable(pen, scene, near);
  drawPlayer(pen, scene, near, scene.h - HAND_TOP - 42);
  drawHand(pen, scene, near);
  if (scene.seat) drawButtons(pen, scene);
}

/** @param {Scene} scene @param {Seat} seat */
function nameOf(scene, seat) {
  return seat === scene.seat ? "You" : scene.players[seat]?.name || seat;
}

/** The positions in a hand, lowest card first as in `controls`, and then those that lie face down. @param {Scene} scene @param {Seat} seat @returns {number[]} */
function handOf({ view, piles }, seat) {
  const order = (/** @type {number} */ position) => piles.cards[position] ?? 99;
  return [...view.hands[SEATS.indexOf(seat)]].sort((a, b) => order(a) - order(b));
}

/** Whether the rules are waiting for this seat. @param {Scene} scene @param {Seat | null} seat */
function isToMove({ view, phase }, seat) {
  return phase === "playing" && view.turn === seat && (view.step === TURN || view.step === TOSSING);
}

/** A name, a count of cards, the time that is left, and a peak for each round. @param {Pen} pen @param {Scene} scene @param {Seat} seat @param {number} y */
function drawPlayer(pen, scene, seat, y) {
  const { hands, wins, timeLeft } = scene.view;
  const [index, isOn] = [SEATS.indexOf(seat), isToMove(scene, seat)];
  box(pen, 16, y - 36, 968, 72, "#0004", isOn ? COLORS[seat] : undefined);
  text(pen, nameOf(scene, seat), 40, y, 40, COLORS[seat], "left", 250);
  text(pen, `${hands[index].length} ${hands[index].length === 1 ? "card" : "cards"}`, 310, y, 34, FAINT, "left");
  if (isOn) {
    const color = timeLeft <= 150 ? RED : FAINT;
    box(pen, 490, y - 8, (190 * timeLeft) / TURN_TIME, 16, color);
    text(pen, `${Math.ceil(timeLeft / 30)} s`, 770, y, 34, color, "right");
  }
  for (let round = 0; round < ROUNDS_TO_WIN; round++) {
    pen.fillStyle = round < wins[index] ? GOLD : "#fff3";
    pen.fill(new Path2D(`M${800 + 56 * round} ${y + 20}l26-42l26 42z`));
  }
}

/** @param {Pen} pen @param {Scene} scene @param {Seat} near */
function drawTable(pen, scene, near) {
  const { table, flipped, step } = scene.view;
  const [top, bottom] = [250, scene.h - HAND_TOP - 96];
  box(pen, 16, top, 968, bottom - top, flipped ? "#542c47" : "#1c2f47");
  text(pen, "low", 36, top + 44, 28, FAINT, "left");
  text(pen, "high", 964, top + 44, 28, FAINT, "right");
  RANKS.forEach((label, rank) => {
    const x = 134 + 60 * (flipped ? RANKS.length - 1 - rank : rank);
    const isOnTable = table.some((/** @type {number} */ card) => Math.floor(card / 4) === rank);
    if (isOnTable) box(pen, x - 28, top + 16, 56, 54, GOLD);
    text(pen, label, x, top + 44, 36, isOnTable ? INK : "white");
  });

  const [y, height] = [(top + bottom) / 2 - 14, Math.min(380, bottom - top - 250)];
  if (table.length === 0) {
    const rules = ["Set: one to four cards of a rank", "Run: three or more in a row, in one suit", "An 8 takes the trick. The star is wild.", "Four of a rank, or a run of five, flips the order."];
    rules.forEach((rule, line) => text(pen, rule, 500, y + (line - 1.5) * 56, 33, FAINT));
  }
  // A play flies in from its owner's side, and a finished trick slides away.
  const drop = (heard.get("play")?.data.owner === near ? 420 : -420) * glow(scene, "play", 0.25) ** 2;
  const slide = step === SWEEP ? Math.max(0, TURN_TIME - scene.view.timeLeft - 10) ** 2 * 20 : 0;
  drawRow(pen, table.toSorted((/** @type {number} */ a, /** @type {number} */ b) => a - b), 500 + slide, y + drop, height);

  text(pen, newsOf(scene), 500, bottom - 98, 36, GOLD, "center", 920);
  text(pen, promptOf(scene), 500, bottom - 42, 42, "white", "center", 920);
}

/** What has just happened. @param {Scene} scene */
function newsOf(scene) {
  const who = (/** @type {string} */ name) => nameOf(scene, heard.get(name)?.data.owner);
  if (glow(scene, "out", 1.5) > 0) return `${who("out")} won the round`;
  if (glow(scene, "revolution", 2.5) > 0) return "The order of ranks flips!";
  if (glow(scene, "foul", 2.5) > 0) return `Foul! ${who("foul")} drew two cards`;
  if (glow(scene, "pass", 1.5) > 0) return `${who("pass")} passed`;
  if (glow(scene, "toss", 1.5) > 0) return `${who("toss")} threw a card away`;
  return scene.view.step === SWEEP ? "The trick is over" : "";
}

/** What is to be done now. @param {Scene} scene */
function promptOf(scene) {
  const { table, step, turn } = scene.view;
  if (step === DEALING) return "Dealing";
  if (!isToMove(scene, turn)) return "";
  if (turn !== scene.seat) return `${nameOf(scene, turn)} to play`;
  if (step === TOSSING) return "Throw one card away";
  if (table.length === 0) return "Your lead: play any set or run";
  const ranks = new Set(table.filter((/** @type {number} */ card) => card !== JOKER).map((/** @type {number} */ card) => Math.floor(card / 4)));
  return `Beat this ${ranks.size > 1 ? `run of ${table.length}` : ["card", "pair", "triple", "four"][table.length - 1]}, or pass`;
}

/** `controls` gives each card an equal strip of the screen's width, so no card is drawn outside its strip. @param {Pen} pen @param {Scene} scene @param {Seat} seat */
function drawHand(pen, scene, seat) {
  const hand = handOf(scene, seat);
  const strip = scene.w / hand.length;
  const width = Math.min(strip - 4, 220);
  const dealt = heard.get("draw");
  hand.forEach((position, index) => {
    const x = (index + 0.5) * strip;
    const isRaised = scene.memo?.raised?.includes(position);
    const isNew = scene.view.step === DEALING || (dealt?.data.owner === seat && dealt.data.positions.includes(position));
    const rise = isNew ? 200 * glow(scene, "draw", 0.3 + index * 0.03) ** 2 : 0;
    const top = scene.h - HAND_TOP + (isRaised ? 14 : 100) - rise;
    drawCard(pen, scene.piles.cards[position], x - width / 2, top, width, 316, isRaised ? "#ffeeb0" : "#fdfbf5");
    if (scene.device === "pc" && scene.memo?.cursor === index) {
      pen.fillStyle = GOLD;
      pen.fill(new Path2D(`M${x} ${scene.h - BUTTON_TOP - 36}l24 32h-48z`));
    }
  });
}

/** @param {Pen} pen @param {Scene} scene */
function drawButtons(pen, scene) {
  const { step, table } = scene.view;
  const [isOn, top] = [isToMove(scene, scene.seat), scene.h - BUTTON_TOP];
  const isReady = isOn && scene.memo?.ready;
  const isWrong = isOn && !isReady && scene.memo?.raised?.length > 0;
  const buttons = [
    { label: "PASS", key: "X", isLit: isOn && step === TURN && table.length > 0, color: "#dbe6f5", note: "" },
    { label: step === TOSSING ? "THROW" : "PLAY", key: "Enter", isLit: isReady, color: GOLD, note: isWrong ? "These do not fit" : "" },
  ];
  buttons.forEach(({ label, key, isLit, color, note }, index) => {
    const [x, hint] = [250 + 500 * index, note || (scene.device === "pc" ? key : "")];
    box(pen, x - 236, top + 8, 472, BUTTON_TOP - 24, isLit ? color : "#0004");
    text(pen, label, x, top + (hint ? 95 : 118), 72, isLit ? INK : "#fff5");
    text(pen, hint, x, top + 170, 34, isLit ? INK : note ? RED : FAINT);
  });
}

/** Cards around a middle point, which overlap if they must. @param {Pen} pen @param {(number | null)[]} cards @param {number} x @param {number} y @param {number} height */
function drawRow(pen, cards, x, y, height) {
  const width = height * 0.7;
  const step = Math.min(width + 12, (940 - width) / Math.max(1, cards.length - 1));
  const left = x - (step * (cards.length - 1) + width) / 2;
  cards.forEach((card, index) => drawCard(pen, card, left + index * step, y - height / 2, width, height, "#fdfbf5"));
}

/** A card of null lies face down. @param {Pen} pen @param {number | null} card @param {number} x @param {number} y @param {number} w @param {number} h @param {string} paper */
function drawCard(pen, card, x, y, w, h, paper) {
  if (card === null) {
    box(pen, x, y, w, h, "#4a73a8", "#17202e");
    pen.fillStyle = "#dbe6f5aa";
    pen.fill(new Path2D(`M${x + w * 0.2} ${y + h / 2 + w * 0.2}l${w * 0.3} ${-w * 0.45}l${w * 0.3} ${w * 0.45}z`));
    return;
  }
  const suit = card === JOKER ? STAR : SUITS[card % 4];
  const size = Math.min(64, h * 0.33, w * 0.84);
  const corner = x + (w < 80 ? w / 2 : size * 0.64);
  const pip = (/** @type {number} */ atX, /** @type {number} */ atY, /** @type {number} */ across) => {
    pen.save();
    pen.translate(atX, atY);
    pen.scale(across / 100, across / 100);
    pen.fillStyle = suit.color;
    pen.fill(suit.shape);
    pen.restore();
  };
  box(pen, x - 2, y - 2, w + 4, h + 4, INK);
  box(pen, x, y, w, h, paper);
  if (card === JOKER) pip(corner, y + size * 0.75, size * 0.85);
  else text(pen, RANKS[Math.floor(card / 4)], corner, y + size * 0.8, size, suit.color, "center", size * 1.08);
  pip(corner, y + size * 1.8, size * 0.85);
  if (w > 110) pip(x + w * 0.6, y + h * 0.7, w * 0.52);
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
