// Dominion for one or two players, as a simulator: the rules, and strategies as data. See docs/dominion.md.
// Dominion is Donald X. Vaccarino's game, published by Rio Grande Games. This file is not theirs.
//
// A frame is one purchase. A seat chooses what to buy; the rest of its turn is played for it.
// Touch:    tap an item twice to buy it, or the bottom of the screen to end the turn.
// Keyboard: the arrows choose an item, Enter buys it, Space ends the turn. C keeps a card for Plan or Banquet.

// ---------------------------------------------------------------- options, for --set and --sweep

const MODE = "shared";          // "shared" Provinces, a "race" on a pile each, or player1 "solo"
const PROVINCES = 0;            // in a pile; 0 is the usual number: 8 if shared, otherwise 4
const TURN_CAP = 100;           // the most turns that a player takes
const FIRST_PLAYER = "player1"; // "player1", "player2" or "random"
const OPENING_1 = "random";     // player1's starting deck, from OPENINGS
const OPENING_2 = "random";

const SMITHIES = 1;             // how many of its card each opponent buys
const WITCHES = 2;
const LABORATORIES = 10;
const WHARVES = 2;
const COUNCIL_ROOMS = 1;
const X = "Smithy";             // the card, event or project that Basic+X and Money+X add
const X_COPIES = 1;
const Y = "Militia";            // the same for Money+Y
const Y_COPIES = 1;
const CUSTOM = "Gear";          // what the opponent Custom plays, from STRATEGIES

const DUCHY_AT = 4;             // Money buys Duchies once this many Provinces remain
const ESTATE_AT = 2;            // the same for Estates, and then nobody trashes them
const KEEP_MONEY = 7;           // Coppers are junk while a deck's Treasures are worth more than this
const STEWARD_CHOICE = "auto";  // "cards", "coins", or "auto": trash two junk cards, otherwise draw
const AVOID_LOSING = false;     // whether a CPU refuses a card that ends a shared game in its defeat

const meta = {
  countdown: 0,
  devices: "both",
  opponents: [
    { name: "Basic", description: "Provinces, Gold and Silver", rating: 950 },
    { name: "Money", description: "Basic, with Duchies and Estates near the end", rating: 1200 },
    { name: "Smithy", description: "Money with Smithy", rating: 1400 },
    { name: "Witch", description: "Money with Witch", rating: 1625 },
    { name: "Laboratory", description: "Money with Laboratory", rating: 1300 },
    { name: "Wharf", description: "Money with Wharf", rating: 1500 },
    { name: "Council Room", description: "Money with Council Room", rating: 1400 },
    { name: "Engine", description: "Trashes, then draws its deck", rating: 1400 },
    { name: "Basic+X", description: "Basic with the item X", rating: 1200 },
    { name: "Money+X", description: "Money with the item X", rating: 1400 },
    { name: "Money+Y", description: "Money with the item Y", rating: 1350 },
    { name: "Custom", description: "The strategy that CUSTOM names", rating: 1500 },
  ],
};

// ---------------------------------------------------------------- cards, events and projects

const TREASURE = 1, VICTORY = 2, ACTION = 4, DURATION = 8, NIGHT = 16, RESERVE = 32, REACTION = 64, ATTACK = 128;
const EVENT = 256, PROJECT = 512;
const NONE = -1;

// Everything that can be bought. The game knows an item by its index here.
const ITEMS = [];
const ITEM_NAMED = {};

function bonusOf(traits) {
  return {
    cards: traits.cards || 0,
    actions: traits.actions || 0,
    buys: traits.buys || 0,
    coins: traits.coins || 0,
    coffers: traits.coffers || 0,
  };
}

// The traits are what playing the card gives, with "next" for the turn after. Other abilities are in the rules.
function define(name, cost, types, traits) {
  const now = bonusOf(traits);
  let use = 0;
  if (types & (ACTION | NIGHT | DURATION)) use = cost;
  else if (types & TREASURE) use = 2 * now.coins;

  ITEM_NAMED[name] = ITEMS.length;
  ITEMS.push({
    name, cost, types, now,
    next: bonusOf(traits.next || {}),
    points: traits.points || 0,
    money: types & TREASURE ? now.coins : 0,
    pile: types & (EVENT | PROJECT) ? 0 : traits.pile || (types & VICTORY ? 8 : 10),
    use,                                // how welcome it is in a hand
    urgency: 10 * now.actions + cost,   // the highest is played first
  });
  return ITEMS.length - 1;
}

const COPPER = define("Copper", 0, TREASURE, { coins: 1, pile: 46 });
const SILVER = define("Silver", 3, TREASURE, { coins: 2, pile: 40 });
const GOLD = define("Gold", 6, TREASURE, { coins: 3, pile: 30 });
const ESTATE = define("Estate", 2, VICTORY, { points: 1 });
const DUCHY = define("Duchy", 5, VICTORY, { points: 3 });
const PROVINCE = define("Province", 8, VICTORY, { points: 6 });
const CURSE = define("Curse", 0, 0, { points: -1 });

