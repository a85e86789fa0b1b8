function count(board, colour) {
  let found = 0;
  for (const square of range(64)) {
    if (board[square] === colour) found++;
  }
  return found;
}
function tick(g) {
  const board = range(g.random(100));
  for (const colour of range(2)) g.state.found = count(board, colour);
}
