// What the passes rewrite, each beside a detail that must stop or bound the rewrite.
const STEPS = [-1, 1, 3];
const ORIGIN = { x: 0, z: 0 };
const WAYS = [{ dx: 1, dz: 0 }, { dx: 0, dz: 7 }];
const HOME = { col: 3, row: 7 };
const distance = 5, owner = 6, value = 7;

function vec(x, z) { return { x: x, z: z }; }
function plus(a, b) { return { x: a.x + b.x, z: a.z + b.z }; }
function inside(i) { return i >= 0 && i < 3; }
function moved(i) { i = i - 5; return i >= 0; }

function filled(n, value) {
  const list = [];
  for (let i = 0; i < n; i++) list.push(value);
  return list;
}

function sumOf(list, count) {
  let sum = 0;
  for (const i of range(count)) sum += list[i] || 0;
  return sum;
}

function sumOfTwenty(list) {
  let sum = 0;
  for (const i of range(20)) sum += list[i] || 1000;
  return sum;
}

function grown(list) {
  list.push(list.length);
  return 9;
}

function setup(g) {
  g.state = { seed: 7, hash: 2166136261, far: 3, shots: [], counts: [0, 0, 0], log: null };
  for (const i of range(3)) g.state.shots.push({ pos: ORIGIN, vel: vec(i, 1) });
}

function embedded(s) {
  const before = s.shots[0].pos, seen = [];
  for (const shot of s.shots) {
    seen.push(shot.pos);
    shot.pos = plus(shot.pos, shot.vel);
    shot.vel = s.shots[1].pos;
  }
  // Garbage, so that the collector moves the shots and their parts.
  return [before, seen, ORIGIN, range(2000).length];
}

// Top-level objects that become structs, and are stored again as copies.
function copiedConstants(g) {
  const walkers = [{ way: WAYS[0] }], kept = { way: WAYS[0], place: HOME };
  for (const walker of walkers) walker.way = WAYS[g.tick % 2];
  kept.way = walkers[0].way;
  let place = HOME;
  kept.place = place;
  if (g.tick % 2) place = { col: 1, row: 2 };
  return [kept.way.dz, place.col + kept.place.row, -(-place.col), distance + owner + value];
}

function swapRows(grid) { grid.rows.reverse(); }

function hoisted(g) {
  const grid = { rows: [[1, 2, 3], [4, 5, g.tick]], marks: [7, 8, 9] }, alias = grid, rows = grid.rows, log = [];
  let r = g.tick % 3;
  for (const c of range(3)) if (r < 2) log.push(rows[r][c], grid.marks[c]);
  r = 0;
  for (const c of range(3)) { log.push(rows[r][c]); swapRows(alias); }
  for (const c of range(3)) { log.push(rows[r][c]); rows[0] = [c, c, c]; }
  for (const c of range(2)) { log.push(rows[r][c]); r = 1; }
  for (const c of range(3)) { log.push(grid.marks[c]); alias.marks = [c, c, c]; }
  for (const name of ["rows", "marks", "rows"]) { log.push(grid.marks[0]); alias[name] = [name]; }
  const absent = g.tick < 0 ? grid : null, kept = g.state;
  for (const c of range(2)) if (absent) log.push(absent.marks[c]);
  for (const c of range(2)) { log.push(g.state.counts[c]); g.state = { counts: [-1, -2] }; }
  g.state = kept;
  return log;
}

function copyInto(target, source) {
  for (const k of keys(source)) target[k] = source[k];
  return target;
}

function copies(g) {
  const table = { z: 1, gap: [][0] }, record = { b: g.tick, a: [][0] }, log = [];
  for (const i of range(g.tick % 7)) table[g.tick % 2 ? 9 - i : "k" + i] = i;
  const twin = copyInto({}, table), wider = copyInto({ ahead: 0 }, table);
  twin["new" + g.tick] = table.z = 5;
  for (const k of keys(twin)) log.push(k, table[k], twin[k], wider[k]);
  let again = record;
  for (const i of range(3)) {
    again = copyInto({}, again);
    again.c = i;
  }
  return [log, keys(again), again, record, copyInto({}, [g.tick]), keys(wider)];
}

function loops(g) {
  const log = [];
  for (const square of range(4)) {
    for (const step of STEPS) {
      if (square + step < 0) continue;
      if (square + step === g.tick % 5) break;
      log.push(square + step);
    }
    for (const step of STEPS) {
      if (step + square > 3) continue;
    }
  }
  let limit = 2;
  for (let i = 0; i <= limit; i++) {
    if (i === 1 && limit < 4) limit += 2;
    log.push(i);
  }
  const row = filled(g.tick % 4 - 1, log.length), alias = row;
  for (const item of row) {
    if (row.length < 4) alias.push(item + 1);
  }
  for (const item of row) log.push(item);
  for (const item of [limit, (limit = 0), "last"]) log.push(item, limit);
  log.push(sumOf(row, grown(row)));
  for (const length of range(19, 22)) log.push(sumOfTwenty(filled(length, g.tick)));
  return log;
}

// An item past the end counts as 0, and so do null and false; true and numbers past 2^53 need more than the low word.
function masks(g) {
  const at = g.tick % 7;
  const plain = [-1, 9007199254740991, -4294967297, null, false][at];
  const withTrue = [6, true, null][at];
  const withHuge = [5, g.state.far * 4294967297][at % 3];
  return [plain | 0, plain >>> 1, 1 << plain, ~plain, withTrue ^ 2, withHuge & 0x7fffffff];
}

function tick(g) {
  const s = g.state;
  const index = g.tick % 9 - 2;
  if (inside(index)) s.counts[index] += index + 1;
  if (moved(index)) s.counts[index] = index;
  s.seed = (s.seed * 1103515245 + 12345) % 2147483648;
  s.hash = ((s.hash ^ g.tick) * 16777619) >>> 0;
  s.far = s.far * 7 + g.random(3);
  const square = s.far * s.far + s.far * index - div(s.far * 3, 7);
  s.log = [embedded(s), copiedConstants(g), hoisted(g), copies(g), loops(g), masks(g), square, `${index},${g.tick % 2}`];
  if (g.tick === 24) g.drawMatch();
}

function bot() {}
