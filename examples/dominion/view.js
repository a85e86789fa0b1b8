// Draws the Dominion simulator: a grid of all that can be bought, above one bar that ends the turn.
// The rules give every part of the screen to one or the other, so the bar also carries the news.

/** @import { Effect, Scene, Seat } from "../../host/page/scene.d.ts" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const title = "Dominion";
export const controls = {
  mobile: "Your hand plays itself. Tap an item to read it, and again to buy it. The bottom bar ends your turn.",
  pc: "Your hand plays itself. Arrows or a click choose, Enter or a second click buys, Space ends your turn. C keeps a card for Plan or Banquet.",
};

const KINDS = { treasure: "#f3d577", victory: "#a5d99b", curse: "#cba6e6", action: "#ece6d6", lasting: "#f7b97e", night: "#aab2d9", event: "#b5dbe0", project: "#f3b8c1" };

/** The name, cost, kind and gist of each item, in the order of ITEMS in game.js. @type {[string, number, keyof typeof KINDS, string][]} */
const ITEMS = [
  ["Copper", 0, "treasure", "Pays one coin."],
  ["Silver", 3, "treasure", "Pays two coins."],
  ["Gold", 6, "treasure", "Pays three coins."],
  ["Estate", 2, "victory", "Scores one point."],
  ["Duchy", 5, "victory", "Scores three points."],
  ["Province", 8, "victory", "Scores six points. The last one ends the game."],
  ["Curse", 0, "curse", "Loses a point."],
  ["Candlestick Maker", 2, "action", "An action, a buy and a banked coin."],
  ["Chapel", 2, "action", "Rids your hand of up to four junk cards."],
  ["Courtyard", 2, "action", "Draws three, and returns one to the deck."],
  ["Moat", 2, "action", "Draws two. Wards off attacks while held."],
  ["Monastery", 2, "night", "Removes one junk card for each card you got."],
  ["Ratcatcher", 2, "action", "A card and an action. Removes junk later."],
  ["Fishing Village", 3, "lasting", "Two actions, a coin. One of each next turn."],
  ["Gear", 3, "lasting", "Draws two. Keeps spare cards for next turn."],
  ["Ghost Town", 3, "night", "A card and an action next turn."],
  ["Lookout", 3, "action", "Sifts three from the deck, and destroys one."],
  ["Steward", 3, "action", "Removes two junk cards, or else draws two."],
  ["Village", 3, "action", "A card and two actions."],
  ["Caravan", 4, "lasting", "A card and an action. A card next turn."],
  ["Gardens", 4, "victory", "Scores a tenth of your deck's size."],
  ["Militia", 4, "action", "Two coins. Cuts the rival's hand to three."],
  ["Moneylender", 4, "action", "Burns a Copper for three coins."],
  ["Ranger", 4, "action", "A buy. Draws five every second time."],
  ["Smithy", 4, "action", "Draws three."],
  ["Spice Merchant", 4, "action", "Burns a Copper for two cards or two coins."],
  ["Buried Treasure", 5, "lasting", "Three coins and a buy, one turn late."],
  ["Council Room", 5, "action", "Draws four, and a buy. The rival draws one."],
  ["Den of Sin", 5, "night", "Draws two next turn."],
  ["Distant Lands", 5, "victory", "Scores four once played, and leaves the deck."],
  ["Festival", 5, "action", "Two actions, two coins and a buy."],
  ["Laboratory", 5, "action", "Two cards and an action."],
  ["Market", 5, "action", "A card, an action, a coin and a buy."],
  ["Merchant Guild", 5, "action", "A coin, a buy. Banks a coin per card bought."],
  ["Merchant Ship", 5, "lasting", "Two coins, and two more next turn."],
  ["Spices", 5, "treasure", "Two coins and a buy. Comes with two banked."],
  ["Trading Post", 5, "action", "Turns two junk cards into a Silver."],
  ["Wharf", 5, "lasting", "Two cards and a buy, and again next turn."],
  ["Witch", 5, "action", "Draws two. The rival gets a Curse."],
  ["Harem", 6, "treasure", "Pays two coins, and scores two points."],
  ["Trade Route", 3, "action", "A buy. Sheds junk. A coin per points pile used."],
  ["Trader", 4, "action", "Turns an Estate, or a new Curse, into Silver."],
  ["Borrow", 0, "event", "A coin now for a card less later. Uses no buy."],
  ["Save", 1, "event", "Keeps a card for next turn. Uses no buy."],
  ["Banquet", 3, "event", "Brings two Coppers and the card last chosen"],
  ["Expedition", 3, "event", "Your next hand is two cards larger."],
  ["Plan", 3, "event", "You shed junk on getting the card last chosen"],
  ["Trade", 5, "event", "Turns up to two junk cards into Silvers."],
  ["City Gate", 3, "project", "Each turn, draw one and put one back."],
  ["Pageant", 3, "project", "Each turn, banks one unspent coin."],
  ["Star Chart", 3, "project", "Each shuffle leaves your best card on top."],
  ["Silos", 4, "project", "Each turn, swaps Coppers for fresh cards."],
  ["Guildhall", 5, "project", "Banks a coin for each treasure you get."],
  ["Crop Rotation", 6, "project", "Each turn, swaps a points card for two cards."],
];

