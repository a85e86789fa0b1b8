// Prints and scores at known frames. The second opponent has a slip in a helper.
const meta = { countdown: 2, opponents: [{ name: "Calm", description: "" }, { name: "Careless", description: "" }] };

function setup(g) {
  g.state.cards = [{ value: 3 }];
  g.state.score = 0;
  console.log("setup", [1, 2], g.state.absent);
  g.spawn({ kind: "flag", x: 9 });
  g.effect("ready");
}

function tick(g, inputs) {
  if (g.tick % 2 === 1) { g.state.score += 1; g.effect("point", { score: g.state.score }); }
  if (g.state.score === 3) { g.winMatch("player1"); }
  if (g.tick < 2) {
    // A line break stays one, and an escape must not reach the terminal.
    console.log("tick", g.tick, "a\nb\x1b");
  }
}

function worth(card, factor) {
  return card.valeu * factor;
}

function bot(g, owner) {
  if (g.cpu[owner] === 0 || g.tick < 2) { return {}; }
  console.log("about to fail");
  const first = g.state.cards[0];
  return { bid: worth(first, 2) };
}
