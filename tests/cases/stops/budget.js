// variants: 24
// The budget to the last unit. Each even variant spends exactly 2,000,000 and ends in a draw; the next spends one more.
const STEPS = [1, 2, 3];
const PADDING = [1996138, 1994968, 1992470, 1992978, 1977524, 1989972, 1987971, 1990973, 1995472, 1995970, 1999985, 1999986];

function spin(n) { for (const i of range(0, n)) {} }
function yes() { return true; }
function no() { return false; }
function nothing() {}
function below(i, n) { return i < n; }
function next(i) { return i + 1; }
function point(x) { return { x: x, z: 0 }; }
function find(n) { for (const a of STEPS) { for (const b of STEPS) { if (a * b === n) { return a; } } } return 0; }

function logical(n) { for (const i of range(0, n)) { (i % 2 && yes()) || (i % 3 === 0 && no()) || abs(i); } }
function conditional(n) { for (const i of range(0, n)) { const v = i % 3 ? (i % 2 ? yes() : 0) : min(next(i), next(next(i))); } }
function loopTests(n) { for (let i = abs(0); below(i, n); i = next(i)) { if (i % 2) { continue; } nothing(); } }
function whileTests(n) { let i = 0; while (below(i, n) && yes()) { i++; if (i === n - 1) { break; } } }
function unrolled(n) { for (const i of range(0, n)) { find(i % 11); } }
function folded(n) { for (const i of range(0, n)) { const a = max(1, 2), b = div(6, 3); if (false) { nothing(); } if (a) { { ; } } point(sqrt(4)).x; } }
function methods(g, n) { const list = []; for (const i of range(0, n)) { list.push(i); list.includes(g.sin(i)); list.pop(); g.tick; has(list, keys(list).length); } }
function emptyLoops(n) { for (const i of range(0, n)) { for (const j of range(0, i % 3)); for (const v of []) {} while (false); for (;;) { break; } } }
function branches(n) { for (const i of range(0, n)) { if (i % 4 === 0) ; else if (i % 4 === 1) {} else if (i % 4 === 2) { let a, b; } else nothing(1, no()); } }
function growing(n) { const list = [0]; for (const v of list) { if (v < n) { list.push(v + 1); } } }

function setup(g) { g.state.which = g.cpu.player1; }

function padding(which) { return PADDING[div(which, 2)] + which % 2; }

function tick(g, input) {
  const which = g.state.which;
  const kind = div(which, 2);
  g.drawMatch();
  if (kind > 9) { return; }
  spin(padding(which));
  const n = 1000 + g.tick;
  if (kind === 0) { logical(n); }
  if (kind === 1) { conditional(n); }
  if (kind === 2) { loopTests(n); }
  if (kind === 3) { whileTests(n); }
  if (kind === 4) { unrolled(n); }
  if (kind === 5) { folded(n); }
  if (kind === 6) { methods(g, n); }
  if (kind === 7) { emptyLoops(n); }
  if (kind === 8) { branches(n); }
  if (kind === 9) { growing(n); }
}

function bot(g, owner) { return {}; }

function controls(m, input) {
  if (div(m.state.which, 2) === 10) { spin(padding(m.state.which)); }
  return no() || range(0, next(1));
}

function visualState(g) {
  if (div(g.state.which, 2) === 11) { spin(padding(g.state.which)); }
  return yes() ? point(1) : nothing();
}
