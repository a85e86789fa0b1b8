function tick(g, input) {
  const s = g.state;
  s.n = g.tick; // refused
  s.n = g.entity("e1"); // refused
  s.n = g.sin(0); // refused
  g.setGravity(0, 0, 0); // refused
  g.destroy("e1"); // refused
  s.n = g.rayHit(0, 0, 0, 1, 0, 0, 9, s.me); // refused
  s.n = range(3); // refused
  s.n = min(1, 2, 3); // refused
  s.n = [g.round, g.shown("cards"), g.rotate(1, 0, 0), g.rayHit(0, 0, 0, 1, 0, 0, 9), sqrt(4), range(0, 3)];
}

function controls(m, input) {
  m.memo.hand = m.view("cards");
  m.memo.seat = m.owner; // refused
  return m.shown("cards"); // refused
}
