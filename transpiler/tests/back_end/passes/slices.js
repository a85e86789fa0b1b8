function setup(g) { g.state = { row: [1, 2, 3], others: 0 }; }
function tick(g) {
  const row = g.state.row;
  for (const item of row) {
    if (item !== row[0]) g.state.others = item;
  }
  row.push(4);
}
