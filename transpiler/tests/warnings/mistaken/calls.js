// Calls that an entry point may not make.
function die(api) {
  return api.random(6) + 1; // warned
}
function twoDice(api) { return die(api) + die(api); }
function onlyForTheRules(g) { g.effect("rolled", {}); }
function shout(g, isLoud) {
  if (isLoud) g.effect("shout", {}); // warned
}
function count(api) {
  return api.entitiesOfKind("pawn").length; // warned
}

function setup(g) {
  g.deck("pile", 8);
  g.state = { sum: twoDice(g), top: null };
}
function tick(g, input) {
  onlyForTheRules(g);
  shout(g, false);
  g.state.sum += count(g);
  g.state.top = g.peek("pile"); // warned
}
function bot(g, owner) {
  const hand = g.peek("pile");
  if (g.state.sum > 40) g.winMatch(owner); // warned
  const alias = g;
  alias.spawn({ kind: "pawn" }); // warned
  shout(g, true);
  const guess = twoDice(g);
  if (guess > 7) {
    g.endRound(); // warned
  }
  return {
    first: hand[0],
    second: g.random(3), // warned
  };
}
function visualState(g) {
  g.effect("drawn", {}); // warned
  return { cards: g.peek("pile") }; // warned
}
function controls(m, input) {
  return [count(m)];
}
