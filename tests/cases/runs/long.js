// One function that is long enough to be compiled in parts. Jumps, results and variables cross their borders.
function setup(g) { g.state = { sum: 0, log: [] }; }

function weigh(a, b) { return (a * a + b * b + a * b * 3 - a * 7 + b * 11) % 97 + (a > b ? a * 5 - b * b : b * 13 - a * a) % 89; }

function play(g, s) {
  let total = 0, late;
  const first = { x: g.tick, z: 1 };
  for (const round of range(0, 4)) {
    const mark = g.random(50);
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 0) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 1) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 2) + weigh(s.sum + total, round)) % 1000;
    if (mark % 9 === 0) continue;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 3) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 4) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 5) + weigh(s.sum + total, round)) % 1000;
    if (mark % 11 === 0) break;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 6) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 7) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 8) + weigh(s.sum + total, round)) % 1000;
    if (mark % 13 === 0) return [total, round, late];
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 9) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 10) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 11) + weigh(s.sum + total, round)) % 1000;
    if (mark % 9 === 1) continue;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 12) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 13) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 14) + weigh(s.sum + total, round)) % 1000;
    if (mark % 11 === 1) break;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 15) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 16) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 17) + weigh(s.sum + total, round)) % 1000;
    if (mark % 13 === 1) return [total, round, late];
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 18) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 19) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 20) + weigh(s.sum + total, round)) % 1000;
    if (mark % 9 === 2) continue;
    const middle = [total];
    late = total;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 21) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 22) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 23) + weigh(s.sum + total, round)) % 1000;
    if (mark % 11 === 2) break;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 24) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 25) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 26) + weigh(s.sum + total, round)) % 1000;
    if (mark % 13 === 2) return [total, round, late];
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 27) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 28) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 29) + weigh(s.sum + total, round)) % 1000;
    if (mark % 9 === 3) continue;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 30) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 31) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 32) + weigh(s.sum + total, round)) % 1000;
    if (mark % 11 === 3) break;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 33) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 34) + weigh(s.sum + total, round)) % 1000;
    total = (weigh(total, s.sum) + weigh(s.sum, mark + 35) + weigh(s.sum + total, round)) % 1000;
    if (mark % 13 === 3) return [total, round, late];
    s.log.push(middle[0] + first.x);
  }
  return [total, late];
}

function tick(g) {
  const s = g.state;
  s.last = play(g, s);
  s.sum += s.last[0];
  if (g.tick === 30) { g.drawMatch(); }
}

function bot(g, owner) { return {}; }
