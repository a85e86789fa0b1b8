function setup(g) { g.state = { counts: [0, 0] }; }
function tick(g) {
  const counts = g.state.counts, index = g.random(3);
  counts[index] = (counts[index] + 1) % 10;
}
