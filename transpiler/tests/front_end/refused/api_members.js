function score(world) { return world.score; } // refused

function tick(g, input) {
  const s = g.state;
  g.spwan({}); // refused
  g.explode(); // refused
  g.push(1); // refused
  s.n = g.min(1, 2); // refused
  s.n = g.memo; // refused
  s.n = g["state"]; // refused
  s.n = g.random; // refused
  s.n = g.round(); // refused
  g.round = 2; // refused
  g.tick++; // refused
  s.n = score(s.n ? g : null);
}

function controls(m, input) {
  m.state = {}; // refused
  return [m.random(2)]; // refused
}
