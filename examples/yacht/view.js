// Draws Yacht. From the top: the totals, the score sheet, the dice and the ROLL button.

/** @import { Effect, Scene, Seat } from "../../host/page/scene.d.ts" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const title = "Yacht";
export const controls = {
  mobile: "Tap ROLL, and tap dice to hold them. Tap a row twice to score it.",
  pc: "Space rolls, 1–5 hold dice, ↑ ↓ choose a row, Enter scores it. Or click.",
};

// These are where `readTouches` in game.js looks. The last two count up from the bottom of the screen.
const SHEET_TOP = 180;
const DICE_TOP = 500;
const BUTTON_TOP = 260;

const TURN_SECONDS = 30;
const RADIUS = 26;
const [INK, FAINT, PAPER, GOLD] = ["#22302b", "#6b756c", "#f8f3e3", "#ffd45e"];
/** @type {Seat[]} */
const SEATS = ["player1", "player2"];
const COLORS = { player1: "#8cc4ff", player2: "#ffb184" };
/** The middle of each seat's column. */
const COLUMNS = { player1: 640, player2: 870 };
/** The colours of a die and of its pips, for each option of `meta.looks`. @type {Record<string, string[]>} */
const DICE = { ivory: ["#fffaf0", "#25211c"], coral: ["#f4695c", "#fffaf0"], brass: ["#d2a23c", "#3a2805"] };
/** Where each face has its pips, on a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
/** Each row's name in the rules, its label, and what it is worth. */
const ROWS = [
  ["ones", "Ones"], ["twos", "Twos"], ["threes", "Threes"], ["fours", "Fours"], ["fives", "Fives"], ["sixes", "Sixes"],
  ["choice", "Choice", "sum"], ["fourOfAKind", "Four of a Kind", "sum"], ["fullHouse", "Full House", "sum"],
  ["smallStraight", "Small Straight", "15 pts"], ["largeStraight", "Large Straight", "30 pts"], ["yacht", "Yacht", "50 pts"],
];

/** When each effect last came, by its name. @type {Map<string, number>} */
const heard = new Map();

/** @param {Effect} effect @param {Scene} scene */
export function effect({ name }, scene) {
  heard.set(name, scene.time);
}

/** Goes from 1 down to 0 in the seconds after an effect. @param {Scene} scene @param {string} name @param {number} seconds */
function glow(scene, name, seconds) {
  const age = scene.time - (heard.get(name) ?? -Infinity);
  // Time goes back in a rewind or a rematch, and what came later is then forgotten.
  if (age < 0) heard.delete(name);
  return age < 0 ? 0 : Math.max(0, 1 - age / seconds);
}

/** @param {Scene} scene */
export function score({ view }) {
  return `${view.totals.player1.grand} – ${view.totals.player2.grand}`;
}

/** @param {Pen} pen @param {Scene} scene */
export function draw(pen, scene) {
  const canAct = scene.view.turn === scene.seat && scene.view.phase === "choosing";
  drawTotals(pen, scene);
  drawSheet(pen, scene, canAct);
  drawDice(pen, scene, canAct);
  drawButton(pen, scene, canAct);

  for (const [name, words, y] of /** @type {const} */ ([["yacht", "Yacht!", 700], ["bonus", "Bonus +35", 400]])) {
    const left = glow(scene, name, 1.6);
    if (left === 0) continue;
    pen.globalAlpha = Math.min(1, 4 * left);
    box(pen, 150, y + 60 * left - 90, 700, 180, INK, GOLD);
    text(pen, words, 500, y + 60 * left, 100, GOLD);
  }
}

/** @param {Scene} scene @param {Seat} seat */
function nameOf(scene, seat) {
  return seat === scene.seat ? "You" : scene.players[seat]?.name || seat;
}

/** @param {Pen} pen @param {Scene} scene */
function drawTotals(pen, scene) {
  const { turn, phase, seconds, sheets, totals } = scene.view;
  if (phase !== "over") {
    text(pen, turn === scene.seat ? "Your turn" : `${nameOf(scene, turn)}'s turn`, 30, 48, 48, COLORS[/** @type {Seat} */ (turn)], "left", 470);
    const color = seconds <= 5 ? "#ff8577" : "#cfe6da";
    box(pen, 30, 92, 370, 16, "#0004");
    box(pen, 30, 92, (370 * seconds) / TURN_SECONDS, 16, color);
    text(pen, `${seconds} s`, 500, 100, 32, color, "right");
  }
  text(pen, "63 in Ones to Sixes earns 35", 30, 148, 29, "#cfe6da", "left", 470);
  for (const seat of SEATS) {
    const [x, { grand, upper, bonus }] = [COLUMNS[seat], totals[seat]];
    const isOn = seat === turn && Object.values(sheets[seat]).includes(null);
    box(pen, x - 108, 10, 216, 162, isOn ? COLORS[seat] : "#0004");
    text(pen, nameOf(scene, seat), x, 38, 32, isOn ? INK : COLORS[seat], "center", 196);
    text(pen, grand, x, 94, 68, isOn ? INK : "white");
    text(pen, bonus > 0 ? `bonus ${bonus}` : `${upper} / 63`, x, 148, 29, isOn ? INK : "#cfe6da");
  }
}

