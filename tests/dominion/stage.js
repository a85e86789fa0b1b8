
// Appended to examples/dominion/game.js by build/dominion.rs. Keys that begin with "stage" are an order to
// arrange the table: see table.rs. Any other input goes to the game's own controls and tick.

const STAGED = -2;
const WORDS = [
  "clear", "begin", "cpu", "as", "owns", "supply", "lose", "forge", "coins", "buys", "coffers", "turns",
  "deck", "hand", "play", "discard", "tavern",
];

function controls(m, input) {
  if (input.keys.length === 0 || input.keys[0].code !== "stage") return gameControls(m, input);
  const pick = [STAGED];
  for (const key of input.keys.slice(1, input.keys.length)) {
    pick.push(WORDS.includes(key.code) ? WORDS.indexOf(key.code) : +key.code);
  }
  return pick;
}

function tick(g, input) {
  const pick = input.player1.pick;
  if (pick[0] !== STAGED) return gameTick(g, input);
  const s = g.state;
  const p = s.players[pick[1]];
  const word = WORDS[pick[2]];
  const values = pick.slice(3, pick.length);

  if (word === "clear") clearTable(s);
  else if (word === "begin") beginTurn(g, s, p);
  else if (word === "cpu") gameTick(g, { player1: bot(g, "player1"), player2: bot(g, "player2") });
  else if (word === "as") p.playbook = values[0];
  else if (word === "owns") p.owned[values[0]] = 1;
  else if (word === "supply") shrinkPile(s, pileOf(p, values[0]), values[0], values[1]);
  else if (word === "lose") p.deck.pop();
  else if (word === "forge") p.deck[0] = values[0];
  else if (word === "coins") s.turn.coins = values[0];
  else if (word === "buys") s.turn.buys = values[0];
  else if (word === "coffers") p.coffers = values[0];
  else if (word === "turns") p.turns = values[0];
  else deal(s, p, zoneNamed(p, word), values.reverse());
}

function zoneNamed(p, word) {
  if (word === "deck") return p.deck;
  if (word === "hand") return p.hand;
  if (word === "play") return p.play;
  return word === "discard" ? p.discard : p.tavern;
}

// The starting cards go to the supply, so that none is lost.
function clearTable(s) {
  s.names = namesOf(range(0, ITEMS.length));
  s.aliases = [];
  for (const item of ITEMS) s.aliases.push([item.name, item.japanese, item.short]);
  for (const p of s.players) {
    moveAll(p.hand, p.deck);
    moveAll(p.play, p.deck);
    for (const card of p.deck) {
      account(p, card, -1);
      s.supply[card] += 1;
    }
    p.deck.length = 0;
    p.turns = 0;
  }
}

function deal(s, p, zone, cards) {
  for (const card of cards) {
    s.supply[pileOf(p, card)] -= 1;
    account(p, card, 1);
    zone.push(card);
  }
}

function shrinkPile(s, pile, card, size) {
  for (; s.supply[pile] > size; s.supply[pile] -= 1) s.trash.push(card);
  if (size === 0) s.emptyPiles += 1;
}
