function tick(g) {
  const row = [];
  for (let c = 0; c < 8; c++) row[c] = g.random(3);
  g.state.sum = 0;
  for (const cell of row) g.state.sum += cell;
}
