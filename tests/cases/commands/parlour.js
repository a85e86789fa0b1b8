// The game of tests/server and tests/browser. Each key does one thing that a server must cope with.
// Nothing here is random but the piles, and player1's has a single card, so only player2's cards vary.

const meta = {
  view: { width: 9000, height: 16000 },
  opponents: [{ name: "<b>Quiet</b>", description: "<img src=x onerror=alert(1)>" }, { name: "Blabber" }],
  looks: [
    { id: "hat", name: "Hat", owner: "each", options: [{ id: "red", name: "Red" }, { id: "blue", name: "<i>Blue</i>" }] },
    { id: "table", name: "Table", owner: "player1", options: [{ id: "oak", name: "Oak" }, { id: "elm", name: "Elm" }] },
  ],
};

const PILES = { player1: "left", player2: "right" };
const WIN = 1, FAIL = 2, HANG = 3, SWELL = 4, HOARD = 5, REVEAL = 6, BURST = 7, END_ROUND = 8;
const KEYS = { KeyW: WIN, KeyF: FAIL, KeyH: HANG, KeyS: SWELL, KeyM: HOARD, KeyR: REVEAL, KeyB: BURST, KeyE: END_ROUND };

function setup(g) {
  g.state = { presses: { player1: 0, player2: 0 }, markup: "<script>alert(1)</script>", ballast: "", swells: false };
  g.spawn({ kind: "<u>pawn</u>", owner: "player1", x: 0, z: 4000 });
  g.deck("left", 1);
  g.deck("right", 256);
  g.show("left", [0], "player1");
  g.show("right", range(0, 8), "player2");
  g.effect("<em>start</em>", { round: g.round });
}

function controls(m, input) {
  m.memo.input = input;
  m.memo.card = m.view(PILES[m.owner])[0];
  const pick = [];
  for (const touch of input.touches) {
    if (touch.pressed) m.memo.tapped = touch;
    if (touch.released) m.memo.lifted = touch;
  }
  for (const key of input.keys) {
    if (key.code === "KeyC") m.memo.card = m.memo.card * m.memo.absent;
    if (key.pressed) pick.push(KEYS[key.code] || 0);
  }
  return pick;
}

function bot(g, owner) {
  if (g.cpu[owner] === 1) return { pick: [g.peek(PILES[owner])[0] * g.state.absent] };
  return { pick: [] };
}

function doubled(text, times) {
  for (const i of range(0, times)) text = text + text;
  return text;
}

function search(g) {
  const list = range(g.tick, g.tick + 500000).slice(1);
  let sum = 0;
  for (const i of range(0, 500000)) sum = sum + list.indexOf(g.tick + 499999 - (i % 7));
  return sum;
}

function tick(g, input) {
  const s = g.state;
  if (s.swells) s.ballast = doubled("" + (1000 + (g.tick % 1000)), 14);
  for (const seat of keys(PILES)) {
    for (const action of input[seat].pick) {
      s.presses[seat] = s.presses[seat] + 1;
      if (action === WIN) g.winMatch(seat);
      if (action === FAIL) s.sum = 42 * s.absent;
      if (action === HANG) s.sum = search(g);
      if (action === SWELL) s.swells = true;
      if (action === HOARD) s.sum = range(g.tick, g.tick + 500000).slice(1);
      if (action === REVEAL) g.show(PILES[seat], [0], "all");
      if (action === BURST) s.ballast = doubled("" + g.tick, 21);
      if (action === END_ROUND) g.endRound();
    }
  }
}
