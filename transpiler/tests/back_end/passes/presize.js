function tick(g) {
  const rolls = [];
  for (const i of range(12)) rolls.push(g.random(6));
  g.state.rolls = rolls;
}
