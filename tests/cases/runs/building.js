// Objects that are filled key by key, a state that is replaced, and objects whose keys are small integers.
const meta = { countdown: 0 };
const WORTH = { 1: 100, 2: 320, 5: 900 };

function piece(n) {
  const made = {};
  made.row = n;
  if (n % 2) { made.odd = true; }
  made.column = made.row + (made.odd ? 1 : 0);
  return made;
}
function maybeReset(g) { if (g.tick % 7 === 3) { g.state = { counts: {}, old: g.state.counts }; } }
function addLate(state) { state.late = 1; }

function setup(g) { g.state = { hp: 9, counts: {} }; }

function tick(g) {
  const before = g.state;
  g.state.hp = 5;
  maybeReset(g);
  before.mark = g.tick;
  const s = g.state;
  s.seen = [s.hp, s.mark, before.hp, before.mark, s.late, before === s];
  if (g.tick % 5 === 0) { addLate(s); }
  const made = piece(g.random(4));
  s.piece = [made.row, made.odd, made.column, keys(made)];

  const roll = g.random(6);
  s.counts[roll] = (s.counts[roll] || 0) + (WORTH[roll] || 1);
  const sparse = { 3: "three" };
  sparse[roll] = roll > 2;
  s.indexed = [keys(s.counts), s.counts["2"], s.counts[-1], s.counts[roll + 6], s.counts[null], has(s.counts, "4"), WORTH[roll - 3], sparse[3]];
  if (g.tick > 30) { g.drawMatch(); }
}

function bot() { return {}; }