// These repeat the numbers of game.js.
const [COLUMNS, BAR_HEIGHT, CARD_COUNT] = [4, 240, 42];
const ROWS = Math.ceil(ITEMS.length / COLUMNS);

const RADIUS = 14;
const [INK, FAINT, GOLD, RED] = ["#1b1e26", "#b4bdcc", "#ffd45e", "#ff8577"];
/** @type {Seat[]} */
const SEATS = ["player1", "player2"];
const COLORS = { player1: "#5aa9ff", player2: "#ff9558" };

/** The purchases and the ends of turns that this screen has seen. @type {{ name: string, owner: Seat, turn: number, item?: string, time: number }[]} */
let history = [];

/** @param {Effect} effect @param {Scene} scene */
export function effect({ name, data }, scene) {
  forgetFuture(scene);
  if (name === "buy" || name === "turn") history.push({ name, owner: data.owner, turn: data.turn, item: data.item, time: scene.time });
}

/** Time goes back in a rewind or a rematch, and what came later is then forgotten. @param {Scene} scene */
function forgetFuture(scene) {
  if ((history.at(-1)?.time ?? 0) > scene.time) history = history.filter(({ time }) => time < scene.time);
}

/** @param {Scene} scene */
export function score({ view }) {
  return `Points: ${view.players.map((/** @type {{ points: number }} */ player) => player.points).join(" – ")}`;
}

/** @param {Pen} pen @param {Scene} scene */
export function draw(pen, scene) {
  forgetFuture(scene);
  ITEMS.forEach((_, item) => drawItem(pen, scene, item));
  drawBar(pen, scene);
}

/** @param {Scene} scene @param {Seat} seat */
function nameOf(scene, seat) {
  return seat === scene.seat ? "You" : scene.players[seat]?.name || seat;
}

/** How many are left of a card. Events and projects have no pile. @param {Scene} scene @param {number} item @returns {number | null} */
function stockOf({ view, seat }, item) {
  if (item >= CARD_COUNT) return null;
  // In a race, each player has a pile of Provinces.
  const player = view.players[seat === "player2" ? 1 : 0] ?? view.players[0];
  return view.supply[ITEMS[item][0] === "Province" ? player.provincePile : item];
}

/** Why whoever is to move cannot buy an item, or "" if they can. @param {Scene} scene @param {number} item */
function obstacleTo(scene, item) {
  const { current, coins, players, borrowed, saved, absent } = scene.view;
  const [name, cost] = ITEMS[item];
  const mover = players[SEATS.indexOf(current)];
  if (absent.includes(name)) return "not in game";
  if (stockOf(scene, item) === 0) return "sold out";
  if (mover.projects.includes(name)) return "owned";
  if ((name === "Borrow" && borrowed) || (name === "Save" && saved)) return "used";
  if (cost > coins + mover.coffers) return "too dear";
  if (scene.memo?.card === undefined || (name !== "Plan" && name !== "Banquet")) return "";
  const [cardName, cardCost, cardKind] = ITEMS[scene.memo.card];
  if (absent.includes(cardName)) return "no card";
  const isAction = ["action", "lasting"].includes(cardKind) ? cardName !== "Buried Treasure" : cardName === "Distant Lands";
  return (name === "Plan" ? isAction : cardKind !== "victory" && cardCost <= 5) ? "" : "no card";
}

/** The items that a seat bought in its latest turn. @param {Seat} seat */
function latestBuys(seat) {
  const own = history.filter(({ owner }) => owner === seat);
  return own.filter(({ item, turn }) => item && turn === own.at(-1)?.turn);
}

