// Reads of a key that no object there ever has.
const RULES = { goal: 12, penalty: 2 };
const CARDS = [{ cost: 1, value: 2 }, { cost: 3, value: 5 }];

function worth(card) {
  return card.valeu * 2; // warned
}
function lives(player) {
  return player.life; // warned
}
function copy(source) {
  const result = {};
  for (const key of keys(source)) result[key] = source[key];
  return result;
}

function setup(g) {
  g.state = { score: 0, phase: "deal", isOver: false, hp: 3, player: { lives: 3, pos: { x: 0 } }, hand: [], stats: { hits: 0 } };
  g.spawn({ kind: "ship", speed: 2 });
}
function tick(g, input) {
  const s = g.state;
  s.hand.push(CARDS[g.random(2)]);
  s.score += worth(s.hand[0]);
  if (s.score >= RULES.target) { // warned
    s.score -= RULES.penality; // warned
  }
  if (s.phaze === "deal") s.phase = "play"; // warned
  if (s.isover) g.drawMatch(); // warned
  if (lives(s.player) <= 0) g.endRound();
  s.stats.misses++; // warned
  s.player.position.x = 4; // warned
  for (let i = 0; i < s.hand.lenght; i++) s.hp = i; // warned
  for (const card of s.cards) s.hp = card.cost; // warned
  for (const ship of g.entitiesOfKind("ship")) s.hp += ship.sped; // warned
  g.effect("label", "hp " + s.health); // warned
  s.hp = copy(s.player).livs - 1; // warned
  s.hp += g.random(s.sides); // warned
  if (input.player1.fier) s.hp = 0; // warned
  if (input.player3.fire) s.hp = 0; // warned
  for (const touch of input.player2.touches || []) {
    if (touch.presed) s.hp = touch.x; // warned
  }
  if (s.finished) g.drawMatch(); // warned
  g.effect("score", { points: s.scroe }); // warned
}
function bot(g, owner) {
  if (g.state.player.score > 3) return {}; // warned
  return { fire: true };
}
function visualState(g) {
  return {
    score: g.state.score,
    phase: g.state.stage, // warned
  };
}
