function setup(g) { g.state = { shots: [{ pos: { x: 0, z: 0 } }] }; }
function tick(g) {
  for (const shot of g.state.shots) shot.pos = { x: (shot.pos.x + 1) % 100, z: shot.pos.z };
}
