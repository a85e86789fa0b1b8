function setup(g) { g.state = { x: 1, z: 2 }; }
function tick(g) {
  const x = g.state.x, z = g.state.z;
  g.state.x = x * x + z * z;
  g.state.z = x;
}
