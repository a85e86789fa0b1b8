function twice(value) { return value + value; }
function tick(g) {
  g.state.number = twice(g.random(10));
  g.state.text = twice("ab");
}