/** @param {Pen} pen @param {Scene} scene @param {boolean} canAct */
function drawSheet(pen, scene, canAct) {
  const { sheets, preview, cursor, turn, lastEntry } = scene.view;
  const height = (scene.h - DICE_TOP - SHEET_TOP) / ROWS.length;
  box(pen, 12, SHEET_TOP, 976, height * ROWS.length, PAPER);
  ROWS.forEach(([name, label, worth], row) => {
    const [top, y] = [SHEET_TOP + row * height, SHEET_TOP + (row + 0.5) * height];
    const isChosen = cursor === name && sheets[turn][name] === null;
    pen.fillStyle = row === 6 ? FAINT : "#0002";
    if (row > 0) pen.fillRect(30, top - 2, 940, row === 6 ? 4 : 2);
    if (isChosen) box(pen, 16, top + 3, 968, height - 6, GOLD);
    text(pen, label, 36, y, 40, sheets[scene.seat ?? turn][name] === null ? INK : "#a3a899", "left", 330);
    if (isChosen && canAct && preview) text(pen, scene.device === "pc" ? "Enter" : "tap again", 520, y, 30, INK, "right");
    else if (worth) text(pen, worth, 520, y, 30, FAINT, "right");
    else die(pen, 495, y, 50, row + 1, ["#ddd6c0", INK]);

    for (const seat of SEATS) {
      const [x, points] = [COLUMNS[seat], sheets[seat][name]];
      if (points !== null) {
        const isLatest = lastEntry?.owner === seat && lastEntry.category === name;
        if (isLatest) box(pen, x - 100, top + 8, 200, height - 16, COLORS[seat]);
        text(pen, points, x, y, 46 + (isLatest ? 50 * glow(scene, "write", 0.4) : 0), INK);
      } else if (preview && seat === turn) {
        const isWorthy = preview[name] > 0;
        box(pen, x - 70, top + 11, 140, height - 22, isWorthy ? "#d5efd9" : PAPER, isWorthy ? "#3b9a62" : "#ddd6c0");
        text(pen, `+${preview[name]}`, x, y + 2, 38, isWorthy ? "#1c6b3e" : "#a3a899");
      }
    }
  });
}

/** @param {Pen} pen @param {Scene} scene @param {boolean} canAct */
function drawDice(pen, scene, canAct) {
  const { dice, held, phase, rollsLeft, turn } = scene.view;
  const colors = DICE[scene.looks[/** @type {Seat} */ (turn)].dice] ?? DICE.ivory;
  const top = scene.h - DICE_TOP;
  for (let index = 0; index < 5; index++) {
    const x = ((index + 0.5) * scene.w) / 5;
    const isTumbling = phase === "rolling" && !held[index];
    if (held[index]) box(pen, x - 92, top + 14, 184, 220, "#0005", GOLD);
    pen.save();
    pen.translate(x, top + 106 - (isTumbling ? 22 * Math.abs(Math.sin(scene.time * 13 + index)) : 0));
    if (isTumbling) pen.rotate(scene.time * (index % 2 ? 11 : -9) + index);
    // Until the first roll, the dice still show the turn before, so they are drawn blank.
    if (rollsLeft === 3) pen.globalAlpha = 0.35;
    const face = isTumbling ? 1 + ((Math.floor(scene.time * 12) + index) * 5) % 6 : rollsLeft === 3 ? 0 : dice[index];
    die(pen, 0, 0, 150 + (held[index] ? 0 : 26 * glow(scene, "land", 0.2)), face, colors);
    pen.restore();
    const key = scene.device === "pc" && canAct && rollsLeft < 3 && rollsLeft > 0 ? `key ${index + 1}` : "";
    text(pen, held[index] ? "held" : key, x, top + 208, 30, held[index] ? GOLD : "#cfe6da");
  }
}

/** @param {Pen} pen @param {Scene} scene @param {boolean} canAct */
function drawButton(pen, scene, canAct) {
  const { rollsLeft, held, turn, phase, lastEntry } = scene.view;
  const top = scene.h - BUTTON_TOP;
  const canRoll = canAct && rollsLeft > 0 && held.includes(false);
  const isPc = scene.device === "pc";
  let [label, hint] = [turn === scene.seat ? "Rolling" : `${nameOf(scene, turn)} is playing`, ""];
  if (phase === "tally") label = `${nameOf(scene, turn)} scored ${lastEntry.points}`;
  if (canAct) [label, hint] = ["Choose a row", isPc ? "↑ ↓ and Enter" : "Tap it twice to score"];
  if (canRoll) [label, hint] = ["ROLL", [isPc && "Space", rollsLeft < 3 && "or choose a row to score"].filter(Boolean).join(", ")];
  if (phase === "over") label = "Game over";
  box(pen, 16, top + 8, 968, BUTTON_TOP - 26, canRoll ? GOLD : "#0004");
  text(pen, label, 500, top + 78, canRoll ? 88 : 56, canRoll ? INK : "white", "center", 900);
  text(pen, hint, 500, top + 150, 34, canRoll ? INK : "#cfe6da");
  // A dot stands for each roll that is left.
  for (let roll = 0; roll < 3; roll++) disc(pen, 450 + 50 * roll, top + 203, 15, roll >= rollsLeft ? "#0003" : canRoll ? INK : GOLD);
}

/** A face of 0 is blank. @param {Pen} pen @param {number} x @param {number} y @param {number} size @param {number} face @param {string[]} colors */
function die(pen, x, y, size, face, [body, pip]) {
  box(pen, x - size / 2, y - size / 2, size, size, body);
  for (const at of PIPS[face - 1] ?? []) disc(pen, x + ((at % 3) - 1) * size * 0.27, y + (Math.floor(at / 3) - 1) * size * 0.27, size * 0.095, pip);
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
