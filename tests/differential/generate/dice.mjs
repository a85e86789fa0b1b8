// Seeded choices. Each program has its own taste in productions, as in swarm testing: one that leaves most of
// the language out keeps its types exact, and so reaches the optimisations.

import { Stream } from "../../../host/js/chance.mjs";

export class Dice {
  #stream;
  #tastes = new Map();

  constructor(seed) {
    this.#stream = new Stream(BigInt(seed));
  }

  below(n) { return this.#stream.below(n); }
  between(low, high) { return low + this.below(high - low + 1); }
  percent(chance) { return this.below(100) < chance; }
  /** Undefined if there are no items. */
  pick(items) { return items.length > 0 ? items[this.below(items.length)] : undefined; }
  /** Likes the last items best. */
  recent(items) { return this.pick(this.percent(60) ? items.slice(-3) : items); }
  word(words) { return this.pick(words.split(" ")); }
  times(low, high, make) { return Array.from({ length: this.between(low, high) }, (_, i) => make(i)); }

  /** Tries the productions, each `[weight, make]`, in a weighted order until one gives something. */
  produce(productions, ...values) {
    const open = Object.values(productions).map((production) => [production[0] * this.#taste(production), production[1]]);
    while (open.length > 0) {
      let draw = (this.#stream.next() / 2 ** 32) * open.reduce((sum, [weight]) => sum + weight, 0);
      const [[, make]] = open.splice(open.findIndex(([weight]) => (draw -= weight) <= 0), 1);
      const made = make(...values);
      if (made) return made;
    }
    return undefined;
  }

  #taste(production) {
    if (!this.#tastes.has(production)) this.#tastes.set(production, this.pick([0.001, 1, 1, 4]));
    return this.#tastes.get(production);
  }
}
