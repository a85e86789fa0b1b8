let total = 0;
const SPEED = 300;
const EARLY = LATE + 1; // refused
const LATE = 2;

function helper(n) {
  let n = 1; // refused
  return g.state; // refused
}

function tick(g, input) {
  const s = g.state;
  total = 1; // refused
  helper = 1; // refused
  s = {}; // refused
  s.n = SPEDE; // refused
  s.n = nowhere; // refused
  s.n = s.other === undefined; // refused
  s.n = NaN; // refused
  s.n = Math.abs(s.n); // refused
  s.n = Math.random(); // refused
  console.error(s.n); // refused
  s.n = later; // refused
  const later = 2;
  for (const s of s.list) { } // refused
  { const undefined = 1; } // refused
}
