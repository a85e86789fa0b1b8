// Deals and hidden piles, which are drawn from the secret random stream.

/** @import { Stream } from "./chance.mjs" */
/** @import { Seat } from "./match.mjs" */
/** @import { Value } from "./values.mjs" */
import { builtins } from "./builtins.mjs";
import { fail, text, within } from "./values.mjs";

/** @typedef {Seat | "all"} Audience */

/** @param {Value} name */
function label(name) {
  within("a name's length", text("a name", name).length, 1, 40);
  return name;
}

export class Secrets {
  #stream;
  /** @type {Map<string, { arrived: boolean, values: number[] }>} */
  #deals = new Map();
  /** For each audience, which positions it has been shown. @type {Map<string, { cards: number[] } & Record<Audience, boolean[]>>} */
  #piles = new Map();
  #pilesMade = 0;
  /** @type {(() => void)[]} */
  #waiting = [];

  /** @param {Stream} stream */
  constructor(stream) {
    this.#stream = stream;
  }

  /** Delivers the deals and the shown cards that the game has asked for. */
  deliver() {
    if (this.#waiting.length === 0) return;
    for (const arrive of this.#waiting.splice(0)) arrive();
  }

  /** @param {() => void} arrive */
  #request(arrive) {
    if (this.#waiting.push(arrive) > 8) fail("api", "more than 8 deals and shows are waiting");
  }

  /** @param {Value} name @param {Value} count @param {Value} n */
  deal(name, count, n) {
    if (this.#deals.get(label(name))?.arrived === false) fail("api", `${name} is still being dealt`);
    within("n", n, 1, 2 ** 31 - 1);
    const values = Array.from({ length: within("count", count, 1, 64) }, () => this.#stream.below(n));
    const deal = { arrived: false, values };
    this.#deals.set(name, deal);
    this.#request(() => (deal.arrived = true));
  }

  /** @param {Value} name */
  dealt(name) {
    const deal = this.#deals.get(label(name));
    return deal?.arrived ? deal.values.slice() : null;
  }

  /** @param {Value} name @param {Value} size */
  deck(name, size) {
    const cards = builtins.range(within("size", size, 1, 256));
    if (++this.#pilesMade > 64) fail("api", "more than 64 piles");
    for (let i = size - 1; i > 0; i--) {
      const j = this.#stream.below(i + 1);
      [cards[i], cards[j]] = [cards[j], cards[i]];
    }
    this.#piles.set(label(name), { cards, all: [], player1: [], player2: [] });
  }

  /** @param {Value} name @param {Value} positions @param {Audience} to */
  show(name, positions, to) {
    const pile = this.#piles.get(label(name)) ?? fail("api", `no pile named ${name}`);
    if (!Array.isArray(positions) || positions.length > 64) fail("api", "show takes up to 64 positions");
    if (!["all", "player1", "player2"].includes(to)) fail("api", "show takes a seat or all");
    const wanted = positions.map((position) => within("a position", position, 0, pile.cards.length - 1));
    this.#request(() => wanted.forEach((position) => (pile[to][position] = true)));
  }

  /** @param {Value} name @param {Audience} audience */
  view(name, audience) {
    const pile = this.#piles.get(label(name));
    return pile?.cards.map((card, position) => (pile.all[position] || pile[audience][position] ? card : null)) ?? null;
  }
}
