// variants: 32
// Two errors in one statement, on different lines or of different kinds: the one JavaScript meets first wins.
const FROZEN = { n: 1, list: [1] };
function nan(o) { return o.nothing * 2; }
function type(o) { return o.nothing.x; }
function zero(n) { return div(1, n); }
function ignore(a, b) { return 0; }

function setup(g) { g.state.list = [1]; g.state.none = null; g.state.n = 1; }

function tick(g, input) {
  const which = g.cpu.player1;
  const s = g.state;
  const z = g.tick - 1;
  if (g.tick === 0) { return; }
  if (which === 0) { s.out = nan(s) + type(s); }
  if (which === 1) { s.out = type(s) > nan(s); }
  if (which === 2) { s.out = s.nothing * zero(z); }
  if (which === 3) { s.out = s.nothing * 2 + zero(z); }
  if (which === 4) { s.none.x = zero(z); }
  if (which === 5) { s.none.x.y = zero(z); }
  if (which === 6) { s.none.x += zero(z); }
  if (which === 7) { s.nothing += zero(z); }
  if (which === 8) { s.none[nan(s)] = zero(z); }
  if (which === 9) { s.out = s.none[zero(z)]; }
  if (which === 10) { FROZEN.n = nan(s); }
  if (which === 11) { FROZEN.nothing += 1; }
  if (which === 12) { FROZEN.list.push(zero(z)); }
  if (which === 13) { s.none.push(zero(z)); }
  if (which === 14) { s.n.push(zero(z)); }
  if (which === 15) { ignore(1, 2, zero(z)); }
  if (which === 16) { ignore(s.nothing - 1, zero(z)); }
  if (which === 17) { s.out = { b: nan(s), 1: zero(z), a: type(s) }; }
  if (which === 18) { s.out = { a: zero(z), a: 1 }; }
  if (which === 19) { s.out = min("1", zero(z)); }
  if (which === 20) { s.out = div(s.none, z); }
  if (which === 21) { s.out = range(0, "5", z); }
  if (which === 22) { s.out = s.list + s.nothing; }
  if (which === 23) { s.out = "x" * s.list; }
  if (which === 24) { s.out = `${s.list}${zero(z)}`; }
  if (which === 25) {
    s.out = s.n +
      s.n +
      s.nothing +
      s.none.x;
  }
  if (which === 26) {
    s.out = s.n + (
      s.n -
      s.nothing);
  }
  if (which === 27) {
    s.list
      .slice(0)
      [1]
      .x = 1;
  }
  if (which === 28) {
    for (const i of range(0, 3)) {
      s.out = div(1, 1 - i);
      s.out = s.list[i * 2] + (i > 0 ? s.none.x : 0);
    }
  }
  if (which === 29) {
    for (const i of range(0, 4)) {
      s.out = [1, 2, 3][i] * 2;
      if (i === 2) { FROZEN.n = i; }
    }
  }
  if (which === 30) { FROZEN.list[-1 + z] = 1; }
  if (which === 31) { g.spawn({ id: 1, hp: nan(s) }); }
  g.drawMatch();
}

function bot(g, owner) { return {}; }
