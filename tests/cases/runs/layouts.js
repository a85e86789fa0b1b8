// Fields that appear late, in varying order or never, on objects that a compiler would give one layout.
const FROZEN = { b: 1, a: 2 };

function make(n) {
  if (n % 4 === 0) { return { x: n, y: 1 }; }
  if (n % 4 === 1) { return { y: 2, x: n }; }
  if (n % 4 === 2) { return { x: n }; }
  return {};
}
function copy(o) { const out = {}; for (const k of keys(o)) { out[k] = o[k]; } return out; }
function mark(o, n) { if (n % 2) { o.seen = n; } if (n % 3) { o.hit = true; } if (n % 5 === 0) { o.seen = o.nothing; } return o; }
function peek(o) { return [o.first, o.second, has(o, "second")]; }

function setup(g) { g.state.units = []; g.state.before = [g.state.score, has(g.state, "score")]; g.state.score = 0; }

function tick(g, input) {
  const s = g.state;
  const t = g.tick;
  const made = make(t);
  s.made = [keys(made), has(made, "x"), has(made, "y"), made.y, copy(made)];
  made.y = 9;
  made.z = 8;
  made.x = 7;
  s.completed = keys(made);

  const built = {};
  s.whileBuilding = [peek(built)];
  built.first = t;
  s.whileBuilding.push(peek(built));
  built.second = built.second || 5;
  s.whileBuilding.push(peek(built), keys(built));
  const selfish = { a: 1 };
  selfish.b = keys(selfish).length;
  selfish.c = has(selfish, "c");
  s.selfish = selfish;

  const onlyHas = { hp: 1 };
  if (t % 2) { onlyHas.shield = onlyHas.nothing; }
  s.onlyHas = [has(onlyHas, "shield"), has(onlyHas, "nothing"), has(onlyHas, t % 3 ? "hp" : "shield")];
  const neverSeen = { hp: 1 };
  if (t > 3) { neverSeen.bonus = t; }
  s.neverSeen = neverSeen.hp + (neverSeen.bonus || 0);

  if (t < 6) { s.units.push({ id: t }); }
  s.orders = [];
  for (const unit of s.units) { s.orders.push(keys(mark(unit, t + unit.id))); }
  const mixed = t % 2 ? FROZEN : { a: 3, c: 4, b: 5 };
  s.mixed = [keys(mixed), mixed.c, copy(mixed), keys(normalize(1, t)), keys(g.rotate(1, 0, t)), keys(g.cpu), keys(input)];
  const turned = normalize(t, 1);
  turned.y = 1;
  turned[0] = 2;
  s.turned = keys(turned);
  const numbered = { name: 1, 5: 2 };
  numbered[3] = 3;
  numbered.last = 4;
  numbered["4"] = 5;
  s.numbered = keys(numbered);

  const fields = t % 2 ? { hp: 3, kind: "odd", 2: "two" } : { owner: "player1", id: "n" + t, speed: 1 };
  const entity = g.spawn(fields);
  fields.hp = 99;
  if (t % 3 === 0) { entity.mood = "calm"; }
  entity.hp = (entity.hp || 0) + 1;
  const twin = g.spawn(entity);
  s.entity = [keys(entity), keys(fields), keys(twin), keys(g.spawn()), copy(entity), twin.id === entity.id];
  if (t === 2) { s.appearsLate = [t]; }
  if (t === 5) { s.appearsLater = s.appearsLate; }
  s.has = [has(s, "appearsLate"), s.appearsLater, keys(s).length];
  if (t === 9) { g.drawMatch(); }
}

function bot(g, owner) { return {}; }
