function double(n) { return n * 2; }

function tick(g, input) {
  const s = g.state;
  s.list = s.list.map((n) => n * 2); // refused
  s.list = s.list.filter(double); // refused
  s.list.sort(); // refused
  s.list.splice(0, 1); // refused
  s.text = s.list.join(","); // refused
  s.text = s.text.toUpperCase(); // refused
  s.list.psuh(1); // refused
  s.ball.move(1); // refused
}
