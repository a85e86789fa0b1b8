function setup(g) { g.state.board = range(0, 361); }
function tick(g) {
  const board = g.state.board;
  for (const i of range(0, 12000)) { const copy = board.slice(); copy[i % 361] = 1; board[0] = copy[5]; }
}
