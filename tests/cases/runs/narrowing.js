// What a test says about a value must be forgotten when the value changes, by any route.
function maybe(n) { if (n % 4 === 0) { return null; } if (n % 4 === 1) { return n; } if (n % 4 === 2) { return "s" + n; } }
function small(n) { return [0, false, "", null, 1, true, "0", -1][n % 9]; }
function clear(box) { box.v = null; return true; }
function empty(list) { list.length = 0; return 0; }
function alias(a, b) { if (a.v !== null) { b.v = null; return a.v; } return "none"; }
function rewrite(a, b) { a[0] = 1; b[0] = "other"; return a[0] + 1; }
function orElse(v, fallback) { if (!v) { v = fallback; } return v; }

function setup(g) { g.state.held = 1; }

function tick(g, input) {
  const t = g.tick;
  const r = {};
  let v = maybe(t);
  if (v !== null) { r.notNull = [v]; v = maybe(t + 3); r.reassigned = [v]; }
  v = t;
  if (v < 3 && (v = v + 100) > 0) { r.inTest = [1, 2, 3][v]; }
  v = t % 3;
  if (v < (v = 2)) { r.leftWasOld = v; } else { r.elseSeesNew = v; }
  v = maybe(t);
  if (v === null || (v = null) === null) { r.bothWays = [v]; }
  v = t % 2 ? { n: t } : null;
  r.guarded = [v && v.n, v !== null && (v = null) === null && v, v];
  let n = t % 4;
  if (n++ < 3) { r.stepped = [7, 8, 9][n]; }
  const flag = n < 3;
  n += 10;
  if (flag) { r.staleFlag = [7, 8, 9][n]; }
  let copy = n;
  n = 0;
  if (n === 0) { r.staleCopy = copy; }

  const w = small(t);
  if (w) { r.truthy = [w, w + 1]; } else { r.falsy = [w, w === 0, w === false, w === "", w === null, "" + w]; }
  if (w !== 0) { r.notZero = [w, !w]; }
  if (w < 1) { r.below = [w, w + 1]; } else { r.notBelow = [w, "" + w]; }
  if (w >= 0 && w <= 1) { r.between = [w, [5, 6][w], w === 1]; }
  if (!(w > 0) && !(w <= 0)) { r.unordered = "" + w; }
  if (w === small(t + 9)) { r.equal = [w]; }
  r.operands = [w || "or", w && "and", !w || w, (w || null) && 1, orElse(w, t), orElse(maybe(t), w)];
  const item = [1, 2][t % 3];
  if (item < 5) { r.item = item + 1; } else { r.item = "" + item; }
  if (item !== 1 && item !== 2) { r.neither = [item, item | 0]; }

  const box = { v: t };
  if (box.v !== null && clear(box)) { r.cleared = [box.v, box.v + 1]; }
  const one = { v: 1 }, two = { v: 2 };
  r.aliased = [alias(one, t % 2 ? one : two), one.v, two.v];
  const p = [0], q = [0];
  r.rewritten = rewrite(p, t % 2 ? p : q);
  const list = [1, 2, 3];
  if (list.length > 2) { r.emptied = [list[2], list[empty(list)], list[2]]; }
  const key = t % 2 ? "v" : "u";
  two.v = 5;
  two[key] = "text";
  r.viaKey = two.v + 1;
  if (g.state.held === 1) { g.state = { held: t % 3 ? 1 : "one" }; r.swapped = g.state.held + 1; } else { g.state.held = 1; }

  let carried = 1;
  r.carried = [];
  for (const i of range(0, 4)) {
    r.carried.push(carried + 1);
    if (i === t % 4) { carried = "c"; continue; }
    if (i === t % 5) { carried = null; break; }
    carried = i;
  }
  r.afterLoop = carried;
  let node = { next: { next: null } };
  let hops = 0;
  while (node !== null) { if (hops++ === t % 3) { break; } node = node.next; }
  r.walked = [hops, node];
  let late;
  for (const i of range(0, t % 3)) { let inner; if (i === 0) { inner = t; } late = inner; }
  r.late = [late];
  // The last operand runs only if `across` is 0, although its type cannot say that `signed` is not.
  const signed = t % 3 - 1;
  const across = t % 5 - 2;
  r.lastResort = (signed || across) || (across >>> 32);
  g.state.last = r;
  if (t === 36) { g.drawMatch(); }
}

function bot(g, owner) { return {}; }
