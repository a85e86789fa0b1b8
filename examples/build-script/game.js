// Stones: the players take turns to take one, two or three. Whoever takes the last stone wins.
// A person presses 1, 2 or 3, or taps one of three buttons along the bottom of the screen.
const meta = {
  devices: "both",
  opponents: [{ name: "Careless" }, { name: "Perfect" }],
};

const PILE = 20;
const KEYS = { Digit1: 1, Digit2: 2, Digit3: 3 };
const OTHER = { player1: "player2", player2: "player1" };

function setup(g) {
  g.state.stones = PILE + g.random(10);
  g.state.turn = "player1";
}

// How many stones a seat asks for in this frame, or 0.
function wish(input) {
  if (has(input, "take")) { return input.take; }
  for (const key of input.keys) {
    if (key.pressed && has(KEYS, key.code)) { return KEYS[key.code]; }
  }
  for (const touch of input.touches) {
    if (touch.pressed && touch.y >= input.h - 360) { return min(3, 1 + div(touch.x * 3, input.w)); }
  }
  return 0;
}

function tick(g, input) {
  const state = g.state;
  const taken = min(wish(input[state.turn]), state.stones);
  if (taken === 0) { return; }
  state.stones = state.stones - taken;
  g.effect("take", { by: state.turn, taken: taken });
  if (state.stones === 0) { g.winMatch(state.turn); }
  state.turn = OTHER[state.turn];
}

function bot(g, owner) {
  // Leaving a multiple of four wins.
  if (g.cpu[owner] === 1) { return { take: max(1, g.state.stones % 4) }; }
  return { take: 1 + g.tick % 3 };
}
