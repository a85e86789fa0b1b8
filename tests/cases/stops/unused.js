// variants: 32
// Errors that an optimiser might lose: the result is unused, known when compiling, or just outside a proven range.
const TABLE = [1, 2, 3];
const POINTS = [{ x: 1 }, { x: 2 }];
function point(x) { return { x: x, z: x * 2 }; }
function pure(v) { return v * 2; }
function find(n) { for (const p of POINTS) { if (p.x === n) { return p; } } }
function shrink(list) { list.pop(); }

function setup(g) { g.state.cells = [1, 2, 3]; }

function tick(g, input) {
  const which = g.cpu.player1;
  const s = g.state;
  const t = g.tick;
  if (t === 0) { return; }
  if (which === 0) { s.nothing * 2; }
  if (which === 1) { const unread = s.nothing.x; }
  if (which === 2) { pure(s.nothing); }
  if (which === 3) { s.out = point(s.nothing).x; }
  if (which === 4) { s.out = s.nothing * 0; }
  if (which === 5) { s.out = s.nothing - s.nothing; }
  if (which === 6) { s.out = 0 % (t - 1); }
  if (which === 7) { s.out = [1, div(1, t - 1)][0]; }
  if (which === 8) { s.out = [s.cells + 1].length; }
  if (which === 9) { if (s.cells < 1) {} }
  if (which === 10) { s.out = (s.nothing + 1) && false; }
  if (which === 11) { for (const v of s.nothing) {} }
  if (which === 12) { for (const i of range(0, s.nothing)) {} }
  if (which === 13) { s.out = 1 % 0; }
  if (which === 14) { s.out = 1e308 * 10 > 0; }
  if (which === 15) { s.out = +s.nothing; }
  if (which === 16) { let v; v++; }
  if (which === 17) { for (let i = 0; i <= 3; i++) { s.out = TABLE[i] + 1; } }
  if (which === 18) { for (const i of range(0, 3)) { s.out = s.cells[i] + s.cells[i + 1]; } }
  if (which === 19) { for (const i of range(0, s.cells.length)) { s.out = s.cells[i] * 2; shrink(s.cells); } }
  if (which === 20) { s.out = TABLE[(t - 3) % 3] * 2; }
  if (which === 21) { s.out = POINTS[t % 3].x; }
  if (which === 22) { s.out = find(t).x; }
  if (which === 23) { s.cells[4] = 5; for (const v of s.cells) { s.out = -v; } }
  if (which === 24) { s.out = s.cells.pop() + s.cells.shift(); }
  if (which === 25) { s.out = sqrt(2 - t); }
  if (which === 26) { s.out = div(6, t % 3); }
  if (which === 27) { s.out = abs(t > 2 ? true : t); }
  if (which === 28) { s.out = max(t > 2 ? null : t); }
  if (which === 29) { s.out = (t > 2 ? "1.5" : "15") | 0; }
  if (which === 30) { const local = [1]; local.length = t; }
  if (which === 31) { const local = {}; local[t > 2 ? "__pro" + "to__" : "a"] = 1; }
  if (t === 4) { g.drawMatch(); }
}

function bot(g, owner) { return {}; }
