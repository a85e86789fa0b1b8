const STEPS = [-1, 1];
function tick(g) {
  for (const square of range(8)) {
    for (const step of STEPS) {
      if (square + step < 0) continue;
      if (g.random(9) === square + step) break;
    }
  }
}