const CANDLESTICK_MAKER = define("Candlestick Maker", 2, ACTION, { actions: 1, buys: 1, coffers: 1 });
const CHAPEL = define("Chapel", 2, ACTION, {});
const COURTYARD = define("Courtyard", 2, ACTION, { cards: 3 });
const MOAT = define("Moat", 2, ACTION | REACTION, { cards: 2 });
const MONASTERY = define("Monastery", 2, NIGHT, {});
const RATCATCHER = define("Ratcatcher", 2, ACTION | RESERVE, { cards: 1, actions: 1 });
const FISHING_VILLAGE = define("Fishing Village", 3, ACTION | DURATION, { actions: 2, coins: 1, next: { actions: 1, coins: 1 } });
const GEAR = define("Gear", 3, ACTION | DURATION, { cards: 2 });
const GHOST_TOWN = define("Ghost Town", 3, NIGHT | DURATION, { next: { cards: 1, actions: 1 } });
const LOOKOUT = define("Lookout", 3, ACTION, { actions: 1 });
const STEWARD = define("Steward", 3, ACTION, {});
const VILLAGE = define("Village", 3, ACTION, { cards: 1, actions: 2 });
const CARAVAN = define("Caravan", 4, ACTION | DURATION, { cards: 1, actions: 1, next: { cards: 1 } });
const GARDENS = define("Gardens", 4, VICTORY, {});
const MILITIA = define("Militia", 4, ACTION | ATTACK, { coins: 2 });
const MONEYLENDER = define("Moneylender", 4, ACTION, {});
const RANGER = define("Ranger", 4, ACTION, { buys: 1 });
const SMITHY = define("Smithy", 4, ACTION, { cards: 3 });
const SPICE_MERCHANT = define("Spice Merchant", 4, ACTION, {});
const BURIED_TREASURE = define("Buried Treasure", 5, TREASURE | DURATION, { next: { buys: 1, coins: 3 } });
const COUNCIL_ROOM = define("Council Room", 5, ACTION, { cards: 4, buys: 1 });
const DEN_OF_SIN = define("Den of Sin", 5, NIGHT | DURATION, { next: { cards: 2 } });
const DISTANT_LANDS = define("Distant Lands", 5, ACTION | RESERVE | VICTORY, {});
const FESTIVAL = define("Festival", 5, ACTION, { actions: 2, buys: 1, coins: 2 });
const LABORATORY = define("Laboratory", 5, ACTION, { cards: 2, actions: 1 });
const MARKET = define("Market", 5, ACTION, { cards: 1, actions: 1, buys: 1, coins: 1 });
const MERCHANT_GUILD = define("Merchant Guild", 5, ACTION, { buys: 1, coins: 1 });
const MERCHANT_SHIP = define("Merchant Ship", 5, ACTION | DURATION, { coins: 2, next: { coins: 2 } });
const SPICES = define("Spices", 5, TREASURE, { buys: 1, coins: 2 });
const TRADING_POST = define("Trading Post", 5, ACTION, {});
const WHARF = define("Wharf", 5, ACTION | DURATION, { cards: 2, buys: 1, next: { cards: 2, buys: 1 } });
const WITCH = define("Witch", 5, ACTION | ATTACK, { cards: 2 });
const HAREM = define("Harem", 6, TREASURE | VICTORY, { coins: 2, points: 2 });
const CARD_COUNT = ITEMS.length;

const BORROW = define("Borrow", 0, EVENT, {});
const SAVE = define("Save", 1, EVENT, {});
const BANQUET = define("Banquet", 3, EVENT, {});
const EXPEDITION = define("Expedition", 3, EVENT, {});
const PLAN = define("Plan", 3, EVENT, {});
const TRADE = define("Trade", 5, EVENT, {});

const CITY_GATE = define("City Gate", 3, PROJECT, {});
const PAGEANT = define("Pageant", 3, PROJECT, {});
const STAR_CHART = define("Star Chart", 3, PROJECT, {});
const SILOS = define("Silos", 4, PROJECT, {});
const GUILDHALL = define("Guildhall", 5, PROJECT, {});
const CROP_ROTATION = define("Crop Rotation", 6, PROJECT, {});

function is(item, types) {
  return (ITEMS[item].types & types) !== 0;
}

// ---------------------------------------------------------------- starting decks

// A deck is a list of batches from the top down. Each batch is shuffled on its own.
const FIVE = repeated(COPPER, 5);
const FOUR = [COPPER, COPPER, COPPER, COPPER, ESTATE];
const THREE = [COPPER, COPPER, COPPER, ESTATE, ESTATE];
const TWO = [COPPER, COPPER, ESTATE, ESTATE, ESTATE];

const OPENINGS = {
  "random": [FOUR.concat(THREE)],
  "4/3": [FOUR, THREE],
  "3/4": [THREE, FOUR],
  "5/2": [FIVE, TWO],
  "2/5": [TWO, FIVE],
  // Decks as they are after two turns.
  "Silver/Silver": [FOUR.concat(THREE, [SILVER, SILVER])],
  "Smithy/Silver": [FOUR.concat(THREE, [SMITHY, SILVER])],
};

// ---------------------------------------------------------------- strategies

// For each Buy, a strategy takes the first of its rules that it can afford and whose conditions hold:
//   copies                      it has fewer than this many (of an event: has bought fewer)
//   provincesAtMost             so many Provinces remain, or fewer
//   coinsAtLeast, coinsAtMost   what it has to spend, with Coffers
//   fromTurn, untilTurn         the number of its turn
//   after                       it owns this item
// "card" is what Plan marks or Banquet gains. "favourite" is what Star Chart puts on top.
const GREEN = [
  { buy: PROVINCE },
  { buy: DUCHY, provincesAtMost: DUCHY_AT },
  { buy: ESTATE, provincesAtMost: ESTATE_AT },
];

