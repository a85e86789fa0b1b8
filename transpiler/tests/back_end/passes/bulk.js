function tick(g) {
  const cells = [], copy = [];
  for (const i of range(64)) cells.push(null);
  for (const cell of cells) copy.push(cell);
  g.state.cells = copy;
}
