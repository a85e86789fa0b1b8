function tick(g) {
  let sum = 0;
  for (let i = 1; i <= 6; i++) sum += g.random(i);
  g.state.sum = sum;
}
