function tax(amount, g) { return g ? amount + g.random(2) : amount; }
function cards(api, isBot) { return isBot ? api.peek("cards") : api.view("cards"); }
function neverCalled(world) { return world.anything; }

function setup(g) {
  g.state = { total: tax(1) + tax(2, g), roll: g && g.random(2), has: !!g };
  g = g.state;
  g.copy = g.total;
  return g;
}

function tick(world, input) {
  const same = input.player1 ? world : null;
  let other;
  if (same === world) { other = input.missing || same; }
  (other || world).state.total += (world.random)(2);
  { const world = { score: 1 }; other.state.inner = [world, world.score]; }
  tax(1, null, world);
}

function bot(g, owner) { return { pick: cards(g, true) }; }
function controls(m) { return cards(m, false); }
function visualState() { const local = { score: 1 }; return local.score; }
