function tick(g) {
  const before = { hp: g.tick, x: 1 }, after = {};
  for (const k of keys(before)) after[k] = before[k];
  g.state = after;
}
