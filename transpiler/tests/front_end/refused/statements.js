function tick(g, input) {
  const s = g.state;
  count = 0;
  var count = 1; // refused
  switch (s.n) { // refused
    case 1: s.n = count / 2; break; // refused
  }
  do { s.n = 2; } while (false); // refused
  for (const key in s) { s.n = key; } // refused
  outer: for (const v of s.list) { continue outer; } // refused
  try { s.n = 2; } catch (error) { s.n = error; } // refused
  if (s.n > 5) { throw new Error("too many"); } // refused
  with (s) { n = 1; } // refused
  debugger; // refused
  for (item of s.list) { s.n = item; } // refused
}
