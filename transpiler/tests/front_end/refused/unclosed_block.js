function tick(g, input) { // refused
  if (g.round === 1) {
    g.endRound();
}

function bot(g, owner) {
  return {};
}
