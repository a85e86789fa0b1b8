// The game of the `bench` tests, which know its line numbers and what each line costs.

const SQUARES = squares();

function squares() {
  const list = [];
  for (const i of range(3)) list.push(i * i);
  return list;
}

function setup(g) {
  g.state = { seen: {}, sum: 0, length: 5 + g.random(5) };
}

function burn(count) {
  let i = 0;
  while (i < count) i++;
}

function tick(g, input) {
  const s = g.state;
  if (g.tick === 3) burn(s.length * input.player1.appetite);
  s.seen[`at ${g.tick}`] = g.tick % 2 === 0 && abs(g.tick);
  if (s.sum < 0) {
    s.sum = unused(s.sum);
    s.sum++;
  }
  if (g.tick + 1 === s.length) g.winMatch("player1");
}

function unused(n) {
  return n + SQUARES[1];
}

function bot(g, owner) {
  return { appetite: [10, 1000000][g.cpu[owner]] };
}

function controls(m, input) {
  return [input.keys.length];
}

function visualState(g) {
  return {
    debt: g.state.sum < 0 && abs(g.state.sum),
  };
}
