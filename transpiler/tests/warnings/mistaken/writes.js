// Writes to what is read-only.
const PRICES = [3, 5, 8];
const HERO = { hp: 10, bag: [] };
const MEMO = {};
const FOES = [{ hp: 1 }, { hp: 2 }];
const BLANK = { turns: 0 };

function heal(unit) {
  unit.hp += 1; // warned
}
function swap(list, a, b) {
  const held = list[a];
  list[a] = list[b]; // warned
  list[b] = held; // warned
}
function square(n) {
  if (!has(MEMO, n)) MEMO[n] = n * n; // warned
  return MEMO[n];
}
function age(state) {
  state.age++; // warned
}

function setup(g) {
  g.state = { hero: HERO, own: { hp: 1 }, age: 0, log: [], foes: FOES.slice(), clock: BLANK };
  g.spawn({ kind: "pawn", x: 0 });
  g.dynamicBody({ kind: "ball", shape: { ball: 500 } });
}
function tick(g, input) {
  const s = g.state;
  heal(s.own);
  heal(s.hero);
  age(s);
  s.hero.bag.push("rope"); // warned
  s.clock.turns++; // warned
  swap(PRICES, 0, g.random(3));
  s.log.push(square(g.tick));
  s.foes.reverse();
  for (const foe of s.foes) foe.hp -= 1; // warned
  PRICES.length = 0; // warned
  g.cpu.player1 = null; // warned
  g.entities.pop(); // warned
  for (const pawn of g.entitiesOfKind("pawn")) {
    pawn.x += 1;
    pawn.id = "first"; // warned
  }
  for (const ball of g.entitiesOfKind("ball")) ball.x = 0; // warned
}
function bot(g, owner) {
  g.state.age = 0;
  return { price: PRICES.pop() }; // warned
}
function visualState(g) {
  const view = { log: g.state.log, own: g.state.log.slice() };
  view.own.reverse();
  view.log.reverse(); // warned
  age(g.state);
  for (const entity of g.entities) entity.isSeen = true; // warned
  if (!g.state.labels) g.state.labels = []; // warned
  g.state = view; // warned
  return view;
}
function controls(m, input) {
  m.memo.last = input.touches;
  input.w = 0;
  m.state.own.hp = 5; // warned
  return [];
}
