// Keys and arguments that are meant to be missing.
const DEBUG = false;
const NOTHING = {};
const KINDS = { rat: { hp: 1 }, bat: { hp: 2, flies: true } };

function step(value, by) { return value + (by || 1); }
function scaled(value, factor) {
  if (!factor) factor = 1;
  return value * factor;
}
function bonus(value, extra) { return extra > 0 ? value + extra : value; }
function bits(value, flags) { return value + (flags | 0); }
function pad(text, width) { return width >= 1 ? text + width : text; }
function isOpen(door, isForced) { return isForced === true || door.isOpen; }
function unused(value, context) { return value; }
function describe(name, title) { return title ? title + " " + name : name; }
function move(unit, mode) {
  if (mode === "run") unit.x += 2;
  else unit.x += 1;
}
function make(options) {
  return { hp: options.hp || 3, armour: has(options, "armour") ? options.armour + 1 : 0, isBoss: !!options.isBoss };
}
function sizeOf(item) { return item.length >= 0 ? item.length : 1; }
function tally(counts, name) { counts[name] = (counts[name] || 0) + 1; }
function strike(unit, options) {
  if (options && options.pierces) unit.hp -= options.depth * 2;
  if (options.splash > 0) unit.hp -= options.splash;
  if (options.element === "fire") unit.hp -= 1;
}
function bid(state, kind, amount) {
  if (kind === "raise") state.n += amount;
}
function nearest(list, except) {
  for (const item of list) if (item !== except) return item;
  return null;
}
function packed(from, flags) { return from | (flags << 8); }
function card(name, attack) { return { name, attack }; }

function setup(g) {
  g.state.unit = { x: 0, hp: 5, isOpen: false };
  g.state.counts = {};
  g.state.marks = {};
  g.state.games = (g.state.games || 0) + 1;
  if (DEBUG) g.state.trace = 0;
}
function tick(g, input) {
  const s = g.state;
  s.n = step(1) + scaled(2) + bonus(3) + bits(4) + unused(5) + sizeOf(s.unit) + sizeOf([]);
  s.text = describe("Ada") + pad("a") + isOpen(s.unit);
  move(s.unit);
  strike(s.unit, {});
  s.foe = make({ hp: 4 });
  tally(s.counts, "k" + g.tick);
  if (s.counts.k7 > 0) s.n = 0;
  if (s.trace > 3) s.n = 1;
  if (g.tick > 5) s.late = 1;
  if (g.tick > 9) s.n = s.late + 1;
  if (KINDS.rat.flies) s.n = 2;
  s.mode = g.tick % 2 ? "raise" : "pass";
  if (s.mode === "pass") bid(s, s.mode);
  s.n = packed(nearest([1, 2])) + (s.unit.radius || 10) + g.random();
  s.cards = [card("wall"), card("orc", 2)];
  for (const it of s.cards) if (it.name === "orc") s.n += it.attack;
  if (s.marks.frozen) s.n = 0;
  s.last = NOTHING.value;
  if (s.last === NOTHING.value) s.n = 1;
  if (keys(s.unit).includes("shield")) s.n = s.unit.shield + 1;
  for (const seat of ["player1", "player2"]) {
    const given = input[seat];
    if (given.move) s.n = given.move.to + 1;
    for (const key of given.keys || []) if (key.pressed && key.code === "Space") s.n = given.dp || 0;
  }
}
function bot(g, owner) {
  return g.tick % 2 ? { move: { to: 1 } } : {};
}
