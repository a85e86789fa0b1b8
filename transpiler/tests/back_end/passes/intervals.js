function inside(col) { return col >= 0 && col < 8; }
function setup(g) { g.state = { total: 1 }; }
function tick(g) {
  const col = g.state.total;
  if (inside(col)) g.state.cell = col * 8 + g.random(8);
  g.state.total = g.state.total * 3;
}
