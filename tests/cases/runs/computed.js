// Computed keys of every kind, on objects and arrays, mixed with the same keys written out.
const SEATS = ["player1", "player2"];
const COSTS = { wood: 1, stone: 2, 0: "zero", 10: "ten", true: "yes", null: "nothing", undefined: "missing", "-1": "minus", "": "empty" };
const LIST = [5, 6, 7];

function key(n) { return [0, "0", 1, "1", -1, "-1", "01", "", true, "true", null, "null", "length", "wood", 10, "1e1", "-0", false][n % 19]; }
function read(o, k) { return o[k]; }
function write(o, k, v) { o[k] = v; }

function setup(g) {
  g.state.score = { player1: 0, player2: 0 };
  g.state.any = {};
  g.state.grid = {};
  g.state.many = {};
}

function tick(g, input) {
  const s = g.state;
  const t = g.tick;
  const k = key(t);
  s.score[SEATS[t % 2]] += 1;
  s.score["player" + (t % 3 + 1)] = t;
  s.seats = [s.score.player1, s.score.player3, input["player" + (t % 3)], g.cpu[SEATS[t % 3]], keys(s.score)];
  s.reads = [COSTS[k], LIST[k], [1, 2][k], has(COSTS, k), has(LIST, k), read(7, k), read(true, k), read({ length: 3, 1: "one" }, k)];
  s.any[k] = (s.any[k] || 0) + 1;
  s.anyKeys = keys(s.any);
  s.byName = [s.any.true, s.any.null, s.any.undefined, s.any.length, s.any[0], s.any["1"], s.any[-1], s.any.wood];
  s.text = [read("abc", "length"), read("abc", "len" + "gth"), read("abc", "wood"), read("abc", -1), read("abc", "01")];

  const point = { x: 1, z: 2 };
  point[t % 2 ? "x" : "z"] *= 10;
  point["xyz" + t] = 3;
  point[["x", "y", "z"][t % 4]] = "set";
  s.point = [point.x, point.y, point.z, point.undefined, keys(point)];

  const cells = [1, 2, 3, 4];
  cells["" + t % 7] = "text index";
  write(cells, "1", t);
  for (const i of keys(cells)) { cells[i] = i + cells[i]; }
  write(cells, "length", 2 + t % 3);
  s.cells = [cells, read(cells, "length"), cells[4294967296], cells[-0], cells[1e21]];
  const either = t % 2 ? [0] : { 0: 0 };
  either[2] = t;
  s.either = [either, either.length, keys(either), either[1], has(either, 1)];

  s.grid[(t % 3 - 1) + "," + (t % 2)] = t;
  s.grid[t % 4 * 1000000000 + 1294967294] = t;
  s.grid[4294967295] = t;
  s.gridReads = [s.grid["0,0"], s.grid["-1," + 1], s.grid["4294967294"], s.grid["4294967295"], s.grid[`${t % 2},1`], keys(s.grid)];
  for (const i of range(0, 12)) { s.many[i % 2 ? "k" + g.random(300) : g.random(300) - 50] = i; }
  let digest = 0;
  for (const name of keys(s.many)) { digest = (digest * 7 + name.length + s.many[name] + (name < "5")) % 1000003; }
  s.digest = digest;

  const huge = {};
  huge[1e21] = 1;
  huge[1152921504606846976] = 2;
  huge[9007199254740992] = 3;
  huge["1e+21"] += t;
  s.huge = [keys(huge), huge[1e21], huge["1152921504606847000"], huge["1152921504606846976"], huge["9007199254740992"]];
  if (t === 38) { g.drawMatch(); }
}

function bot(g, owner) { return { from: owner }; }