const STRATEGIES = {
  "Basic": { rules: [{ buy: PROVINCE }, { buy: GOLD }, { buy: SILVER }] },
  "Money": { rules: GREEN.concat([{ buy: GOLD }, { buy: SILVER }]) },
  "Smithy": { rules: GREEN.concat(treasuresWith(SMITHY, SMITHIES)) },
  "Witch": { rules: GREEN.concat(treasuresWith(WITCH, WITCHES)) },
  "Laboratory": { rules: GREEN.concat(treasuresWith(LABORATORY, LABORATORIES)) },
  "Wharf": { rules: GREEN.concat(treasuresWith(WHARF, WHARVES)) },
  "Council Room": { rules: GREEN.concat(treasuresWith(COUNCIL_ROOM, COUNCIL_ROOMS)) },
  "Engine": { rules: [
    { buy: PROVINCE, after: GOLD },
    { buy: DUCHY, provincesAtMost: 3 },
    { buy: ESTATE, provincesAtMost: 1 },
    { buy: GOLD, copies: 2 },
    { buy: MARKET, copies: 1, after: LABORATORY },
    { buy: LABORATORY },
    { buy: GOLD },
    { buy: CHAPEL, copies: 1, coinsAtMost: 3, untilTurn: 4 },
    { buy: MILITIA, copies: 1, fromTurn: 3 },
    { buy: SILVER, copies: 3 },
    { buy: CARAVAN },
    { buy: SILVER },
  ] },
  "Basic+X": { rules: [{ buy: PROVINCE }].concat(treasuresWith(named(ITEM_NAMED, "X", X), X_COPIES)) },
  "Money+X": { rules: GREEN.concat(treasuresWith(named(ITEM_NAMED, "X", X), X_COPIES)) },
  "Money+Y": { rules: GREEN.concat(treasuresWith(named(ITEM_NAMED, "Y", Y), Y_COPIES)) },

  // meta has room for twelve opponents. Play the rest as Custom.
  "Gear": { rules: GREEN.concat(treasuresWith(GEAR, 3)) },
  "Smithy on 4": { rules: [{ buy: PROVINCE }, { buy: GOLD }, { buy: SMITHY, coinsAtMost: 4 }, { buy: SILVER }] },
  "Borrow": { rules: [{ buy: BORROW, coinsAtLeast: 5 }].concat(GREEN, treasuresWith(SMITHY, SMITHIES)) },
  "Save": { rules: [{ buy: SAVE }].concat(GREEN, treasuresWith(SMITHY, SMITHIES)) },
  "Plan": { rules: [{ buy: PLAN, card: CARAVAN, untilTurn: 2 }].concat(GREEN, treasuresWith(CARAVAN, 4)) },
  "Star Chart": {
    rules: [{ buy: STAR_CHART, after: WITCH, coinsAtMost: 4 }].concat(GREEN, treasuresWith(WITCH, WITCHES)),
    favourite: WITCH,
  },
  "Banquet": { rules: [{ buy: BANQUET, card: BURIED_TREASURE }, { buy: PROVINCE }, { buy: DUCHY }, { buy: SILVER }] },
  "Banquet rush": { rules: [{ buy: BANQUET, card: BURIED_TREASURE }, { buy: DUCHY }, { buy: ESTATE }] },
};

// Gold, the item, Silver. An item as dear as Gold goes first, or it would never be bought.
function treasuresWith(item, copies) {
  if (ITEMS[item].cost >= ITEMS[GOLD].cost) return [{ buy: item, copies }, { buy: GOLD }, { buy: SILVER }];
  return [{ buy: GOLD }, { buy: item, copies }, { buy: SILVER }];
}

// ---------------------------------------------------------------- tables made from the above

const SEATS = ["player1", "player2"];
const HAND_SIZE = 5;
const UNLIMITED = 1000000;
const PATIENCE = 900;   // frames that a person has for a purchase
const PASS = { pick: [NONE, NONE] };
const WAIT = { pick: [] };

const PLAYER_COUNT = named({ shared: 2, race: 2, solo: 1 }, "MODE", MODE);
const SOLO = MODE === "solo";
const RACE = MODE === "race";
const FIRST = named({ player1: 0, player2: 1, random: NONE }, "FIRST_PLAYER", FIRST_PLAYER);
const STEWARD_TRASHES = named({ auto: true, cards: false, coins: false }, "STEWARD_CHOICE", STEWARD_CHOICE);
const LAST_TURN = atLeast(1, "TURN_CAP", TURN_CAP);
const DECKS = [named(OPENINGS, "OPENING_1", OPENING_1), named(OPENINGS, "OPENING_2", OPENING_2)];
const SECOND_PROVINCES = CARD_COUNT;   // where the supply keeps player2's pile in a race
const SUPPLY = startingSupply();
const CENSUS = startingCensus();
const NOTHING_OWNED = repeated(0, ITEMS.length);
const PLAYBOOKS = opponentsPlaybooks();

// The language has no throw. This fails, and the error quotes the message if it is short.
function refuse(message) {
  return null[message];
}

function named(table, option, name) {
  return has(table, name) ? table[name] : refuse(`${option} cannot be ${name}`);
}

function atLeast(least, option, value) {
  return value >= least ? value : refuse(`${option} must be at least ${least}`);
}

function repeated(value, count) {
  const values = [];
  for (let i = 0; i < count; i++) values.push(value);
  return values;
}

function startingCards() {
  let cards = [];
  for (const deck of DECKS.slice(0, PLAYER_COUNT)) {
    for (const batch of deck) cards = cards.concat(batch);
  }
  return cards;
}

function startingSupply() {
  const supply = [];
  for (const card of range(0, CARD_COUNT)) supply.push(ITEMS[card].pile);
  supply[PROVINCE] = atLeast(0, "PROVINCES", PROVINCES) || (MODE === "shared" ? 8 : 4);
  supply[SECOND_PROVINCES] = RACE ? supply[PROVINCE] : 0;
  for (const card of startingCards()) {
    if (card === COPPER || card === ESTATE) continue;
    supply[card] -= 1;
    if (supply[card] < 1) refuse(`the decks use up ${ITEMS[card].name}`);
  }
  return supply;
}

// How many of each card the game holds, wherever they are.
function startingCensus() {
  const census = SUPPLY.slice(0, CARD_COUNT);
  census[PROVINCE] += SUPPLY[SECOND_PROVINCES];
  for (const card of startingCards()) census[card] += 1;
  return census;
}

// A rule with every condition filled in, and the input that carries it out.
function completeRule(written) {
  if (!has(written, "buy")) refuse("a rule must say what to buy");
  const card = valueOr(written, "card", NONE);
  if (!suits(written.buy, card)) refuse(`a rule for ${ITEMS[written.buy].name} needs its card`);
  const rule = {
    buy: written.buy,
    card,
    after: valueOr(written, "after", NONE),
    copies: valueOr(written, "copies", UNLIMITED),
    provincesAtMost: valueOr(written, "provincesAtMost", UNLIMITED),
    coinsAtLeast: max(ITEMS[written.buy].cost, valueOr(written, "coinsAtLeast", 0)),
    coinsAtMost: valueOr(written, "coinsAtMost", UNLIMITED),
    fromTurn: valueOr(written, "fromTurn", 1),
    untilTurn: valueOr(written, "untilTurn", UNLIMITED),
    input: { pick: [written.buy, card] },
  };
  for (const key of keys(written)) {
    if (!has(rule, key)) refuse(`no condition is named ${key}`);
  }
  return rule;
}

