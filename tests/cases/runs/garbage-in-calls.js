// One call makes far more garbage than is kept, while locals, arguments and loops hold on to what must survive.
const meta = { countdown: 0 };

function churn(board, n) {
  let total = 0;
  for (const i of range(0, n)) { const copy = board.slice(); copy[i % 300] = i; total += copy[7]; }
  return total;
}
function digits(g, n) {
  let text = "";
  for (const i of range(0, n)) { text += g.random(10); }
  return text;
}

function setup(g) { g.state.board = range(0, 300); g.state.log = ""; }

function tick(g, input) {
  const s = g.state, mine = { name: "n" + g.tick, rows: [[1, 2], [3]] }, point = { x: g.tick, label: "p" + g.tick };
  s.sums = [];
  for (const row of mine.rows) {
    for (const item of row) { s.sums.push([item, churn(s.board, 400), row.length]); }
    row.push(churn(s.board, 400) % 7);
  }
  for (const held of [mine, s]) { held.last = churn(s.board, 400); }
  const text = digits(g, 3000);
  s.log += point.label + ":" + mine.name + ";";
  s.kept = [mine, text.length, text, point.x, mine.name === "n1", input.player1.plan, input.player2.plan];
  if (g.tick > 2) { g.drawMatch(); }
}

function bot(g, owner) {
  const plan = [owner + g.tick];
  plan.push(churn(g.state.board, 800));
  return { plan };
}
