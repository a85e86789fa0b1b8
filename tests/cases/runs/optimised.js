// What the passes rewrite, each beside a detail that must stop or bound the rewrite.
const STEPS = [-1, 1, 3];
const ORIGIN = { x: 0, z: 0 };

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
  return [before, seen, ORIGIN];
}

function loops(g) {
  const log = [];
  for (const square of range(4)) {
    for (const step of STEPS) {
      if (square + step < 0) continue;
      if (square + step === g.tick % 5) break;
      log.push(square + step);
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

function tick(g) {
  const s = g.state;
  const index = g.tick % 9 - 2;
  if (inside(index)) s.counts[index] += index + 1;
  if (moved(index)) s.counts[index] = index;
  s.seed = (s.seed * 1103515245 + 12345) % 2147483648;
  s.hash = ((s.hash ^ g.tick) * 16777619) >>> 0;
  s.far = s.far * 7 + g.random(3);
  const square = s.far * s.far + s.far * index - div(s.far * 3, 7);
  s.log = [embedded(s), loops(g), square, `${index},${g.tick % 2}`];
  if (g.tick === 24) g.drawMatch();
}

function bot() {}
