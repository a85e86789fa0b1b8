// Each mistake is reported once, and hides no other. What only follows from it is not reported.
const UNITS = { orc: { power: 3 } };

function merged(first, second) {
  const result = {};
  for (const key of keys(first)) result[key] = first[key];
  for (const key of keys(second)) result[key] = second[key];
  return result;
}

function setup(g) {
  g.state = { turn: 0, board: { cells: [0] }, isReady: true };
  g.state.bord.size = 8; // warned
}
function tick(g, input) {
  const s = g.state;
  s.turn = s.board.size + 1;
  const unit = { power: UNITS.orc.powr * 2 }; // warned
  unit.power -= 1;
  s.turn = merged({ a: 1 }, { rank: unit.power }).rank + 1;
  s.turn = merged(s.bard, s.bard).cells.length; // warned
  const next = s.streak + 1; // warned
  s.streak = next;
  if (s.isRedy) { // warned
    UNITS.orc.power = 0; // warned
  }
}
function bot(g, owner) { return {}; }
