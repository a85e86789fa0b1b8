function same(value) { return value; } // refused

function tick(g, input) {
  const s = g.state;
  let alias = null;
  if (s.n) { alias = s.n && g; }
  s.api = alias; // refused
  s.api = [g]; // refused
  s.api = { g }; // refused
  s.api = s.old || g; // refused
  s.n = s[g]; // refused
  s.n = g + 1; // refused
  s.n = `${g}`; // refused
  s.n = keys(g); // refused
  s.list.push(g); // refused
  for (const member of g) { } // refused
  alias++; // refused
  same(g);
}
