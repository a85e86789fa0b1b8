// The test build plants a fault in this game's Rust: the read of `spare` loses the test of its index.
// KeyF then reads far outside the heap, and KeyN just past the end of the array.

function setup(g) { g.state = { spare: range(0, 4 + g.random(2)), seen: 0 }; }

function tick(g, input) {
  for (const key of input.player1.keys || []) {
    if (key.code === "KeyW") g.winMatch("player1");
    const index = key.code === "KeyF" ? 4000000000 : key.code === "KeyN" ? 5 : 0;
    g.state.seen = g.state.spare[index];
  }
}

function bot(g, owner) { return {}; }
