// parameters: EXTRA
// With EXTRA as it is written, no constant writes into another. With any other value, several do.
const EXTRA = 0;
const CARDS = [1], RULES = { hand: 5, decks: [[7]] };
const SAME = CARDS;

function add() {
  for (const i of range(0, EXTRA)) CARDS.push(i);
  if (EXTRA > 1) { RULES.hand += EXTRA; RULES.decks[0][0] = 8; }
  return 0;
}

const DONE = add();
const COUNT = SAME.length;

function setup(g) { g.state = [CARDS, RULES, COUNT]; }

function tick() {}

function bot() {}
