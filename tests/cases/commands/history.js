// A state that grows for 2,000 frames and is then small again. The second opponent also takes 40 MB.

const meta = { opponents: [{ name: "Modest" }, { name: "Greedy" }] };

function setup(g) {
  g.state = { history: [], hoard: range(g.cpu.player1 === 1 ? 5000000 : 0) };
}

function tick(g, input) {
  if (g.tick < 2000) g.state.history.push({ tick: g.tick, keys: (input.player1.keys || []).length, die: g.random(6) });
  else g.state.history = [];
}

function bot(g, owner) {
  return {};
}
