// variants: 9
// An operand that succeeds shows what a variable holds, and a later one relies on it. So it must not run earlier.
function first(a) { return a; }
function sum(list, n) { return list[0] + list[1] + n; }

function setup(g) { g.state.far = 1; }

function tick(g) {
  const which = g.cpu.player1;
  const s = g.state;
  const row = [4, 5, 6];
  const unit = [{ hp: 1, bag: [1, 2] }, { hp: 2, bag: [3, 4] }][g.tick];
  const at = [0, 2][g.tick];
  s.far *= 3;
  const far = s.far;
  if (which === 0) { s.out = g.tick < 0 ? { a: 0, b: 0 } : { b: unit.hp, a: unit.bag[1] }; }
  if (which === 1) { s.out = g.tick < 0 ? { a: 0, b: 0 } : { b: abs(at), a: row[at] }; }
  if (which === 2) { s.out = (g.tick < 0 ? { x: 0, z: 0 } : { z: at * 2, x: at - 9 }).x; }
  if (which === 3) { s.out = at * far + row[at] * far; }
  if (which === 4) { s.out = at * far + (at - 9) * far; }
  if (which === 5) { s.out = [[7], [8]][first(unit.hp) & 1][unit.bag[0] & 0]; }
  if (which === 6) { s.out = row[unit.hp] = unit.bag[0]; }
  if (which === 7) { s.out = first(unit.hp, sum(unit.bag, 1)); }
  if (which === 8) { s.out = (unit.hp > 1 ? s : null) && s[unit.bag[0]]; }
  if (g.tick === 3) { g.drawMatch(); }
}

function bot(g, owner) { return {}; }