function valueOr(object, key, otherwise) {
  return has(object, key) ? object[key] : otherwise;
}

// Borrow and Save give their Buy back, so they are weighed before the other rules and not against them.
function playbookOf(strategy) {
  const playbook = { rules: [], borrow: null, save: null, favourite: valueOr(strategy, "favourite", NONE) };
  for (const written of strategy.rules) {
    const rule = completeRule(written);
    if (rule.buy === BORROW) playbook.borrow = rule;
    else if (rule.buy === SAVE) playbook.save = rule;
    else playbook.rules.push(rule);
  }
  return playbook;
}

function opponentsPlaybooks() {
  const playbooks = [];
  for (const opponent of meta.opponents) {
    if (opponent.name === "Custom") playbooks.push(playbookOf(named(STRATEGIES, "CUSTOM", CUSTOM)));
    else playbooks.push(playbookOf(named(STRATEGIES, "an opponent", opponent.name)));
  }
  return playbooks;
}

// ---------------------------------------------------------------- moving cards

function shuffle(g, cards) {
  for (let i = cards.length - 1; i > 0; i--) swap(cards, i, g.random(i + 1));
}

function swap(cards, i, j) {
  const card = cards[i];
  cards[i] = cards[j];
  cards[j] = card;
}

// Takes a card out of a zone whose order does not matter.
function take(zone, card) {
  swap(zone, zone.indexOf(card), zone.length - 1);
  return zone.pop();
}

function moveAll(from, to) {
  for (const card of from) to.push(card);
  from.length = 0;
}

function shuffleDiscards(g, p) {
  moveAll(p.discard, p.deck);
  shuffle(g, p.deck);
}

// Shuffles the discards if the deck is empty, and tells whether there is then a top card: the deck's last.
function readyDeck(g, p) {
  if (p.deck.length > 0) return true;
  if (p.discard.length === 0) return false;
  if (p.owned[STAR_CHART] > 0) {
    const favourite = PLAYBOOKS[p.playbook].favourite;
    const chosen = take(p.discard, p.discard.includes(favourite) ? favourite : mostUseful(p.discard));
    shuffleDiscards(g, p);
    p.deck.push(chosen);
  } else {
    shuffleDiscards(g, p);
  }
  return true;
}

function draw(g, p, count) {
  if (count > 0 && p.minusCardToken) {
    p.minusCardToken = false;
    count -= 1;
  }
  for (let i = 0; i < count && readyDeck(g, p); i++) p.hand.push(p.deck.pop());
}

// Keeps a player's totals as a card comes (1) or goes (-1).
function account(p, card, change) {
  p.owned[card] += change;
  p.size += change;
  p.points += change * ITEMS[card].points;
  p.money += change * ITEMS[card].money;
}

function pileOf(p, card) {
  return card === PROVINCE ? p.provincePile : card;
}

function gain(s, p, card, zone) {
  const pile = pileOf(p, card);
  if (s.supply[pile] === 0) return;
  s.supply[pile] -= 1;
  if (s.supply[pile] === 0) s.emptyPiles += 1;
  account(p, card, 1);
  if (p.seat === s.current) s.turn.gains += 1;

  if (card === BURIED_TREASURE) p.durations.push(card);   // played at once, which gives nothing until next turn
  else if (card === GHOST_TOWN || card === DEN_OF_SIN) p.hand.push(card);
  else zone.push(card);

  if (card === SPICES) p.coffers += 2;
  if (p.owned[GUILDHALL] > 0 && is(card, TREASURE)) p.coffers += 1;
  if (card === p.trashingToken) trashJunk(s, p, 1);
}

function trash(s, p, zone, card) {
  s.trash.push(take(zone, card));
  account(p, card, -1);
}

// Trashes up to so many junk cards from the hand, and tells how many.
function trashJunk(s, p, most) {
  for (let count = 0; count < most; count++) {
    const card = worstJunk(s, p, p.hand);
    if (card === NONE) return count;
    trash(s, p, p.hand, card);
  }
  return most;
}

// ---------------------------------------------------------------- playing cards

function grant(g, s, p, bonus) {
  s.turn.actions += bonus.actions;
  s.turn.buys += bonus.buys;
  s.turn.coins += bonus.coins;
  p.coffers += bonus.coffers;
  if (bonus.cards > 0) draw(g, p, bonus.cards);
}

function zoneForPlayed(p, card) {
  if (is(card, DURATION)) return p.durations;
  return is(card, RESERVE) ? p.tavern : p.play;
}

function play(g, s, p, card) {
  zoneForPlayed(p, card).push(take(p.hand, card));
  grant(g, s, p, ITEMS[card].now);

  if (is(card, ATTACK)) attack(s, p, card);
  else if (card === CHAPEL) trashJunk(s, p, 4);
  else if (card === COUNCIL_ROOM && !SOLO) draw(g, rivalOf(s, p), 1);
  else if (card === COURTYARD) putBack(s, p);
  else if (card === DISTANT_LANDS) p.points += 4;   // nothing takes it off the mat again
  else if (card === GEAR) playGear(s, p);
  else if (card === LOOKOUT) playLookout(g, s, p);
  else if (card === MERCHANT_GUILD) s.turn.guilds += 1;
  else if (card === MONASTERY) playMonastery(s, p);
  else if (card === MONEYLENDER) playMoneylender(s, p);
  else if (card === RANGER) playRanger(g, p);
  else if (card === SPICE_MERCHANT) playSpiceMerchant(g, s, p);
  else if (card === STEWARD) playSteward(g, s, p);
  else if (card === TRADING_POST) playTradingPost(s, p);
}

