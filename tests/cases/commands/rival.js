// The guest of race.js. Its names are the same as there, with other values, and its rules must never run.

const BEST = 70;
const meta = { opponents: [{ name: "Clumsy" }, { name: "Plain" }, { name: "Old best" }] };

function luckOf(level) {
  return level === 2 ? BEST : 5;
}

function bot(g, owner) {
  if (g.cpu[owner] === 0 && g.tick === 3) return { luck: g.state.nothing.here };
  return { luck: luckOf(g.cpu[owner]) };
}

function setup(g) {}

function tick(g, input) {
  g.winMatch("player2");
}
