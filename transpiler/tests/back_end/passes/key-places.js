function tick(g) {
  const cells = {};
  cells["at " + g.tick] = 1;
  for (const key of keys(cells)) g.effect(key, cells[key]);
}