function rivalOf(s, p) {
  return s.players[1 - p.seat];
}

function attack(s, p, card) {
  if (SOLO) return;
  const rival = rivalOf(s, p);
  if (rival.hand.includes(MOAT)) return;
  if (card === WITCH) gain(s, rival, CURSE, rival.discard);
  if (card === MILITIA) {
    while (rival.hand.length > 3) rival.discard.push(take(rival.hand, leastUseful(rival.hand)));
  }
}

function putBack(s, p) {
  if (p.hand.length === 0) return;
  const spare = spareCard(s, p, 0);
  p.deck.push(take(p.hand, spare !== NONE ? spare : leastUseful(p.hand)));
}

function playGear(s, p) {
  let count = 0;
  for (; count < 2; count++) {
    const spare = spareCard(s, p, 0);
    if (spare === NONE) break;
    p.setAside.push(take(p.hand, spare));
  }
  // With nothing to do next turn, it is cleaned up in this one.
  if (count === 0) p.play.push(p.durations.pop());
}

function playLookout(g, s, p) {
  while (p.reveal.length < 3 && readyDeck(g, p)) p.reveal.push(p.deck.pop());
  if (p.reveal.length > 0) trash(s, p, p.reveal, leastMissed(s, p, p.reveal));
  if (p.reveal.length > 0) p.discard.push(take(p.reveal, leastUseful(p.reveal)));
  moveAll(p.reveal, p.deck);
}

function playMonastery(s, p) {
  let left = s.turn.gains - trashJunk(s, p, s.turn.gains);
  for (; left > 0 && isJunk(s, p, COPPER) && p.play.includes(COPPER); left--) trash(s, p, p.play, COPPER);
}

function playMoneylender(s, p) {
  if (!p.hand.includes(COPPER)) return;
  trash(s, p, p.hand, COPPER);
  s.turn.coins += 3;
}

function playRanger(g, p) {
  p.journeyFaceUp = !p.journeyFaceUp;
  if (p.journeyFaceUp) draw(g, p, 5);
}

function playSpiceMerchant(g, s, p) {
  if (!p.hand.includes(COPPER)) return;
  trash(s, p, p.hand, COPPER);
  if (coinsInReach(s, p) + 2 >= ITEMS[PROVINCE].cost) {
    s.turn.buys += 1;
    s.turn.coins += 2;
  } else {
    s.turn.actions += 1;
    draw(g, p, 2);
  }
}

function playSteward(g, s, p) {
  if (STEWARD_TRASHES && junkInHand(s, p) >= 2) trashJunk(s, p, 2);
  else if (STEWARD_CHOICE === "coins") s.turn.coins += 2;
  else draw(g, p, 2);
}

// It is played only with two junk cards in hand.
function playTradingPost(s, p) {
  if (trashJunk(s, p, 2) === 2) gain(s, p, SILVER, p.hand);
}

// ---------------------------------------------------------------- buying

// Whether the card is one that Plan can mark or Banquet can gain. Other items take no card.
function suits(item, card) {
  if (item !== PLAN && item !== BANQUET) return true;
  if (card < 0 || card >= CARD_COUNT) return false;
  return item === PLAN ? is(card, ACTION) : !is(card, VICTORY) && ITEMS[card].cost <= 5;
}

function isOnOffer(s, p, item) {
  if (item < CARD_COUNT) return s.supply[pileOf(p, item)] > 0;
  if (item === BORROW) return !s.turn.borrowed;
  if (item === SAVE) return !s.turn.saved;
  return is(item, EVENT) || p.owned[item] === 0;
}

function canBuy(s, p, item, card) {
  if (item < 0 || item >= ITEMS.length) return false;
  return ITEMS[item].cost <= s.turn.coins + p.coffers && isOnOffer(s, p, item) && suits(item, card);
}

function buy(g, s, p, item, card) {
  const fromCoffers = max(0, ITEMS[item].cost - s.turn.coins);
  p.coffers -= fromCoffers;
  s.turn.coins += fromCoffers - ITEMS[item].cost;
  s.turn.buys -= 1;
  g.effect("buy", { owner: SEATS[p.seat], turn: p.turns, item: ITEMS[item].name });

  if (item < CARD_COUNT) {
    gain(s, p, item, p.discard);
  } else {
    p.owned[item] += 1;
    if (is(item, EVENT)) resolveEvent(s, p, item, card);
  }
}

function resolveEvent(s, p, event, card) {
  if (event === BORROW) {
    s.turn.borrowed = true;
    s.turn.buys += 1;
    if (!p.minusCardToken) s.turn.coins += 1;
    p.minusCardToken = true;
  } else if (event === SAVE) {
    s.turn.saved = true;
    s.turn.buys += 1;
    if (p.hand.length > 0) s.turn.savedCard = take(p.hand, mostUseful(p.hand));
    if (s.turn.savedCard !== NONE) p.setAside.push(s.turn.savedCard);
  } else if (event === BANQUET) {
    for (const gained of [COPPER, COPPER, card]) gain(s, p, gained, p.discard);
  } else if (event === EXPEDITION) {
    s.turn.nextHand += 2;
  } else if (event === PLAN) {
    p.trashingToken = card;
  } else if (event === TRADE) {
    for (let silvers = trashJunk(s, p, 2); silvers > 0; silvers--) gain(s, p, SILVER, p.discard);
  }
}

// ---------------------------------------------------------------- a turn

function freshTurn() {
  return {
    actions: 1, buys: 1, coins: 0,
    played: 0,        // Action cards
    produced: 0,      // coins when the buying began
    gains: 0,
    gainsBeforeBuying: 0,
    guilds: 0,        // Merchant Guilds played
    borrowed: false, saved: false, savedCard: NONE,
    nextHand: HAND_SIZE,
    waited: 0,        // frames since the last purchase
  };
}

