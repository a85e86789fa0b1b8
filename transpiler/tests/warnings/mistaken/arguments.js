// Arguments that are left out, and then computed with.
function area(width, height) { return width * height; }
function volume(width, height, depth) { return area(width, height) * depth; }
function twice(width, height) { return 2 * area(width, height); }
function clamp(value, low, high) { return max(low, min(high, value)); }
function limit(value, high) { return value > high ? high : value; }
function label(name, rank) { return name + " the " + rank; }
function first(state, list) { return list[0]; }
function hurt(unit, damage) { unit.hp -= damage; }
function scoreOf(state, seat) { return state.scores[seat] + 1; }
function roll(sides, api) { return api.random(sides); }
function finish(g, seat) { g.winMatch(seat); }
function tower(x, range) { return { x, range }; }
function total(count) {
  let sum = 0;
  for (const i of range(0, count)) sum += i;
  return sum;
}

function setup(g) {
  g.state = { n: area(2, 3), text: "", unit: { hp: 9 }, scores: { player1: 0, player2: 0 } };
}
function tick(g, input) {
  const s = g.state;
  s.n = area(s.n); // warned
  s.n = volume(1, 2); // warned
  s.n = twice(4); // warned
  s.n = clamp(g.tick, 0); // warned
  s.n = limit(g.tick); // warned
  s.text = label("Ada"); // warned
  s.n = first(s); // warned
  hurt(s.unit, 1);
  hurt(s.unit); // warned
  s.n = scoreOf(s); // warned
  s.n = total(); // warned
  s.n = roll(6); // warned
  if (g.tick > 99) finish(g); // warned
  s.tower = tower(4); // warned
  s.n = s.tower.range + 1;
  s.n = div(g.tick); // warned
  s.n = g.rotate(1, 0).x; // warned
}
function bot(g, owner) { return {}; }
