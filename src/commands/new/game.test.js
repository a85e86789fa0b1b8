// `rulec test game.js` runs each function whose name starts with `test`.
// A test sees the functions and constants of game.js, and gets a match of its own.

function testARunnerStopsAtTheEdge() {
  const runner = { x: EDGE - 1, z: 0 };
  move(runner, 1, 0);
  assertEqual(runner, { x: EDGE, z: 0 });
}

/** @param {G} g */
function testAnArrowKeyMovesAPerson(g) {
  match.start({ seed: 7, player1: "human" });
  match.step(2, { player1: { keys: [{ code: "ArrowRight" }] } });
  assertEqual(g.state.runners.player1.x, 2 * SPEED);
}

/** @param {G} g */
function testTheLastCoinWins(g) {
  g.state.score.player2 = COINS_TO_WIN - 1;
  g.state.runners.player2.z = 0;
  match.step(1);
  assertEqual(match.effects()[0].data.owner, "player2");
  assertEqual(match.outcome(), "player2");
}
