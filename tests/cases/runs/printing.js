// Values as JSON at the edges: the deepest and the largest that print, cycles, entities and missing.
function nest(depth, inObjects) {
  let value = 0;
  for (const i of range(0, depth)) { value = inObjects ? { in: value } : [value]; }
  return value;
}
function doubled(times) {
  let value = [];
  for (const i of range(0, times)) { value = [value, value]; }
  return value;
}

function setup(g) { g.effect("setup"); }

function tick(g, input) {
  const t = g.tick;
  const nothing = input.nothing;
  g.effect("deep", nest(499 + t % 3, t > 2));
  g.effect("wide", doubled(t === 0 ? 60 : t));
  const e = g.spawn({ gone: nothing, list: [nothing], deep: t === 1 ? nest(500) : null });
  e.self = e;
  e.list.push(e.list, { list: e.list });
  g.effect("entity", t % 2 ? e : [e.list, e.list]);
  g.state = [nothing, null, e, "text", t > 3, nest(501)][t];
  if (t === 6) { g.state = { point: normalize(3, 4), gone: nothing }; g.drawMatch(); }
}

function bot(g, owner) { return {}; }

function visualState(g) { if (g.tick % 2) { return g.entities; } }
