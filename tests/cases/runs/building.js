// Objects and arrays that are filled piece by piece, a state that is replaced, and objects whose keys are small integers.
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

function sum(rows) {
  let row = rows[0], total = 0;
  for (const item of row) { total += item; }
  total += row[0];
  row = rows[1];
  return total + row.length;
}
function filled(n, skipped) {
  const row = [], holed = [], emptied = [];
  for (let c = 0; c < 4; c++) { row[c] = n; }
  for (let c = 0; c < 4; c++) { if (c === skipped) { continue; } holed[c] = n; }
  for (let c = 0; c < 4; c++) { if (c === skipped) { emptied.pop(); } emptied[c] = n; }
  const kinds = [];
  for (const item of row.concat(holed)) { kinds.push(item === n); }
  for (const item of emptied) { kinds.push(item === n); }
  return [kinds, sum([row, holed].slice(n % 1))];
}
function assign(target, source) {
  for (const key of keys(source)) { target[key] = source[key]; }
  return target;
}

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

  s.filled = filled(g.tick, g.random(5));
  const copy = assign(assign({}, [made, { row: "top", tags: [1] }][g.random(2)]), g.tick % 2 ? made : {});
  s.copy = [copy, copy.row + 1, keys(copy)];

  const roll = g.random(6);
  s.counts[roll] = (s.counts[roll] || 0) + (WORTH[roll] || 1);
  const sparse = { 3: "three" };
  sparse[roll] = roll > 2;
  s.indexed = [keys(s.counts), s.counts["2"], s.counts[-1], s.counts[roll + 6], s.counts[null], has(s.counts, "4"), WORTH[roll - 3], sparse[3]];
  if (g.tick > 30) { g.drawMatch(); }
}

function bot() { return {}; }