/** @param {Pen} pen @param {Scene} scene @param {number} item */
function drawItem(pen, scene, item) {
  const [name, cost, kind] = ITEMS[item];
  const [w, h] = [scene.w / COLUMNS, (scene.h - BAR_HEIGHT) / ROWS];
  const [x, y] = [(item % COLUMNS) * w, Math.floor(item / COLUMNS) * h];
  const [obstacle, stock] = [obstacleTo(scene, item), stockOf(scene, item)];
  const isMine = scene.view.current === scene.seat && scene.phase === "playing";
  const isChosen = scene.memo?.cursor === item;
  const isLit = !obstacle && (isMine || !scene.seat);
  const ink = isLit ? INK : stock === 0 || obstacle === "not in game" ? "#6b7383" : KINDS[kind];

  if (isChosen) box(pen, x + 1, y + 1, w - 2, h - 2, "white", "white");
  const inset = isChosen ? 9 : 4;
  box(pen, x + inset, y + inset, w - 2 * inset, h - 2 * inset, isLit ? KINDS[kind] : "#252b38", isChosen ? INK : undefined);
  text(pen, name, x + w / 2, y + h * 0.3, 32, ink, "center", w - 30);
  const line = y + h * 0.69;
  disc(pen, x + 38, line, 22, isLit ? INK : "#3a4252");
  text(pen, cost, x + 38, line + 2, 36, GOLD);
  if (isChosen && isMine) {
    box(pen, x + 68, line - 21, w - 84, 42, obstacle ? "#3a4252" : INK);
    text(pen, obstacle || (scene.device === "pc" ? "Enter buys" : "tap to buy"), x + w / 2 + 26, line, 28, obstacle ? RED : "white", "center", w - 96);
  } else {
    text(pen, ["owned", "not in game"].includes(obstacle) ? obstacle : stock === null ? kind : `${stock} left`, x + w - 18, line, 28, isLit ? "#4a4d55" : "#8d97a8", "right");
  }

  // A CPU's whole turn takes a frame or two, so each seat's latest purchases keep a dot in its colour.
  SEATS.forEach((seat, index) => {
    const bought = latestBuys(seat).findLast((entry) => entry.item === name);
    if (!bought) return;
    if (!(isChosen && isMine)) disc(pen, x + 80 + 26 * index, line, 11, COLORS[seat]);
    pen.globalAlpha = Math.max(0, 1 - (scene.time - bought.time) / 0.8);
    box(pen, x + 4, y + 4, w - 8, h - 8, COLORS[seat], "white");
    text(pen, `+ ${name}`, x + w / 2, y + h / 2, 36, INK, "center", w - 24);
    pen.globalAlpha = 1;
  });
}

/** @param {Pen} pen @param {Scene} scene */
function drawBar(pen, scene) {
  const { current, coins, buys, players } = scene.view;
  const top = scene.h - BAR_HEIGHT;
  const isMine = current === scene.seat && scene.phase === "playing";
  const mover = players[SEATS.indexOf(current)];
  box(pen, 5, top + 6, scene.w - 10, BAR_HEIGHT - 11, isMine ? "#223a5c" : "#1b202b", isMine ? GOLD : "#3a4252");

  if (scene.memo?.cursor !== undefined) {
    const [name, , kind, gist] = ITEMS[scene.memo.cursor];
    const card = name === "Plan" || name === "Banquet" ? `: ${ITEMS[scene.memo.card][0]}.` : "";
    const kept = scene.memo.keeps && scene.memo.card === scene.memo.cursor ? " (kept)" : "";
    text(pen, `${name}${kept}: ${gist}${card}`, 22, top + 36, 33, KINDS[kind], "left", 956);
  }
  text(pen, `In play: ${tally([...mover.play, ...mover.durations, ...mover.tavern, ...mover.projects]) || "nothing"}`, 22, top + 76, 29, FAINT, "left", 956);

  disc(pen, 50, top + 126, 29, GOLD);
  text(pen, coins, 50, top + 128, 40, INK, "center", 50);
  const bank = mover.coffers > 0 ? `+${mover.coffers} banked, ` : "";
  text(pen, `${bank}${buys} ${buys === 1 ? "buy" : "buys"}`, 92, top + 127, 38, "white", "left", 290);
  if (scene.phase === "playing") {
    const seconds = Math.ceil(scene.view.framesLeft / 30);
    text(pen, `${seconds} s`, 470, top + 127, 34, seconds <= 5 ? RED : FAINT, "right");
    const label = isMine ? (scene.device === "pc" ? "END TURN (Space)" : "Tap bar: END TURN") : `${nameOf(scene, current)}'s turn`;
    text(pen, label, 976, top + 127, 42, isMine ? GOLD : COLORS[/** @type {Seat} */ (current)], "right", 480);
  }

  players.forEach((/** @type {{ points: number }} */ { points }, /** @type {number} */ index) => {
    const [seat, x] = [SEATS[index], 22 + 490 * index];
    const hasMoved = history.some(({ owner }) => owner === seat);
    text(pen, `${nameOf(scene, seat)}: ${points} ${points === 1 ? "point" : "points"}`, x, top + 176, 33, COLORS[seat], "left", 466);
    if (hasMoved) text(pen, `bought ${tally(latestBuys(seat).map(({ item }) => item ?? "")) || "nothing"}`, x, top + 210, 28, FAINT, "left", 466);
  });
}

/** Gives a text such as "Smithy, Copper ×3". @param {string[]} names */
function tally(names) {
  const counted = (/** @type {string} */ name) => names.filter((other) => other === name).length;
  return [...new Set(names)].map((name) => (counted(name) > 1 ? `${name} ×${counted(name)}` : name)).join(", ");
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