// Plays a turn as far as its first purchase.
function beginTurn(g, s, p) {
  s.current = p.seat;
  s.turn = freshTurn();
  p.turns += 1;
  s.turns = max(s.turns, p.turns);
  resolveStartOfTurn(g, s, p);

  while (s.turn.actions > 0) {
    const card = nextToPlay(s, p, ACTION);
    if (card === NONE) break;
    s.turn.actions -= 1;
    s.turn.played += 1;
    play(g, s, p, card);
  }
  playTreasures(s, p);
  s.turn.produced = s.turn.coins;
  s.turn.gainsBeforeBuying = s.turn.gains;
}

function resolveStartOfTurn(g, s, p) {
  if (p.durations.length > 0) {
    moveAll(p.setAside, p.hand);
    for (const card of p.durations) grant(g, s, p, ITEMS[card].next);
    moveAll(p.durations, p.play);
  }
  if (p.owned[CROP_ROTATION] > 0) rotateCrops(g, p);
  if (p.owned[SILOS] > 0 && coinsInReach(s, p) < ITEMS[PROVINCE].cost) {
    let count = 0;
    for (; p.hand.includes(COPPER); count++) p.discard.push(take(p.hand, COPPER));
    draw(g, p, count);
  }
  if (p.owned[CITY_GATE] > 0) {
    draw(g, p, 1);
    putBack(s, p);
  }
  while (p.owned[RATCATCHER] > 0 && p.tavern.includes(RATCATCHER) && trashJunk(s, p, 1) === 1) {
    p.play.push(take(p.tavern, RATCATCHER));
  }
}

function rotateCrops(g, p) {
  let chosen = NONE;
  for (const card of p.hand) {
    if (is(card, VICTORY) && (chosen === NONE || ITEMS[card].use < ITEMS[chosen].use)) chosen = card;
  }
  if (chosen === NONE) return;
  p.discard.push(take(p.hand, chosen));
  draw(g, p, 2);
}

function playTreasures(s, p) {
  let withheld = treasureToSave(s, p);
  let kept = 0;
  for (const card of p.hand) {
    if (is(card, TREASURE) && card !== withheld) {
      zoneForPlayed(p, card).push(card);
      s.turn.coins += ITEMS[card].now.coins;
      s.turn.buys += ITEMS[card].now.buys;
    } else {
      if (card === withheld) withheld = NONE;
      p.hand[kept] = card;
      kept += 1;
    }
  }
  p.hand.length = kept;
}

// Plays the rest of a turn after its last purchase.
function endTurn(g, s, p) {
  const turn = s.turn;
  p.coffers += turn.guilds * (turn.gains - turn.gainsBeforeBuying);
  if (p.owned[PAGEANT] > 0 && turn.coins > 0) {
    turn.coins -= 1;
    p.coffers += 1;
  }
  for (let card = nextToPlay(s, p, NIGHT); card !== NONE; card = nextToPlay(s, p, NIGHT)) play(g, s, p, card);

  let unplayed = 0;
  for (const card of p.hand) {
    if (is(card, ACTION)) unplayed += 1;
  }
  moveAll(p.play, p.discard);
  moveAll(p.hand, p.discard);
  draw(g, p, turn.nextHand);
  if (turn.savedCard !== NONE) p.hand.push(take(p.setAside, turn.savedCard));

  if (cardsInZones(p) !== p.size) countFault(g, s, SEATS[p.seat]);
  g.effect("turn", {
    owner: SEATS[p.seat], turn: p.turns, coins: turn.produced, played: turn.played, unplayed, gains: turn.gains,
    cards: p.size, coffers: p.coffers, provinces: p.owned[PROVINCE], points: score(p),
  });
}

// ---------------------------------------------------------------- conservation of cards

function countFault(g, s, subject) {
  s.faults += 1;
  g.effect("fault", { turn: s.turns, subject });
}

function cardsInZones(p) {
  return p.deck.length + p.hand.length + p.play.length + p.discard.length +
    p.durations.length + p.reveal.length + p.tavern.length + p.setAside.length;
}

// Finds every card. It is a fault if one has appeared or vanished, or is with a player who does not own it.
function takeCensus(g, s) {
  const found = s.supply.slice(0, CARD_COUNT);
  found[PROVINCE] += s.supply[SECOND_PROVINCES];
  for (const card of s.trash) found[card] += 1;
  for (const p of s.players) {
    const held = NOTHING_OWNED.slice(0, CARD_COUNT);
    for (const zone of [p.deck, p.hand, p.play, p.discard, p.durations, p.reveal, p.tavern, p.setAside]) {
      for (const card of zone) held[card] += 1;
    }
    for (const card of range(0, CARD_COUNT)) {
      if (held[card] !== p.owned[card]) countFault(g, s, SEATS[p.seat]);
      found[card] += held[card];
    }
  }
  for (const card of range(0, CARD_COUNT)) {
    if (found[card] !== CENSUS[card]) countFault(g, s, ITEMS[card].name);
  }
}

// ---------------------------------------------------------------- the match

function newPlayer(g, seat) {
  const p = {
    seat,
    playbook: g.cpu[SEATS[seat]] || 0,   // a person's cards are played as Basic would play them
    provincePile: RACE && seat === 1 ? SECOND_PROVINCES : PROVINCE,
    deck: [], hand: [], play: [], discard: [], durations: [], reveal: [], tavern: [], setAside: [],
    owned: NOTHING_OWNED.slice(0, ITEMS.length),
    size: 0, money: 0, points: 0, turns: 0, coffers: 0,
    journeyFaceUp: true, minusCardToken: false, trashingToken: NONE,
  };
  for (const batch of DECKS[seat]) {
    const cards = batch.slice(0, batch.length);
    shuffle(g, cards);
    for (const card of cards) {
      p.deck.push(card);
      account(p, card, 1);
    }
  }
  p.deck.reverse();
  draw(g, p, HAND_SIZE);
  return p;
}

