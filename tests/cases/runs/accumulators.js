// Variables that loops and frames keep growing, and loops whose bounds or counters change under them.
const STEPS = [1, 2, 3];
const NONE = [];

function power(base, n) { let p = 1; for (const i of range(0, n)) { p *= base; } return p; }
function fibonacci(n) { let a = 0, b = 1; for (let i = 0; i < n; i++) { const c = a + b; a = b; b = c; } return a; }
function collatz(n) { let steps = 0; while (n !== 1) { n = n % 2 ? 3 * n + 1 : div(n, 2); steps++; } return steps; }
function lastOf(list) { let last; for (const v of list) { last = v; } return last; }
function firstOver(limit) { for (const v of STEPS) { for (const w of STEPS) { if (v * w > limit) { return v * 10 + w; } } } }

function setup(g) { g.state.count = 2147483640; g.state.box = { n: 1 }; g.state.cells = [1]; g.state.hash = 7; }

function tick(g, input) {
  const s = g.state;
  const t = g.tick;
  const r = {};
  s.count++;
  s.box.n *= 3;
  s.cells[0] += s.cells[0];
  s.hash = (s.hash * 31 + t) | 0;

  let i = 0;
  for (; i < t % 5; i += 2) {}
  r.overshoot = [i, STEPS[i]];
  let down = t % 4;
  while (down-- > 0) {}
  r.undershoot = [down, STEPS[down]];
  r.skipped = [];
  for (let k = 0; k < 3; k++) { if (k === t % 3) { k += 2; } r.skipped.push(STEPS[k]); }
  let limit = 2;
  r.moving = 0;
  for (let k = 0; k < limit; k++) { if (limit < t % 7) { limit++; } r.moving += k; }
  r.fixed = [];
  for (let k of range(0, limit)) { limit = 0; k += 5; r.fixed.push(k); }
  r.stepped = [lastOf(range(10, 0, -3)), lastOf(range(0, t % 8, 3)), lastOf(range(t % 3, 1)), lastOf(NONE), lastOf(range(2, -t % 4, -1))];
  r.ends = [];
  for (const k of range(2147483646, 2147483649)) { r.ends.push(k); }
  for (const k of range(3, -2, t % 2 ? -2 : 2)) { r.ends.push(STEPS[k]); }
  for (const k of range(0, 9007199254740991, 4503599627370496)) { r.ends.push(k); }
  for (const k of range(9007199254740991)) { if (k === 2) { break; } r.ends.push(k); }

  let a = 0, b = 0, c = 0, e = 0;
  for (const k of range(0, t % 6)) { e = c; c = b; b = a; a = 5000000000; }
  r.delayed = [a, b, c, e, STEPS[e]];
  let swing = 1;
  for (const k of range(0, t)) { swing = -2 * swing; if (swing > 1000) { continue; } swing -= 1; }
  r.swing = swing;

  const queue = [t % 3];
  let seen = 0;
  for (const v of queue) { seen += v; if (queue.length < 40) { queue.push(v + 1, v + 2); } }
  const shrinking = range(0, 6);
  r.visited = [];
  for (const v of shrinking) { r.visited.push(v); if (t % 2) { shrinking.pop(); } else { shrinking.shift(); } }
  const cut = range(0, 5);
  for (let k = 0; k < cut.length; k++) { if (k === t % 5) { cut.length = k; } r.visited.push(cut[k]); }
  let source = [1, 2, 3];
  for (const v of source) { source[2] = t; source = [9]; r.visited.push(v); }
  let unrolled = 0;
  for (const v of STEPS) { if (v === t % 4) { continue; } if (v > t % 5) { break; } unrolled = unrolled * 10 + v; }
  r.loops = [seen, unrolled, firstOver(t % 11), collatz(t + 27)];
  r.grown = [power(2, t), power(-3, t), fibonacci(t * 2), power(t, 9), power(10, div(t, 2)) + 1];
  s.last = r;
  if (t === 70) { g.drawMatch(); }
}

function bot(g, owner) { return {}; }
