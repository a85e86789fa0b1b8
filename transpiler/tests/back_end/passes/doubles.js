function setup(g) { g.state = { seed: 1 }; }
function tick(g) { g.state.seed = (g.state.seed * 1103515245 + 12345) % 2147483648; }