function setup(g) {
  const players = [];
  for (const seat of range(0, PLAYER_COUNT)) players.push(newPlayer(g, seat));
  let first = SOLO ? 0 : FIRST;
  if (first === NONE) first = g.random(2);

  g.state = {
    players, first, current: first, turn: freshTurn(),
    supply: SUPPLY.slice(0, SUPPLY.length), emptyPiles: 0, trash: [],
    turns: 0,          // of whoever moved first
    ending: null,      // "provinces", "piles" or "cap"
    scores: [],
    tieBreak: false,   // whether fewer turns decided the game
    faults: 0,
  };
  beginTurn(g, g.state, players[first]);
}

function tick(g, input) {
  const s = g.state;
  const p = s.players[s.current];
  const pick = input[SEATS[s.current]].pick;
  s.turn.waited += 1;

  if (pick.length === 2 && canBuy(s, p, pick[0], pick[1])) {
    buy(g, s, p, pick[0], pick[1]);
    s.turn.waited = 0;
    if (s.turn.buys > 0) return;
  } else if (pick[0] !== NONE && s.turn.waited < PATIENCE) {
    return;
  }

  endTurn(g, s, p);
  s.ending = endingAfter(s, p);
  if (s.ending === null) beginTurn(g, s, SOLO ? p : rivalOf(s, p));
  else finish(g, s);
}

function hasFinished(s, p) {
  return s.supply[p.provincePile] === 0;
}

function endingAfter(s, p) {
  const roundIsOver = SOLO || p.seat !== s.first;
  // A race is run to the end of the round, so that both have had as many turns.
  if (RACE && (hasFinished(s, p) || hasFinished(s, rivalOf(s, p)))) return roundIsOver ? "provinces" : null;
  if (hasFinished(s, p)) return "provinces";
  if (s.emptyPiles >= 3) return "piles";
  return roundIsOver && p.turns >= LAST_TURN ? "cap" : null;
}

function score(p) {
  return p.points + p.owned[GARDENS] * div(p.size, 10);
}

function finish(g, s) {
  takeCensus(g, s);
  for (const p of s.players) s.scores.push(score(p));

  let lead = 0;
  if (SOLO) {
    lead = s.ending === "cap" ? 0 : 1;
  } else if (hasFinished(s, s.players[0]) !== hasFinished(s, s.players[1])) {
    lead = hasFinished(s, s.players[0]) ? 1 : -1;
  } else if (s.scores[0] !== s.scores[1]) {
    lead = s.scores[0] - s.scores[1];
  } else {
    lead = s.players[1].turns - s.players[0].turns;
    s.tieBreak = lead !== 0;
  }
  if (lead === 0) g.drawMatch();
  else g.winMatch(lead > 0 ? "player1" : "player2");
}

// ---------------------------------------------------------------- choices within a turn, the same for all

function nextToPlay(s, p, type) {
  let best = NONE;
  for (const card of p.hand) {
    if (!is(card, type) || (best !== NONE && ITEMS[card].urgency <= ITEMS[best].urgency)) continue;
    if (isWorthPlaying(s, p, card)) best = card;
  }
  return best;
}

// Only a card that must trash is ever held back.
function isWorthPlaying(s, p, card) {
  if (card === TRADING_POST) return junkInHand(s, p) >= 2;
  if (card !== LOOKOUT) return true;
  // A third of the cards that it might see must be junk.
  const unseen = p.deck.length >= 3 ? p.deck : p.deck.concat(p.discard);
  let junk = 0;
  for (const other of unseen) {
    if (isJunk(s, p, other)) junk += 1;
  }
  return junk > 0 && 3 * junk >= unseen.length;
}

function isJunk(s, p, card) {
  if (card === ESTATE) return s.supply[p.provincePile] > ESTATE_AT;
  return card === CURSE || (card === COPPER && p.money > KEEP_MONEY);
}

// How many cards trashJunk would trash, given the chance.
function junkInHand(s, p) {
  let coppers = 0;
  let others = 0;
  for (const card of p.hand) {
    if (card === COPPER) coppers += 1;
    else if (isJunk(s, p, card)) others += 1;
  }
  return others + min(coppers, max(0, p.money - KEEP_MONEY));
}

const WORST_FIRST = [CURSE, ESTATE, COPPER];

function worstJunk(s, p, zone) {
  for (const card of WORST_FIRST) {
    if (isJunk(s, p, card) && zone.includes(card)) return card;
  }
  return NONE;
}

// What to trash when something must go: junk, or else the cheapest card.
function leastMissed(s, p, zone) {
  let chosen = worstJunk(s, p, zone);
  if (chosen !== NONE) return chosen;
  for (const card of zone) {
    if (chosen === NONE || ITEMS[card].cost < ITEMS[chosen].cost) chosen = card;
  }
  return chosen;
}

function leastUseful(zone) {
  let chosen = zone[0];
  for (const card of zone) {
    if (ITEMS[card].use < ITEMS[chosen].use) chosen = card;
  }
  return chosen;
}

function mostUseful(zone) {
  let chosen = zone[0];
  for (const card of zone) {
    if (ITEMS[card].use > ITEMS[chosen].use) chosen = card;
  }
  return chosen;
}

function coinsInReach(s, p) {
  let coins = s.turn.coins + p.coffers;
  for (const card of p.hand) coins += ITEMS[card].money;
  return coins;
}

// The Action card that would be left in hand when the Actions run out, if any.
function strandedAction(s, p) {
  let actions = s.turn.actions;
  let last = NONE;
  for (const card of p.hand) {
    if (!is(card, ACTION)) continue;
    actions += ITEMS[card].now.actions - 1;
    if (last === NONE || ITEMS[card].urgency < ITEMS[last].urgency) last = card;
  }
  return s.turn.actions === 0 || actions < 0 ? last : NONE;
}

