// Small objects that look as if they could be copied, but whose identity or later changes are seen.
const ORIGIN = { x: 0, z: 0 };
const DIRECTIONS = [{ x: 1, z: 0 }, { x: 0, z: 1 }, { x: 1, z: 0 }, ORIGIN];
const TWICE = [DIRECTIONS[0], DIRECTIONS[0]];
const EMPTY = [[], [], {}, {}];

function point(x, z) { return { x: x, z: z }; }
function add(a, b) { return { x: a.x + b.x, z: a.z + b.z }; }
function pair(a, b) { return { a: a, b: b }; }
function pick(flag, a, b) { return flag ? a : b; }
function size(w) { return { w: w, h: 2 }; }
function grow(holder) { holder.inner.w += 1; }
function cell(row) { return { row: row }; }
function span(from) { return { from: from, to: from + 1 }; }
function nearest(list, x) { let best = null; for (const p of list) { if (best === null || abs(p.x - x) < abs(best.x - x)) { best = p; } } return best; }

function setup(g) { g.state.at = point(0, 0); g.state.was = g.state.at; g.state.trail = []; g.state.pure = span(0); }

function tick(g, input) {
  const s = g.state;
  const t = g.tick;
  const step = DIRECTIONS[t % 4];
  s.constants = [step === ORIGIN, step === DIRECTIONS[0], DIRECTIONS.indexOf(step), TWICE.includes(step), TWICE[0] === TWICE[1],
    EMPTY[t % 4] === EMPTY[0], EMPTY[2] === EMPTY[3], DIRECTIONS.includes({ x: 1, z: 0 }), DIRECTIONS.slice()[1] === DIRECTIONS[1]];
  if (t % 3) { s.at = add(s.at, step); }
  s.stillThere = s.at === s.was;
  s.was = s.at;
  s.trail.push(s.at);
  s.firstAt = [s.trail.indexOf(s.at), s.trail.indexOf(point(s.at.x, s.at.z)), nearest(s.trail, 2) === s.trail[2]];

  const p = pair(t, 1), q = pair(t, 1);
  const chosen = pick(t % 2, p, q);
  s.pairs = [p === q, p === p, chosen === p, chosen !== q, (p || q) === p, pair(p, p).a === pair(q, p).b, !!p];
  const cells = [cell(1), cell(1)];
  s.onlySearched = [cells.includes(cells[t % 2]), cells.indexOf(cells[t % 2]), cells.concat(cells).indexOf(cells[1], 2), cells.includes(cell(1))];
  let previous = null;
  s.eachTime = [];
  for (const i of range(0, 3)) { const fresh = { n: 1 }; s.eachTime.push(fresh === previous); previous = fresh; }

  const shared = size(t);
  const left = { inner: shared }, right = { inner: shared };
  const before = shared.w;
  if (t > 2) { grow(left); }
  s.shared = [before, shared.w, right.inner.w];
  const first = normalize(3, 4 + t), second = first;
  if (t % 2) { second.x = 0; }
  const turned = g.rotate(1000, 0, t * 30000);
  const list = [turned];
  list[0][t % 2 ? "x" : "z"] = 5;
  s.builtIn = [first.x, turned.x, turned.z, normalize(0, 0) === normalize(0, 0)];

  // These are never changed nor compared, so a copy is right, as long as it is made at the right time.
  let a = span(t), b = span(t * 2);
  const old = a;
  a = { from: a.to, to: a.from };
  const swap = a; a = b; b = swap;
  let missing;
  if (t % 2) { missing = s.pure; }
  s.pure = t % 3 ? span(s.pure.to) : { from: -1, to: s.pure.from };
  s.copies = [old.from, a.from, b.from, b.to, missing && missing.to, old.other];
  const spec = { kind: "mark", at: span(t) };
  const e = g.spawn(spec);
  s.entity = [e === spec, g.entity(e.id) === e, g.entities[t] === e, g.entitiesOfKind("mark").indexOf(e), e.at.to];
  s.inputs = [input.player1 === input.player2, input.player1 === s.lastInput, input.player1 === s.wish];
  s.lastInput = input.player1;
  if (t === 8) { g.drawMatch(); }
}

function bot(g, owner) {
  if (g.tick % 3 === 0) { return null; }
  if (g.tick % 4 === 1 || !g.state.wish) { g.state.wish = { go: g.tick }; }
  return g.state.wish;
}
