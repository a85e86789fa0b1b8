// Too few and too many arguments, for functions, built-ins, methods, g calls and the entry points.
const AT_TOP = [three(1), three(1, 2, 3, 4), range(2), max(1)];

function three(a, b, c) { return [a, b, c]; }
function fallback(a, b) { if (!b) { b = 10; } return a + b; }
function none() { return 1; }
function note(log, value) { log.push(value); return value; }

function setup(g, extra) { g.state.extra = [extra]; g.state.top = AT_TOP; }

function tick(g) {
  const s = g.state;
  const t = g.tick;
  const log = [];
  s.user = [three(), three(t), three(t, "b"), three(t, 2, 3, note(log, "fourth")), fallback(t), fallback(t, t), none(note(log, "unused"))];
  s.builtIn = [abs(-t, note(log, "abs")), div(7, 2, note(log, null)), sqrt(t, []), min(t), max(t), min(5, t, 3, -t, 9), max(1, 2, t, 0)];
  s.ranges = [range(t), range(-t), range(1, t), range(t, 0, -2), range(0, 4, 2, note(log, "range"))];
  s.looped = [];
  for (const i of range(t)) { s.looped.push(i); }
  for (const i of range(0, 4, 3, note(log, "loop"))) { s.looped.push(i); }
  s.normal = [normalize(3, t), normalize(3, t, 10), normalize(3, t, -10, note(log, "normalize")), normalize(3, t, 0)];
  s.keyed = [has({ undefined: t }), has({ a: t }), has([t], 0, note(log, "has")), keys({ a: t }, note(log, "keys"))];

  const list = [1, 2, s.nothing, 2];
  s.methods = [list.push(), list.unshift(), list.slice(), list.slice(s.nothing, 2), list.slice(1, s.nothing), list.slice(null, true), list.slice("1", -t),
    list.concat(), list.concat(t, [t], [[t]], null), list.indexOf(), list.includes(), list.indexOf(2, t), list.indexOf(2, -t), list.indexOf(2, s.nothing),
    list.includes(1, null, note(log, "includes")), list.pop(note(log, "pop")), list.shift(7), list.reverse(1) === list, list.push(t, t + 1, t + 2),
    list.unshift(-1, -2), list];
  const e = g.spawn(s.nothing, note(log, "spawn"));
  s.api = [g.random() % 2, g.random(s.nothing) % 2, g.random(3, 4), g.sin(t, 1), g.rotate(1000, 0, 90000, 1), g.entity(), g.entity(e.id, 1) === e,
    g.entitiesOfKind(), g.destroy(), g.destroy(null), g.effect("bare"), g.effect("more", t, note(log, "effect"))];
  s.log = log;
  s.called = [bot(g), bot(g, "player9", 1), visualState()];
  if (t === 1) { setup(g, "again"); }
  if (t === 4) { g.winMatch("player2", "ignored"); g.drawMatch(1); }
}

function bot(g, owner, third) { return { owner: owner, third: third }; }

function visualState() { return "no parameters"; }
