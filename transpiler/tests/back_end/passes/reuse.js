function setup(g) { g.state = { board: range(0, 64) }; }
function tick(g) {
  const s = g.state;
  s.board[g.random(64)] = 0;
  s.board[g.random(64)] = 1;
}
