// `console.log` runs its arguments in every entry point, costs what a call costs, and changes nothing.
function table() { const list = [1]; console.log("top level", list.push(2)); return list; }
const TABLE = table();

function counted(s) { s.n = s.n + 1; return s.n; }
function point(x) { return { x: x, z: -x }; }

function setup(g) {
  g.state = { n: 0, text: "", size: TABLE.length };
  g.state.unit = g.spawn({ hp: 3 });
  console.log("round", g.round, TABLE);
}

function tick(g, input) {
  const s = g.state, here = point(g.tick);
  s.text += "ab";
  console.log(counted(s), here, [counted(s)], s.nothing, null, s.text, s.unit);
  for (const i of range(0, 2)) console.log(i, point(i).z);
  s.x = here.x;
  if (g.tick === 3) g.drawMatch();
}

function bot(g, owner) { console.log(owner, counted(g.state)); return {}; }
function visualState(g) { console.log(); return g.state.n; }
function controls(m, input) { console.log(m.owner, input.keys.length); return []; }
