function setup(g) { g.state.log = ""; g.state.seen = {}; }
function tick(g) {
  g.state.log += "turn " + g.tick + "; ";
  g.state.seen["turn " + g.tick] = true;
}
