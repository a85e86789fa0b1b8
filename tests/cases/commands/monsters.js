// Values that are too deep, too shared or too long for a careless runtime. The first seat's opponent chooses.

const meta = { countdown: 0, opponents: [{ name: "Deep" }, { name: "Doubling" }, { name: "Searching" }] };

function setup(g) {
  g.state = range(0, 3000000); // 24 MB of garbage, which starts the collector.
  let value = g.cpu.player1 === 2 ? range(0, 100000) : [7];
  if (g.cpu.player1 === 0) { for (const i of range(0, 100000)) { value = [value]; } }
  if (g.cpu.player1 === 1) { for (const i of range(0, 60)) { value = [value, value]; } }
  g.state = value;
}

function tick(g, input) {
  while (g.cpu.player1 === 2) { g.state.indexOf(-1); }
  if (g.tick === 1) { g.effect("again", range(0, 3000000).pop()); }
  if (g.tick < 2) { return; }
  let depth = 0;
  for (; g.state.length; g.state = g.state[g.state.length - 1]) { depth++; }
  g.state = [depth, g.state];
  g.drawMatch();
}

function bot(g, owner) { return {}; }
