function setup(g) { g.state.shots = [3, 2, 1]; }
function tick(g) {
  const s = g.state, kept = [];
  for (let i = 0; i < s.shots.length; i++) if (s.shots[i] > g.tick) kept.push(i);
  s.shots = kept;
}
