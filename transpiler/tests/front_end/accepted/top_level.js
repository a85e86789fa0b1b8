// Checks itself while the top level runs. It also passes as plain JavaScript, which is where the expected
// values come from.
function same(actual, expected) { return actual === expected || null["got " + actual + ", not " + expected]; }
function text(list) { let all = ""; for (const item of list) { all += item + ","; } return all; }
function logged(log, value) { log.push(value); return value; }

function order() {
  const log = [], a = [10, 20], b = [30, 40];
  a[logged(log, 0)] += logged(log, 1);
  same(logged(log, 2) && logged([], a)[logged(log, 1)]++, 20);
  let c = a;
  c[(c = b)[0] - 30] += 5;
  let n = 1;
  n += (n = 10);
  same(text(log) + text(a) + text(b) + n, "0,1,2,1,16,21,30,40,11");
  let digits = "7";
  same(digits++, 7);
  same(--digits, 7);
  n = n + 1;
  { n = n * 2; }
  return same(n, 24);
}

function loops() {
  const seen = [1];
  for (const n of seen) { if (n < 3) { seen.push(n + 1); } }
  for (let i = 0; i < 9; i++) { let fresh; if (i === 1) { continue; } if (i === 3) { break; } seen.push(fresh); fresh = i; }
  for (let i of range(6, 0, -3)) { i *= 2; seen.push(i); }
  while (true) { for (const i of range(2)) { return same(text(seen), "1,2,3,undefined,undefined,12,6,"); } }
}

function methods() {
  const list = [1, 2, 3];
  const results = [list.push(4, 5), list.pop(), list.shift(), list.unshift(8, 9), list.indexOf(3), list.includes(8, 1)];
  same(text(results), "5,5,1,5,3,false,");
  list.length = 4;
  return same(text(list.slice(-3).concat([7], 6).reverse()), "6,7,3,2,9,");
}

function arity(a, b) { let c; return `${a}${b}${c}`; }

const CHECKS = [
  order(), loops(), methods(),
  same(arity(1) + arity(1, 2, 3), "1undefinedundefined12undefined"),
  same(text([div(-7, 2), -7 % 3, abs(-4), min(3, 1, 2), max(5), sqrt(99), normalize(3, 4).z, normalize(3, 4, 5).x]), "-3,-1,4,1,5,9,800,3,"),
  same(text(keys({ b: 1, 2: 1, a: 1, 0x1: 1, b: 2, 1e21: 1, 1152921504606846976: 1 })), "1,2,b,a,1e+21,1152921504606847000,"),
  same(text([has([1], 0), has({}, "a"), "b" > "a", null >= 0, [][0] < 1, 0 || "x", "" && 1, !"0"]), "true,false,true,true,false,x,,false,"),
  same(text([~5, -1 >>> 28, 1 << 33, 6 & 3 | 8 ^ 1, +"12", -true, -0, 0b11, 0o17, 10e-1, 1_0]), "-6,15,2,11,12,-1,0,3,15,1,10,"),
  same((123456789012 * 1103515245 + 12345) % 2147483648, 211451904),
  same(text([9007199254740993, 0x20000000000001F, 123456789012345678901234567890]), "9007199254740992,144115188075855900,1.2345678901234568e+29,"),
  same(`a
b\n${"😀".length}`, "a\nb\n2"),
];
