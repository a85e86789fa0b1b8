// Values that stand exactly on the edge of what a range analysis can prove about them.
const SMALL = [3, -4, 7, 0];
const WIDE = [2147483647, -2147483648, 4294967295, 9007199254740991, -9007199254740991];

function clamp(v, low, high) { return max(low, min(high, v)); }
function wrap(v, n) { return ((v % n) + n) % n; }
function sign(v) { if (v > 0) { return 1; } if (v < 0) { return -1; } return 0; }
function bits(v, n) { return [v << n, v >> n, v >>> n, v & n, v | n, v ^ n, ~v]; }

function setup(g) { g.state.rows = []; }

function tick(g, input) {
  const s = g.state;
  const t = g.tick;
  const d = t % 9 - 4;
  const cells = [10, 20, 30, 40];
  s.remainders = [d % 4, -d % 4, d % -4, 7 % (d * 2 + 1), -7 % (d * 2 + 1), d % 1, d % 5, (d - 1) % 5, wrap(d, 4)];
  s.quotients = [div(d, 2), div(d, -2), div(-9, d * 2 + 1), div(d, 4), div(d, 5), div(d * 8 + 1, 8), div(-2147483648, sign(d) || -1)];
  s.products = [d * d, d * -d, (d - 4) * (d + 4), (d - 4) * (d - 4), -d * 0, abs(d) - 4, abs(d - 4), abs(-2147483648 + d)];
  s.indexed = [SMALL[d], SMALL[d % 4], SMALL[abs(d)], SMALL[d & 3], SMALL[d & 4], SMALL[clamp(d, 0, 4)], SMALL[clamp(d, 0, 3)], SMALL[d >>> 30]];
  s.chained = [cells[SMALL[wrap(d, 4)]], cells[sign(d)], cells[cells.length - abs(d)], cells[d >> 1], cells[+(d > 0)], cells[~d]];
  s.tests = [d < 4, d <= 4, d > -4, d >= -4, d === 4, d !== -4, d * d < 16, d % 4 > -3, abs(d) >= 1, min(d, 0) < max(d, 0)];
  s.edges = [];
  if (d >= 0 && d <= 4) { s.edges.push(cells[d]); }
  if (!(d < 0 || d > 3)) { s.edges.push(cells[d] + 1); } else { s.edges.push(cells[d]); }
  if (d !== -4) { s.edges.push(cells[d + 3], 12 % (d + 4)); }
  if (d !== 0) { s.edges.push(div(12, d), d * d); }
  if (3 > d) { s.edges.push(cells[d + 2]); }
  if (d) { s.edges.push(d - 1); } else { s.edges.push(cells[d]); }
  s.bits = [bits(d, 31), bits(d, 32), bits(1, d), bits(-1, d + 32), bits(2147483647 + d, 1), bits(4294967296 + d, 0), bits(d, -d)];
  s.masks = [(d & 255) + 1, (d & -2) - 1, (d | 1) * 3, (d ^ 7) % 8, (d >>> 0) + 1, (d >>> 0) * 2097151, (t & 1) << 31, (t & 3) << 30, 1 << 27 + (d & 7)];
  s.words = [2147483647 + d, -2147483648 + d, 46341 * (46340 + d), 65536 * (65536 + d), (2147483647 + d) | 0, 255 + d, 32767 - d];
  s.roots = [sqrt(d + 4), sqrt(94906265 * 94906265 + d), sqrt(4503599627370496 + d), sqrt(d * d), cells[sqrt(12 + d)]];
  s.drawn = [cells[g.random(5)], cells[g.random(4)], g.random() > 2147483647, g.random(4294967296) - 4294967295, g.random(1)];
  s.turned = [cells[div(g.sin(d * 22500) + 1000, 500)], cells[div(g.cos(d * 45000), 250)], g.atan2(0, d), normalize(d, 0).x + 1000];
  if (t >= 18) {
    const wide = WIDE[t % 5];
    s.wide = [wide + d, wide - d, wide * d, wide * wide, wide % 7, (wide + d) % 2, div(wide * 4, 3), (wide * 3) | 0, abs(wide * 2) - 1];
    s.limit = [9007199254740992 + d, 9007199254740992 + d - 9007199254740992, 9007199254740990 + d + d, 3037000500 * (3037000499 + d)];
    s.ordered = [wide + 2 > wide + 1, wide * 2 + 1 === wide * 2, max(wide * 4096, d), min(wide * -4096, d), (wide * 1024 + 1) % 1024];
  }
  if (t === 62) { g.drawMatch(); }
}

function bot(g, owner) { return {}; }
