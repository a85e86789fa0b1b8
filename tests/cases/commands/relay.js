// The game of tests/commands. A stored replay has this file's fingerprint, so it must never change.

const meta = {
  countdown: 3,
  view: { width: 300, height: 200 },
  frameColor: "#123",
  orientation: "landscape",
  opponents: [{ name: "Steady" }, { name: "Wild\u001b[2J", rating: 900 }, { name: "Faulty", description: "Slips." }],
  looks: [{ id: "hat", name: "Hat", owner: "player2", options: [{ id: "red", name: "Red" }] }],
  sounds: { start: "@bell", step: { self: "step.wav" } },
};

const TRICKS = { Crash: 1, Blind: 2, Hoard: 3 };

function setup(g) {
  if (g.round === 1) g.state = { score: { player1: 0, player2: 0 }, title: "\u001b]0;勝負\u0007\u009b" };
  g.state.baton = g.spawn({ kind: "baton", at: { x: 0, z: 0 } });
  g.deck("cards", 10);
  g.show("cards", [0], "player1");
  g.show("cards", [1], "all");
  g.effect("start", g.round);
}

function controls(m, input) {
  let trick = 0;
  for (const key of input.keys) trick = TRICKS[key.code] || 0;
  m.memo.card = m.view("cards")[0];
  return [input.keys.length + input.touches.length, trick];
}

function bot(g, owner) {
  return { pick: [g.cpu[owner], g.cpu[owner] === 2 && g.state.die === 0 ? 1 : 0] };
}

function tick(g, input) {
  const s = g.state;
  s.die = (g.dealt("die") || [1])[0];
  g.deal("die", 1, 100);
  for (const seat of keys(s.score)) {
    const pick = input[seat].pick;
    s.score[seat] = s.score[seat] + pick[0] + g.random(10);
    if (pick[1] === 1) s.pace = s.speed * 600;
    if (pick[1] === 2) s.blind = true;
    if (pick[1] === 3) s.hoard = range(100000).slice(1);
  }
  s.baton.at = g.rotate(1000, 0, s.score.player1 * 1000);
  if (g.roundTick % 10 === 0) g.effect("step", { baton: s.baton });
  if (g.roundTick < 39) return;
  if (g.round === 1) g.endRound();
  else if (s.score.player1 === s.score.player2) g.drawMatch();
  else g.winMatch(s.score.player1 > s.score.player2 ? "player1" : "player2");
}

function visualState(g) {
  if (g.state.blind) return g.state.nothing.here;
  return { lead: g.state.score.player1 - g.state.score.player2 };
}
