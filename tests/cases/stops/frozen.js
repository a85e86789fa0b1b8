// variants: 26
// Read-only values that share variables, fields and helpers with writable ones. Variants 0 to 3 end in a draw.
const meta = { view: { width: 10, height: 10 } };
const START = { hp: 3, bag: [1, 2], pos: { x: 0, z: 0 } };
const ROWS = build();
const EMPTY = [];
const UNIT = normalize(1, 0);

function build() { const rows = []; for (const i of range(0, 2)) { rows.push(range(0, 2)); rows[i][0] = 7; } return rows; }
function hurt(unit) { unit.hp -= 1; }
function add(list, v) { list.push(v); }
function fresh() { return { hp: 3, bag: [1, 2], pos: { x: 0, z: 0 } }; }

function setup(g) {
  g.state.units = [fresh(), fresh(), START];
  g.state.current = fresh();
  g.state.rows = ROWS.slice();
  g.spawn(START);
}

function tick(g, input) {
  const which = g.cpu.player1;
  const s = g.state;
  const t = g.tick;
  hurt(s.current);
  add(s.current.bag, t);
  if (which === 0) { s.rows[0] = [t]; s.rows[0][0]++; s.rows.reverse(); }
  if (which === 1) { hurt(g.entities[0]); g.entities[0].pos = { x: t, z: 0 }; g.entities[0].pos.x++; }
  if (which === 2) { add(EMPTY.concat(START.bag), 1); add(keys(START), 1); add(g.entities.slice(), 1); build()[0][0] = t; }
  if (which === 3) { s.units[2] = fresh(); for (const unit of s.units) { hurt(unit); } }
  if (which === 4) { hurt(s.units[t]); }
  if (which === 5 && t === 1) { s.current = START; }
  if (which === 6 && t === 1) { s.current.bag = START.bag; }
  if (which === 7) { s.rows[1][1] = t; }
  if (which === 8) { g.entities[0].pos.x = t; }
  if (which === 9) { add(t < 2 ? [] : EMPTY, 1); }
  if (which === 10) { (t < 2 ? normalize(0, 1) : UNIT).x = 1000; }
  if (which === 11) { START.hp = START.hp; }
  if (which === 12) { EMPTY.pop(); }
  if (which === 13) { EMPTY.push(); }
  if (which === 14) { EMPTY.length = 0; }
  if (which === 15) { EMPTY.reverse(); }
  if (which === 16) { s.units[t]["k" + t] = 1; }
  if (which === 17 && t === 1) { g.state = START; hurt(g.state); }
  if (which === 18) { meta.view.width = t; }
  if (which === 19) { if (t === 0) { s.kept = g.entities; } else { s.kept[0] = null; } }
  if (which === 20) { if (t === 0) { s.kept = g.cpu; } else { s.kept.player1 = 0; } }
  if (which === 21) { input.player1.hp = 1; }
  if (which === 22) { for (const o of [{ id: 1 }, g.entities[0]]) { o.id = "same helper"; } }
  if (which === 23) { g.entities[0][t < 2 ? "kind" : "i" + "d"] = "x"; }
  if (which === 24) { const e = g.spawn({}); g.destroy(e); e.hp = 1; e.id = "gone"; }
  if (which === 25) { [fresh()].concat(s.units).pop().bag.shift(); }
  if (t === 3) { g.drawMatch(); }
}

function bot(g, owner) { return g.tick < 2 ? fresh() : START; }
