function setup(g) { g.state = { row: [1, 2, 3] }; }
function tick(g) {
  const row = g.state.row, kept = [];
  for (const item of row) {
    if (item !== row[0]) kept.push(item);
  }
  g.state.row = kept;
}
