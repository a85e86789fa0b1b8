// A search that copies a board with gaps. The `bench` tests know its line numbers.

function setup(g) {
  g.state.board = [];
  for (let square = 0; square < 32; square += 2) g.state.board[square] = square;
}

function tick(g) {
  g.drawMatch();
}

function bot(g) {
  let best = 0;
  for (const from of range(32)) {
    for (const to of range(32)) {
      const trial = g.state.board.slice();
      if (g.state.board[from] > trial.length - to) best = from;
    }
  }
  return { best };
}
