function vec(x, z) { return { x: x, z: z }; }
function tick(g) {
  const step = vec(g.random(5), 2);
  g.state.sum = step.x + step.z;
}
