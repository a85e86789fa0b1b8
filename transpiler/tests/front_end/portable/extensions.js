function abs(n) { return max(n, -n); } // refused

function tick(g, input) {
  const s = g.state;
  s.n = s.n ? 1 : 2; // refused
  s.n += 1; // refused
  s.n--; // refused
  while (s.n) { break; } // refused
  for (;;) { break; } // refused
  s.n = { s }; // refused
  s.n = `${s.n}`; // refused
  s.n = 0xff; // refused
  s.n = 1_000; // refused
  s.n = +s.n; // refused
  s.n = ~s.n; // refused
  s.n = s.n >>> 1; // refused
  s.n |= 1; // refused
  s.n = s.list.pop(); // refused
  s.list.length = 0; // refused
  console.log(s.n); // refused
  s.length = s.list.slice(0, 1).push(-1);
}
