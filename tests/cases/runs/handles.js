// g and m held in variables and parameters that also hold other values.
function tickOf(source) { return source.tick; }
function stateOf(source) { return source.state; }
function roll(api, n) { if (api === null) { return -1; } return api.random(n); }
function optional(n, api) { if (api) { return api.round + n; } return n; }
function second(a, b) { return tickOf(b); }
function setState(target, value) { target.state = value; }
function same(a, b) { return a === b; }
function cards(api) { return api.shown("pile"); }

function setup(g) {
  const world = g;
  world.state.log = [];
  world.deck("pile", 3);
  world.show("pile", [1], "all");
}

function tick(g, input) {
  const t = g.tick;
  const r = {};
  let held = null;
  if (t % 2 === 0) { held = g; }
  r.rolled = [roll(held, 100), roll(null, 100), roll(g, 100)];
  if (held !== null) { r.held = held.roundTick; held = null; }
  r.after = held === null;
  r.optional = [optional(1), optional(2, g), optional(3, null), optional(4, { round: 40 })];
  r.ticks = [tickOf(g), tickOf({ tick: "mine" }), tickOf([]), second(g, g), second(g, { tick: -t })];

  let either = { tick: 1000, round: 2000, state: { own: true } };
  if (t % 3 === 0) { either = g; }
  r.either = [either.tick, either.round, has(stateOf(either), "own")];
  let late;
  for (const i of range(0, 3)) {
    if (late) { r.late = late.random(10) + i; }
    if (i === t % 3) { late = g; }
  }
  const again = g;
  r.same = [same(g, again), same(g, either), same(held, g), same(late, g), !g];
  r.cards = cards(g);

  const plain = { state: 0 };
  setState(plain, t);
  setState(g, { log: stateOf(g).log, last: r, plain: plain });
  g.state.log.push(input.player1.seen, input.player2.seen);
  const game = g;
  g = t;
  game.state.shadowed = g + 1;
  if (t === 6) { game.drawMatch(); }
}

function bot(g, owner) {
  let api = null;
  if (owner === "player1") { api = g; }
  return { seen: optional(g.tick, api) };
}

function visualState(g) { return [tickOf(g), cards(g), keys(stateOf(g))]; }
