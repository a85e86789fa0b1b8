// A game whose `controls` answers the other player by itself: player2's pick 1 is answered once, and pick 2 until that shows.

function setup(g) {
  g.state = { question: 0, answers: [] };
}

function controls(m, input) {
  if (m.state.question === 2) return [20];
  if (m.state.question !== 1 || m.memo.hasAnswered) return [];
  m.memo.hasAnswered = true;
  return [10];
}

function bot(g, owner) {
  return { pick: [] };
}

function tick(g, input) {
  for (const answer of input.player1.pick) {
    g.state.answers.push(answer);
    g.state.question = 0;
  }
  for (const question of input.player2.pick) g.state.question = question;
}