// A card that is of more use next turn: a stranded Action, or the best Treasure without which, and after
// paying the fee, the strategy buys the same.
function spareCard(s, p, fee) {
  let spare = strandedAction(s, p);
  if (spare !== NONE) return spare;
  const coins = coinsInReach(s, p);
  const intended = firstRule(s, p, coins);
  let most = 0;
  for (const card of p.hand) {
    const money = ITEMS[card].money;
    if (money > most && money + fee <= coins && firstRule(s, p, coins - money - fee) === intended) {
      spare = card;
      most = money;
    }
  }
  return spare;
}

// The card to keep in hand for Save, when the Treasures are played.
function treasureToSave(s, p) {
  const rule = PLAYBOOKS[p.playbook].save;
  if (rule === null) return NONE;
  const spare = spareCard(s, p, ITEMS[SAVE].cost);
  return spare !== NONE && applies(s, p, rule, coinsInReach(s, p) - ITEMS[spare].money) ? spare : NONE;
}

// ---------------------------------------------------------------- CPUs

function applies(s, p, rule, coins) {
  return coins >= rule.coinsAtLeast && coins <= rule.coinsAtMost &&
    s.supply[p.provincePile] <= rule.provincesAtMost && p.owned[rule.buy] < rule.copies &&
    p.turns >= rule.fromTurn && p.turns <= rule.untilTurn &&
    (rule.after === NONE || p.owned[rule.after] > 0) && isOnOffer(s, p, rule.buy);
}

function isWorthBuying(s, p, rule) {
  if (rule.buy < CARD_COUNT) return !(AVOID_LOSING && losesTheGame(s, p, rule.buy));
  if (rule.buy === BANQUET) return s.supply[rule.card] > 0;
  if (rule.buy === PLAN) return p.trashingToken !== rule.card;
  return rule.buy !== TRADE || junkInHand(s, p) > 0;
}

function losesTheGame(s, p, card) {
  if (SOLO || RACE || s.supply[card] > 1 || (card !== PROVINCE && s.emptyPiles < 2)) return false;
  const rival = rivalOf(s, p);
  const gardens = p.owned[GARDENS] + (card === GARDENS ? 1 : 0);
  const lead = p.points + ITEMS[card].points + gardens * div(p.size + 1, 10) - score(rival);
  return lead < 0 || (lead === 0 && p.turns > rival.turns);
}

function firstRule(s, p, coins) {
  for (const rule of PLAYBOOKS[p.playbook].rules) {
    if (applies(s, p, rule, coins) && isWorthBuying(s, p, rule)) return rule;
  }
  return null;
}

function bot(g, owner) {
  const s = g.state;
  if (SEATS[s.current] !== owner) return WAIT;
  const p = s.players[s.current];
  const coins = s.turn.coins + p.coffers;
  const rule = firstRule(s, p, coins);

  // Borrow when one more coin buys something else; Save when one fewer does not.
  const borrow = PLAYBOOKS[p.playbook].borrow;
  if (borrow !== null && applies(s, p, borrow, coins) && !p.minusCardToken) {
    const richer = firstRule(s, p, coins + 1);
    if (richer !== null && richer !== rule) return borrow.input;
  }
  const save = PLAYBOOKS[p.playbook].save;
  if (save !== null && applies(s, p, save, coins) && p.hand.length > 0) {
    if (ITEMS[mostUseful(p.hand)].use > 0 && firstRule(s, p, coins - 1) === rule) return save.input;
  }
  return rule === null ? PASS : rule.input;
}

// ---------------------------------------------------------------- people

const COLUMNS = 4;
const ROWS = div(ITEMS.length + COLUMNS - 1, COLUMNS);
const BAR_HEIGHT = 240;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -COLUMNS, ArrowDown: COLUMNS };

// The items fill a grid above a bar that ends the turn. Plan and Banquet take the card last chosen.
// The arrows cross other cards on the way there, so once C has kept a card, only C or a touch replaces it.
function controls(m, input) {
  const memo = m.memo;
  if (!has(memo, "cursor")) point(memo, SILVER);
  for (const touch of input.touches) {
    if (!touch.pressed) continue;
    if (touch.y >= input.h - BAR_HEIGHT) return [NONE, NONE];
    const item = div(touch.y * ROWS, input.h - BAR_HEIGHT) * COLUMNS + div(touch.x * COLUMNS, input.w);
    if (item === memo.cursor) return [item, memo.card];
    if (item >= 0 && item < ITEMS.length) point(memo, item);
  }
  for (const key of input.keys) {
    if (!key.pressed) continue;
    if (has(ARROWS, key.code)) {
      memo.cursor = (memo.cursor + ITEMS.length + ARROWS[key.code]) % ITEMS.length;
      if (!memo.keeps) point(memo, memo.cursor);
    }
    if (key.code === "KeyC" && memo.cursor < CARD_COUNT) {
      memo.card = memo.cursor;
      memo.keeps = true;
    }
    if (key.code === "Enter") return [memo.cursor, memo.card];
    if (key.code === "Space") return [NONE, NONE];
  }
  return [];
}

function point(memo, item) {
  memo.cursor = item;
  if (item < CARD_COUNT) memo.card = item;
}

function namesOf(cards) {
  const names = [];
  for (const card of cards) names.push(ITEMS[card].name);
  return names;
}

// What lies face up. Hands and decks are only counted.
function visualState(g) {
  const s = g.state;
  const players = [];
  for (const p of s.players) {
    const projects = [];
    for (let item = CARD_COUNT; item < ITEMS.length; item++) {
      if (p.owned[item] > 0 && is(item, PROJECT)) projects.push(ITEMS[item].name);
    }
    players.push({
      deck: p.deck.length, hand: p.hand.length, discard: p.discard.length, coffers: p.coffers, points: score(p),
      play: namesOf(p.play), durations: namesOf(p.durations), tavern: namesOf(p.tavern), projects,
      provincePile: p.provincePile,
    });
  }
  return {
    current: SEATS[s.current], coins: s.turn.coins, buys: s.turn.buys, supply: s.supply, players,
    framesLeft: PATIENCE - s.turn.waited, borrowed: s.turn.borrowed, saved: s.turn.saved,
  };
}
