// Code that would fail, or makes no sense, but never runs. It must compile and stay out of the way.
const DEBUG = false;
const LIMITS = { low: 1 };
const NONE = [];

function unused(a) { return a.b.c + a[0] * unusedToo(a); }
function unusedToo(a) { for (const v of a) { return v; } }
function alwaysFails(v) { return null.x + v; }
function failsInside(v) { const n = LIMITS.high * 2; return [n, v]; }
function forever() { while (true) {} }
function nothing() {}
function early(n) { return n; n = n.x.y; return alwaysFails(n); }
function bothReturn(n) { if (n % 2) { return 1; } else { return "two"; } n.push(3); }
function once(n) { for (const i of range(0, 5)) { return n + i; } return alwaysFails(n); }
function search(n) { for (;;) { if (n % 7 === 0) { return n; } n++; } }
function firstOf(list) { return list[0].x; }

function setup(g) { g.state.never = false; g.state.empty = []; }

function tick(g, input) {
  const s = g.state;
  const t = g.tick;
  const never = t < 0 || g.random(2) > 5 - t % 2 || s.never;
  const unlucky = t * t % 4 === 2;
  if (DEBUG) { s.a = unknown(s); }
  if (never) { s.b = alwaysFails(t).y; }
  if (unlucky) { s.c = failsInside(t)[0] + 1; }
  if (unlucky && t > 1) { s.d = [1 % 0, div(1, 0), sqrt(-1), range(0, 1, 0), 1e308 * 10]; }
  if (unlucky && t > 2) { s.e = { v: "a" * 2, w: [] + 1 }; }
  if (unlucky && t > 3) { LIMITS.low = 2; NONE.push(1); }
  if (unlucky && t > 4) { for (const v of t) { s.f = v; } }
  if (unlucky && t > 5) { t.x = "abc"[0]; }
  if (unlucky && t > 6) { s.g = forever() + 1; }
  if (unlucky && t > 7) { s.h = nothing().x; }
  if (unlucky && t > 8) { s.i = g.peek("cards").length + g.random("x"); }
  if (unlucky && t > 9) { s.j = abs(keys(1)); s.slice(1); }
  for (const item of NONE) { s.k = item.x.y + 1; }
  for (const item of s.empty) { item.push(firstOf(s.empty)); }
  for (const i of range(3, 3)) { s.l = alwaysFails(i); }
  while (false) { forever(); }
  for (let i = 0; i < 3; alwaysFails(i)) { break; }
  for (const i of range(0, 2)) { continue; s.m = 1; }
  s.values = [unlucky && alwaysFails(1), !unlucky || forever(), unlucky ? nothing().x : t, DEBUG ? 1 % 0 : 2, s.empty[0] && s.empty[0].x];
  s.calls = [early(t), bothReturn(t), once(t), search(t), nothing(), s.empty.pop(), s.empty.indexOf(t)];
  let unread = t * 2;
  unread = [unread];
  t; s.nowhere; [t, { t: t }]; t === 1; "text"; -t;
  if (t) {} else {}
  if (t === 3) { g.drawMatch(); return 5; }
  return;
}

function unknown(v) { return v.what.ever; }

function bot(g, owner) { if (g.tick < 0) { g.spawn({}); } }

function visualState(g) { if (g.tick * g.tick % 4 === 3) { g.state.written = g.random(2); } }
