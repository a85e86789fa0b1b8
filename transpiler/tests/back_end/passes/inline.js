function clamp(value) { return max(0, min(9, value)); }
function tick(g) { g.state.level = clamp(g.random(20) - 5); }
