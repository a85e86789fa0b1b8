// One function reached from many call sites, at the top level too, with results that must not leak between them.
const SQUARES = fill([], 5, 2);
const WORDS = fill([], 2, "w");
const SHARED = box(SQUARES);
let COUNTED = count({}, ["a", "b", "a"]);

function fill(list, n, by) { for (const i of range(0, n)) { list.push(by + i * i); } return list; }
function box(v) { return { v: v }; }
function unbox(b) { return b.v; }
function count(tally, items) { for (const item of items) { tally[item] = (tally[item] || 0) + 1; } return tally; }
function plus(a, b) { return a + b; }
function less(a, b) { return a < b; }
function at(list, i) { return list[i]; }
function swap(list, i, j) { const held = list[i]; list[i] = list[j]; list[j] = held; return list; }
function move(from, to) { to.push(from.pop()); return to; }
function level1(v) { return plus(v, v); }
function level2(v) { return plus(level1(v), level1(1)); }
function level3(v) { return plus(level2(v), level2(true)); }
function level4(v) { return plus(level3(v), level3(null)); }
function level5(v) { return plus(level4(v), level4(2)); }
function scaled(v, mode) { if (mode === "double") { return v * 2; } if (mode === "name") { return "n" + v; } if (mode) { return [v]; } }
function bump(n) { n += 1; return n; }

function setup(g) { g.state.grown = 1; g.state.nest = 0; }

function tick(g, input) {
  const s = g.state;
  const t = g.tick;
  s.sums = [plus(t, 1), plus("" + t, 1), plus(t, "1"), plus(true, t > 1), plus(null, null), plus("", s.nothing), plus(4000000000, t), plus(plus(1, t), plus("", 2))];
  s.less = [less(t, 2), less("10", "9"), less("10", 9), less(t, s.nothing), less(null, t), less("" + t, "2"), less("𠮷", "～"), less(false, true)];
  s.at = [at(SQUARES, 4), at(SQUARES, t), at(WORDS, t % 2), at(COUNTED, "a"), at([[t]], 0), at(SHARED, "v") === SQUARES, at("abc", "length")];
  s.filled = [fill([], t, 1), fill(["x"], 2, "y"), fill(SQUARES.slice(), 1, t), count({}, [t, 1, true]), count([], [0, 0, 2]), count({}, WORDS)];
  s.boxes = [unbox(box(t)) + 1, unbox(box("t")) + 1, unbox(unbox(box(box([t]))))[0], unbox(SHARED)[1], unbox({ w: 1 })];
  const numbers = [1, 2], words = ["a", "b"];
  s.swapped = [swap([1, 2, 3], 0, t % 5), swap({ a: 1, b: "b" }, "a", t % 2 ? "b" : "c")];
  if (t % 2) { move(words, numbers); } else { move(numbers, words); }
  s.moved = [numbers[numbers.length - 1] + 1, words[words.length - 1] + 1];
  s.levels = [level5(t), level5("s"), level5(t > 2), level3(1000000000000 * t)];
  s.modes = [scaled(t, "double"), scaled(t, "name"), scaled(t, 1), scaled(t), scaled(t, ["dou", "na"][t % 2] + ["ble", "me"][t % 2])];
  let n = t;
  s.byValue = [bump(n), n, bump(bump(bump(n))), at(SQUARES, bump(bump(n)))];
  s.grown = plus(s.grown, t === 4 ? "!" : s.grown);
  s.nest = t % 3 === 2 ? unbox(s.nest) : box(s.nest);
  if (t === 7) { g.drawMatch(); }
}

function bot(g, owner) { return box(plus(owner, g.tick)); }
