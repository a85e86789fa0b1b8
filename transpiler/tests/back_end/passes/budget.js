function tick(g) {
  let hits = 0;
  for (const i of range(10)) {
    if (g.random(2) === 0) continue;
    hits = hits + 1;
  }
  while (g.random(9) > 0) hits = hits + 1;
  g.state.hits = hits;
}
