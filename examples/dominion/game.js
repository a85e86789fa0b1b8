// Dominion for one or two players, as a simulator: the rules, and strategies as data. See docs/dominion.md.
// Dominion is Donald X. Vaccarino's game, published by Rio Grande Games. This file is not theirs.
//
// A frame is one purchase. A seat chooses what to buy; the rest of its turn is played for it.
// Touch:    tap an item twice to buy it, or the bottom of the screen to end the turn.
// Keyboard: the arrows choose an item, Enter buys it, Space ends the turn. C keeps a card for Plan or Banquet.

// ---------------------------------------------------------------- options, for --set and --sweep

const MODE = "shared";          // "shared" Provinces, a "race" on a pile each, or player1 "solo"
const PROVINCES = 0;            // in a pile; 0 is the usual number: 8 if shared, otherwise 4
const TARGET_POINTS = 0;        // a solo game ends at this score, and its usual pile is 8; 0 is no target
const TURN_CAP = 100;           // the most turns that a player takes
const FIRST_PLAYER = "player1"; // "player1", "player2" or "random"
const OPENING_1 = "random";     // player1's starting deck, from OPENINGS
const OPENING_2 = "random";
const DECK_1 = "";              // or its cards, such as "7 Copper, 3 Estate"; those before a "/" lie on top
const DECK_2 = "";
const KINGDOM = "all";          // the kingdom piles, events and projects: "all", "none" or a list of them

const LOG = false;              // whether to tell the game in "log" effects, which `run --events log` shows
const NAMES = "english";        // the log's names for cards: "english", "japanese" or "short"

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
const LEAD = 0;                 // the lead that the strategy Penultimate needs to buy the last Province but one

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
const ITEM_NAMED = {};   // by each of its three names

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
// The short name is one character. 銅 and ギ follow a Japanese simulator; the rest are our own choice.
function define(name, japanese, short, cost, types, traits) {
  const now = bonusOf(traits);
  let use = 0;
  if (types & (ACTION | NIGHT | DURATION)) use = cost;
  else if (types & TREASURE) use = 2 * now.coins;

  for (const alias of [name, japanese, short]) {
    if (valueOr(ITEM_NAMED, alias, ITEMS.length) !== ITEMS.length) refuse(`Two items are named ${alias}`);
    ITEM_NAMED[alias] = ITEMS.length;
  }
  ITEMS.push({
    name, japanese, short, cost, types, now,
    next: bonusOf(traits.next || {}),
    points: traits.points || 0,
    money: types & TREASURE ? now.coins : 0,
    pile: types & (EVENT | PROJECT) ? 0 : traits.pile || (types & VICTORY ? 8 : 10),
    use,                                // how welcome it is in a hand
    urgency: 10 * now.actions + cost,   // the highest is played first, unless a strategy has its own order
  });
  return ITEMS.length - 1;
}

const COPPER = define("Copper", "銅貨", "銅", 0, TREASURE, { coins: 1, pile: 46 });
const SILVER = define("Silver", "銀貨", "銀", 3, TREASURE, { coins: 2, pile: 40 });
const GOLD = define("Gold", "金貨", "金", 6, TREASURE, { coins: 3, pile: 30 });
const ESTATE = define("Estate", "屋敷", "屋", 2, VICTORY, { points: 1 });
const DUCHY = define("Duchy", "公領", "公", 5, VICTORY, { points: 3 });
const PROVINCE = define("Province", "属州", "属", 8, VICTORY, { points: 6 });
const CURSE = define("Curse", "呪い", "呪", 0, 0, { points: -1 });

const CANDLESTICK_MAKER = define("Candlestick Maker", "蝋燭職人", "蝋", 2, ACTION, { actions: 1, buys: 1, coffers: 1 });
const CHAPEL = define("Chapel", "礼拝堂", "礼", 2, ACTION, {});
const COURTYARD = define("Courtyard", "中庭", "中", 2, ACTION, { cards: 3 });
const MOAT = define("Moat", "堀", "堀", 2, ACTION | REACTION, { cards: 2 });
const MONASTERY = define("Monastery", "修道院", "修", 2, NIGHT, {});
const RATCATCHER = define("Ratcatcher", "鼠取り", "鼠", 2, ACTION | RESERVE, { cards: 1, actions: 1 });
const FISHING_VILLAGE = define("Fishing Village", "漁村", "漁", 3, ACTION | DURATION, {
  actions: 2, coins: 1, next: { actions: 1, coins: 1 },
});
const GEAR = define("Gear", "道具", "具", 3, ACTION | DURATION, { cards: 2 });
const GHOST_TOWN = define("Ghost Town", "ゴーストタウン", "ゴ", 3, NIGHT | DURATION, { next: { cards: 1, actions: 1 } });
const LOOKOUT = define("Lookout", "見張り", "見", 3, ACTION, { actions: 1 });
const STEWARD = define("Steward", "執事", "執", 3, ACTION, {});
const VILLAGE = define("Village", "村", "村", 3, ACTION, { cards: 1, actions: 2 });
const CARAVAN = define("Caravan", "隊商", "隊", 4, ACTION | DURATION, { cards: 1, actions: 1, next: { cards: 1 } });
const GARDENS = define("Gardens", "庭園", "園", 4, VICTORY, {});
const MILITIA = define("Militia", "民兵", "民", 4, ACTION | ATTACK, { coins: 2 });
const MONEYLENDER = define("Moneylender", "金貸し", "貸", 4, ACTION, {});
const RANGER = define("Ranger", "山守", "山", 4, ACTION, { buys: 1 });
const SMITHY = define("Smithy", "鍛冶屋", "鍛", 4, ACTION, { cards: 3 });
const SPICE_MERCHANT = define("Spice Merchant", "香辛料商人", "辛", 4, ACTION, {});
const BURIED_TREASURE = define("Buried Treasure", "埋められた財宝", "埋", 5, TREASURE | DURATION, { next: { buys: 1, coins: 3 } });
const COUNCIL_ROOM = define("Council Room", "議事堂", "議", 5, ACTION, { cards: 4, buys: 1 });
const DEN_OF_SIN = define("Den of Sin", "悪人のアジト", "悪", 5, NIGHT | DURATION, { next: { cards: 2 } });
const DISTANT_LANDS = define("Distant Lands", "遠隔地", "遠", 5, ACTION | RESERVE | VICTORY, {});
const FESTIVAL = define("Festival", "祝祭", "祝", 5, ACTION, { actions: 2, buys: 1, coins: 2 });
const LABORATORY = define("Laboratory", "研究所", "研", 5, ACTION, { cards: 2, actions: 1 });
const MARKET = define("Market", "市場", "市", 5, ACTION, { cards: 1, actions: 1, buys: 1, coins: 1 });
const MERCHANT_GUILD = define("Merchant Guild", "商人ギルド", "ギ", 5, ACTION, { buys: 1, coins: 1 });
const MERCHANT_SHIP = define("Merchant Ship", "商船", "商", 5, ACTION | DURATION, { coins: 2, next: { coins: 2 } });
const SPICES = define("Spices", "香辛料", "香", 5, TREASURE, { buys: 1, coins: 2 });
const TRADING_POST = define("Trading Post", "交易所", "所", 5, ACTION, {});
const WHARF = define("Wharf", "船着場", "着", 5, ACTION | DURATION, { cards: 2, buys: 1, next: { cards: 2, buys: 1 } });
const WITCH = define("Witch", "魔女", "魔", 5, ACTION | ATTACK, { cards: 2 });
const HAREM = define("Harem", "ハーレム", "ハ", 6, TREASURE | VICTORY, { coins: 2, points: 2 });
const TRADE_ROUTE = define("Trade Route", "交易路", "路", 3, ACTION, { buys: 1 });
const TRADER = define("Trader", "交易人", "人", 4, ACTION | REACTION, {});
const CARD_COUNT = ITEMS.length;

const BORROW = define("Borrow", "借入", "借", 0, EVENT, {});
const SAVE = define("Save", "保存", "保", 1, EVENT, {});
const BANQUET = define("Banquet", "宴会", "宴", 3, EVENT, {});
const EXPEDITION = define("Expedition", "探検", "探", 3, EVENT, {});
const PLAN = define("Plan", "立案", "立", 3, EVENT, {});
const TRADE = define("Trade", "交易", "交", 5, EVENT, {});

const CITY_GATE = define("City Gate", "城門", "門", 3, PROJECT, {});
const PAGEANT = define("Pageant", "野外劇", "劇", 3, PROJECT, {});
const STAR_CHART = define("Star Chart", "星図", "星", 3, PROJECT, {});
const SILOS = define("Silos", "サイロ", "サ", 4, PROJECT, {});
const GUILDHALL = define("Guildhall", "ギルド集会所", "集", 5, PROJECT, {});
const CROP_ROTATION = define("Crop Rotation", "輪作", "輪", 6, PROJECT, {});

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
//   copies                              it has fewer than this many (of an event: has bought fewer)
//   provincesAtLeast, provincesAtMost   how many Provinces remain
//   coinsAtLeast, coinsAtMost           what it has to spend, with Coffers and the Treasures in its hand
//   leadAtLeast, leadAtMost             its points less the rival's, which is negative when it is behind
//   rivalAtLeast, rivalAtMost           the rival's points, which are 0 in a solo game
//   deckAtLeast, deckAtMost             how many cards it can draw without a shuffle
//   fromTurn, untilTurn                 the number of its turn
//   after                               it owns this item
// A rule's "card" is what Plan marks or Banquet gains.
//
// Beside its rules, a strategy may say how it plays its cards:
//   order       the cards that it plays before any other, first to last
//   holds       rules such as { hold: SMITHY, deckAtMost: 2 }: the card is not played while the conditions hold
//   keepMoney   its own KEEP_MONEY
//   steward     its own STEWARD_CHOICE
//   favourite   what Star Chart puts on top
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
  "Basic+X": { rules: [{ buy: PROVINCE }].concat(treasuresWith(itemNamed("X", X), X_COPIES)) },
  "Money+X": { rules: GREEN.concat(treasuresWith(itemNamed("X", X), X_COPIES)) },
  "Money+Y": { rules: GREEN.concat(treasuresWith(itemNamed("Y", Y), Y_COPIES)) },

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
  // It does not play a Smithy when its hand pays for a Province already.
  "Patient Smithy": {
    rules: GREEN.concat(treasuresWith(SMITHY, SMITHIES)),
    holds: [{ hold: SMITHY, coinsAtLeast: 8 }],
  },
  // It attacks before it draws, and its Steward always gives coins.
  "Militia first": {
    rules: GREEN.concat([{ buy: MILITIA, copies: 1, coinsAtMost: 4 }, { buy: STEWARD, copies: 1, coinsAtMost: 3 }],
      treasuresWith(COUNCIL_ROOM, COUNCIL_ROOMS)),
    order: [MILITIA],
    steward: "coins",
  },
  // It plays as Smithy does, but leaves the last Province but one unless it leads by LEAD.
  "Penultimate": { rules: [
    { buy: PROVINCE, provincesAtLeast: 3 },
    { buy: PROVINCE, provincesAtMost: 1 },
    { buy: PROVINCE, leadAtLeast: LEAD },
    { buy: DUCHY, provincesAtMost: DUCHY_AT },
    { buy: ESTATE, provincesAtMost: ESTATE_AT },
  ].concat(treasuresWith(SMITHY, SMITHIES)) },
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
const SEPARATORS = [" ", ",", "+", "、", "　"];
const STEWARD_CHOICES = { auto: "auto", cards: "cards", coins: "coins" };
const STRATEGY_KEYS = ["rules", "order", "holds", "keepMoney", "steward", "favourite"];
const COMMON_CONDITIONS = ["provincesAtMost", "coinsAtLeast", "coinsAtMost", "fromTurn", "untilTurn", "after"];
// Few rules have these, so the others skip them all at once.
const RARE_CONDITIONS = [
  "provincesAtLeast", "leadAtLeast", "leadAtMost", "rivalAtLeast", "rivalAtMost", "deckAtLeast", "deckAtMost",
];

const PLAYER_COUNT = named({ shared: 2, race: 2, solo: 1 }, "MODE", MODE);
const SOLO = MODE === "solo";
const RACE = MODE === "race";
const FIRST = named({ player1: 0, player2: 1, random: NONE }, "FIRST_PLAYER", FIRST_PLAYER);
const USUAL_STEWARD = named(STEWARD_CHOICES, "STEWARD_CHOICE", STEWARD_CHOICE);
const LABEL = named({ english: "name", japanese: "japanese", short: "short" }, "NAMES", NAMES);
const LAST_TURN = atLeast(1, "TURN_CAP", TURN_CAP);
const TARGET = pointsTarget();
const DECKS = [startingDeck(1, OPENING_1, DECK_1), startingDeck(2, OPENING_2, DECK_2)];
const ABSENT = absentItems();
const SECOND_PROVINCES = CARD_COUNT;   // where the supply keeps player2's pile in a race
const SUPPLY = startingSupply();
const CENSUS = startingCensus();
const NOTHING_OWNED = repeated(0, ITEMS.length);
const PLAYBOOKS = opponentsPlaybooks();

// The language has no throw. This fails, and rulec shows the message.
function refuse(message) {
  return null[message];
}

function named(table, option, name) {
  if (has(table, name)) return table[name];
  return refuse(`${option} cannot be "${name}"; it is one of ${joined(keys(table), ", ")}`);
}

function itemNamed(option, name) {
  if (has(ITEM_NAMED, name)) return ITEM_NAMED[name];
  return refuse(`${option} cannot be "${name}"; it is one of ${everyName(ITEMS.length)}`);
}

// The three names of each item before this index.
function everyName(end) {
  const entries = [];
  for (const item of ITEMS.slice(0, end)) entries.push(`${item.name} (${item.japanese}, ${item.short})`);
  return joined(entries, ", ");
}

function atLeast(least, option, value) {
  return value >= least ? value : refuse(`${option} cannot be ${value}; it must be at least ${least}`);
}

function allowKeys(written, what, allowed) {
  for (const key of keys(written)) {
    if (!allowed.includes(key)) refuse(`${what} cannot have "${key}"; it may have ${joined(allowed, ", ")}`);
  }
}

function joined(words, separator) {
  let text = "";
  for (const word of words) text += text === "" ? word : separator + word;
  return text;
}

function repeated(value, count) {
  const values = [];
  for (let i = 0; i < count; i++) values.push(value);
  return values;
}

// A string cannot be indexed or cut, but those that begin alike are neighbours in the order of strings.
function startsWith(text, start) {
  return text >= start && text < start + "\uffff";
}

// The longest of the words that comes next in the text, after the part that has been read, or "".
function nextWord(text, read, words) {
  let longest = "";
  for (const word of words) {
    if (word.length > longest.length && startsWith(text, read + word)) longest = word;
  }
  return longest;
}

// Reads a list such as "Smithy, 2 Copper / 屋屋" as batches of items, each of which must be before the index "end".
function readBatches(option, text, end) {
  const digits = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
  const words = keys(ITEM_NAMED).concat(SEPARATORS, digits, ["/"]);
  const fault = `${option} cannot be "${text}"`;
  const batches = [[]];
  let read = "";
  let count = "";
  while (read !== text) {
    const word = nextWord(text, read, words);
    if (word === "" || valueOr(ITEM_NAMED, word, NONE) >= end) {
      const place = read === "" ? "at its start" : `after "${read}"`;
      refuse(`${fault}; ${place} there must be one of ${everyName(end)}`);
    }
    if (digits.includes(word)) {
      count += word;
      if (count.length > 2) refuse(`${fault}; a number of copies is at most 99`);
    } else if (has(ITEM_NAMED, word)) {
      for (const item of repeated(ITEM_NAMED[word], count === "" ? 1 : count * 1)) batches[batches.length - 1].push(item);
      count = "";
    } else if (word === "/") {
      if (count !== "") break;
      batches.push([]);
    }
    read += word;
  }
  if (count !== "") refuse(`${fault}; a number goes before a name, as in "7 Copper"`);
  return batches;
}

function pointsTarget() {
  if (TARGET_POINTS !== 0 && !SOLO) refuse("TARGET_POINTS is for solo games; set MODE=solo as well");
  return atLeast(0, "TARGET_POINTS", TARGET_POINTS);
}

function startingDeck(number, opening, cards) {
  if (cards === "") return named(OPENINGS, `OPENING_${number}`, opening);
  if (opening !== "random") refuse(`OPENING_${number} and DECK_${number} both give a starting deck; set only one`);
  return readBatches(`DECK_${number}`, cards, CARD_COUNT);
}

// For each item, whether KINGDOM leaves it out. The seven basic piles are in every game.
function absentItems() {
  const absent = [];
  for (const item of range(0, ITEMS.length)) absent.push(KINGDOM !== "all" && item > CURSE);
  if (KINGDOM === "all" || KINGDOM === "none") return absent;
  for (const batch of readBatches("KINGDOM", KINGDOM, ITEMS.length)) {
    for (const item of batch) absent[item] = false;
  }
  return absent;
}

function startingCards() {
  let cards = [];
  for (const deck of DECKS.slice(0, PLAYER_COUNT)) {
    for (const batch of deck) cards = cards.concat(batch);
  }
  return cards;
}

// The decks take their cards from the piles, except for Coppers, Estates and cards that have no pile.
function startingSupply() {
  const supply = [];
  for (const card of range(0, CARD_COUNT)) supply.push(ABSENT[card] ? 0 : ITEMS[card].pile);
  supply[PROVINCE] = atLeast(0, "PROVINCES", PROVINCES) || (MODE === "shared" || TARGET > 0 ? 8 : 4);
  supply[SECOND_PROVINCES] = RACE ? supply[PROVINCE] : 0;
  for (const seat of range(0, PLAYER_COUNT)) {
    for (const batch of DECKS[seat]) {
      for (const card of batch) {
        if (card === COPPER || card === ESTATE || ABSENT[card]) continue;
        const pile = card === PROVINCE && RACE && seat === 1 ? SECOND_PROVINCES : card;
        supply[pile] -= 1;
        if (supply[pile] < 1) refuse(`The starting decks empty the ${ITEMS[card].name} pile; leave at least one card in it`);
      }
    }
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

// A rule with every condition filled in. The item is what it buys or holds, and "least" is the fewest coins it needs.
function completeRule(written, item, least) {
  const card = valueOr(written, "card", NONE);
  let rare = null;
  for (const key of RARE_CONDITIONS) {
    if (has(written, key)) rare = rareConditions(written);
  }
  return {
    item, card, rare,
    after: valueOr(written, "after", NONE),
    copies: valueOr(written, "copies", UNLIMITED),
    provincesAtMost: valueOr(written, "provincesAtMost", UNLIMITED),
    coinsAtLeast: max(least, valueOr(written, "coinsAtLeast", 0)),
    coinsAtMost: valueOr(written, "coinsAtMost", UNLIMITED),
    fromTurn: valueOr(written, "fromTurn", 1),
    untilTurn: valueOr(written, "untilTurn", UNLIMITED),
    input: { pick: [item, card] },   // what carries out a purchase
  };
}

function rareConditions(written) {
  return {
    provincesAtLeast: valueOr(written, "provincesAtLeast", 0),
    leadAtLeast: valueOr(written, "leadAtLeast", -UNLIMITED),
    leadAtMost: valueOr(written, "leadAtMost", UNLIMITED),
    rivalAtLeast: valueOr(written, "rivalAtLeast", -UNLIMITED),
    rivalAtMost: valueOr(written, "rivalAtMost", UNLIMITED),
    deckAtLeast: valueOr(written, "deckAtLeast", 0),
    deckAtMost: valueOr(written, "deckAtMost", UNLIMITED),
  };
}

function buyingRule(written) {
  allowKeys(written, "A rule", ["buy", "card", "copies"].concat(COMMON_CONDITIONS, RARE_CONDITIONS));
  if (!has(written, "buy")) refuse("A rule must say what to buy, as in { buy: GOLD }");
  if (!suits(written.buy, valueOr(written, "card", NONE))) {
    const needed = written.buy === PLAN ? "an Action to mark" : "a card to gain that costs at most 5 and is no Victory card";
    refuse(`A rule for ${ITEMS[written.buy].name} needs ${needed}; write it in STRATEGIES, with "card"`);
  }
  return completeRule(written, written.buy, ITEMS[written.buy].cost);
}

function holdingRule(written) {
  allowKeys(written, "An entry of holds", ["hold"].concat(COMMON_CONDITIONS, RARE_CONDITIONS));
  if (!has(written, "hold") || !is(written.hold, ACTION | NIGHT)) {
    refuse("An entry of holds must name an Action or a Night card, as in { hold: SMITHY }");
  }
  return completeRule(written, written.hold, 0);
}

function valueOr(object, key, otherwise) {
  return has(object, key) ? object[key] : otherwise;
}

// Borrow and Save give their Buy back, so they are weighed before the other rules and not against them.
function playbookOf(strategy) {
  allowKeys(strategy, "A strategy", STRATEGY_KEYS);
  const playbook = {
    rules: [], borrow: null, save: null, holds: [], urgency: [],
    keepMoney: valueOr(strategy, "keepMoney", KEEP_MONEY),
    steward: named(STEWARD_CHOICES, "A strategy's steward", valueOr(strategy, "steward", USUAL_STEWARD)),
    favourite: valueOr(strategy, "favourite", NONE),
  };
  const order = valueOr(strategy, "order", []);
  for (const card of range(0, CARD_COUNT)) {
    playbook.urgency.push(order.includes(card) ? UNLIMITED - order.indexOf(card) : ITEMS[card].urgency);
  }
  for (const written of valueOr(strategy, "holds", [])) playbook.holds.push(holdingRule(written));
  for (const written of strategy.rules) {
    const rule = buyingRule(written);
    if (rule.item === BORROW) playbook.borrow = rule;
    else if (rule.item === SAVE) playbook.save = rule;
    else playbook.rules.push(rule);
  }
  return playbook;
}

function opponentsPlaybooks() {
  const playbooks = [];
  for (const opponent of meta.opponents) {
    if (opponent.name === "Custom") playbooks.push(playbookOf(named(STRATEGIES, "CUSTOM", CUSTOM)));
    else playbooks.push(playbookOf(named(STRATEGIES, "An opponent", opponent.name)));
  }
  return playbooks;
}

// ---------------------------------------------------------------- the log

// Every call into this part stands behind `if (LOG)`, so that no text is made for a game that nobody reads.
// A turn's lines wait in s.log, and are reported when it ends.

function labelOf(item) {
  return ITEMS[item][LABEL];
}

function logLine(s, words) {
  s.log.push({ words, cards: [] });
}

// A step that the player takes, such as playing or buying a card.
function logStep(s, verb, cards) {
  s.log.push({ words: `  ${verb} ${listed(cards)}`, cards: [] });
}

// Something that follows from a step. Several of one kind share a line.
function logDetail(s, p, verb, cards) {
  const words = p.seat === s.current ? `    ${verb} ` : `    ${SEATS[p.seat]} ${verb} `;
  if (cards.length === 0) return;
  if (s.log.length === 0 || s.log[s.log.length - 1].words !== words) logLine(s, words);
  for (const card of cards) s.log[s.log.length - 1].cards.push(card);
}

function reportLog(g, s) {
  for (const line of s.log) g.effect("log", line.cards.length > 0 ? line.words + listed(line.cards) : line.words);
  s.log = [];
}

// Gives "Smithy, 3 Copper", or "鍛銅銅銅" in short names. Kingdom cards come first.
function listed(cards) {
  const entries = [];
  for (const item of range(CURSE + 1, ITEMS.length).concat([GOLD, SILVER, COPPER, PROVINCE, DUCHY, ESTATE, CURSE])) {
    let count = 0;
    for (const card of cards) {
      if (card === item) count += 1;
    }
    const label = labelOf(item);
    if (count === 0) continue;
    if (NAMES === "short") entries.push(joined(repeated(label, count), ""));
    else entries.push(count > 1 ? `${count} ${label}` : label);
  }
  return joined(entries, NAMES === "short" ? "" : ", ") || "nothing";
}

function counted(count, noun) {
  return count === 1 ? `1 ${noun}` : `${count} ${noun}s`;
}

function playerName(g, p) {
  const seat = SEATS[p.seat];
  if (g.cpu[seat] !== p.playbook) return seat;
  const name = meta.opponents[p.playbook].name;
  return `${seat} (${name === "Custom" ? CUSTOM : name})`;
}

// The Treasures are those that have left the hand.
function logTreasures(s, p, handBefore) {
  for (const card of p.hand) take(handBefore, card);
  if (handBefore.length > 0) logStep(s, "plays", handBefore);
  const coffers = p.coffers > 0 ? `, ${p.coffers} in Coffers` : "";
  logLine(s, `  has ${counted(s.turn.coins, "coin")}${coffers} and ${counted(s.turn.buys, "Buy")}`);
}

function logUnplayed(s, p) {
  const actions = [];
  for (const card of p.hand) {
    if (is(card, ACTION)) actions.push(card);
  }
  if (actions.length > 0) logStep(s, s.turn.actions > 0 ? "holds back" : "has no Action left for", actions);
}

function logResult(g, s, lead) {
  const reasons = {
    provinces: "the Provinces are gone", piles: "three piles are empty",
    cap: "the last turn has been played", points: "the target is reached",
  };
  logLine(s, `The game is over: ${reasons[s.ending]}`);
  for (const p of s.players) {
    let cards = [];
    for (const card of range(0, CARD_COUNT)) cards = cards.concat(repeated(card, p.owned[card]));
    logLine(s, `  ${playerName(g, p)} has ${counted(score(p), "point")} after ${counted(p.turns, "turn")}`);
    logLine(s, `    ${listed(cards)}`);
  }
  if (lead === 0) logLine(s, "It is a draw");
  else logLine(s, `${playerName(g, s.players[lead > 0 ? 0 : 1])} wins${s.tieBreak ? " by having had fewer turns" : ""}`);
  reportLog(g, s);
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
  if (LOG) logLine(g.state, p.seat === g.state.current ? "    shuffles" : `    ${SEATS[p.seat]} shuffles`);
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
  const before = p.hand.length;
  drawUnlogged(g, p, count);
  if (LOG) logDetail(g.state, p, "draws", p.hand.slice(before, p.hand.length));
}

// The log shows a new hand when its turn begins, and not when it is drawn.
function drawUnlogged(g, p, count) {
  if (count > 0 && p.minusCardToken) {
    p.minusCardToken = false;
    count -= 1;
  }
  for (let i = 0; i < count && readyDeck(g, p); i++) p.hand.push(p.deck.pop());
}

function discard(s, p, zone, card) {
  if (LOG) logDetail(s, p, "discards", [card]);
  p.discard.push(take(zone, card));
}

function setAside(s, p, card) {
  if (LOG) logDetail(s, p, "sets aside", [card]);
  p.setAside.push(take(p.hand, card));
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
  if (LOG && s.supply[pileOf(p, card)] > 0) logDetail(s, p, "gains", [card]);
  gainUnlogged(s, p, card, zone);
}

// The log has a line for a purchase already.
function gainUnlogged(s, p, card, zone) {
  const pile = pileOf(p, card);
  if (s.supply[pile] === 0) return;
  s.supply[pile] -= 1;
  if (s.supply[pile] === 0) s.emptyPiles += 1;
  account(p, card, 1);
  if (p.seat === s.current) s.turn.gains += 1;

  if (card === BURIED_TREASURE) p.durations.push(card);   // played at once, which gives nothing until next turn
  else if (card === GHOST_TOWN || card === DEN_OF_SIN) p.hand.push(card);
  else zone.push(card);

  if (is(card, VICTORY) && !s.tradeRoute.includes(card)) s.tradeRoute.push(card);
  if ((card === CURSE || card === COPPER) && p.hand.includes(TRADER)) exchangeForSilver(s, p, zone, card);
  if (card === SPICES) p.coffers += 2;
  if (p.owned[GUILDHALL] > 0 && is(card, TREASURE)) p.coffers += 1;
  if (card === p.trashingToken) trashJunk(s, p, 1);
}

// Trader's reaction. The card has been gained and goes back to its pile. The Silver does not count as gained.
function exchangeForSilver(s, p, zone, card) {
  if (s.supply[SILVER] === 0) return;
  if (LOG) logDetail(s, p, `reveals ${labelOf(TRADER)} and takes ${labelOf(SILVER)} in place of`, [card]);
  take(zone, card);
  account(p, card, -1);
  if (s.supply[card] === 0) s.emptyPiles -= 1;
  s.supply[card] += 1;

  s.supply[SILVER] -= 1;
  if (s.supply[SILVER] === 0) s.emptyPiles += 1;
  account(p, SILVER, 1);
  p.discard.push(SILVER);
}

function trash(s, p, zone, card) {
  if (LOG) logDetail(s, p, "trashes", [card]);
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
  if (LOG) logStep(s, "plays", [card]);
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
  else if (card === TRADE_ROUTE) playTradeRoute(s, p);
  else if (card === TRADER) playTrader(s, p);
  else if (card === TRADING_POST) playTradingPost(s, p);
}

function rivalOf(s, p) {
  return s.players[1 - p.seat];
}

function attack(s, p, card) {
  if (SOLO) return;
  const rival = rivalOf(s, p);
  if (rival.hand.includes(MOAT)) {
    if (LOG) logDetail(s, rival, "reveals", [MOAT]);
    return;
  }
  if (card === WITCH) gain(s, rival, CURSE, rival.discard);
  if (card === MILITIA) {
    while (rival.hand.length > 3) discard(s, rival, rival.hand, leastUseful(rival.hand));
  }
}

function putBack(s, p) {
  if (p.hand.length === 0) return;
  const spare = spareCard(s, p, 0);
  p.deck.push(take(p.hand, spare !== NONE ? spare : leastUseful(p.hand)));
  if (LOG) logDetail(s, p, "puts back", [p.deck[p.deck.length - 1]]);
}

function playGear(s, p) {
  let count = 0;
  for (; count < 2; count++) {
    const spare = spareCard(s, p, 0);
    if (spare === NONE) break;
    setAside(s, p, spare);
  }
  // With nothing to do next turn, it is cleaned up in this one.
  if (count === 0) p.play.push(p.durations.pop());
}

function playLookout(g, s, p) {
  while (p.reveal.length < 3 && readyDeck(g, p)) p.reveal.push(p.deck.pop());
  if (p.reveal.length > 0) trash(s, p, p.reveal, leastMissed(s, p, p.reveal));
  if (p.reveal.length > 0) discard(s, p, p.reveal, leastUseful(p.reveal));
  if (LOG) logDetail(s, p, "puts back", p.reveal);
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
  const choice = PLAYBOOKS[p.playbook].steward;
  if (choice === "auto" && junkInHand(s, p) >= 2) trashJunk(s, p, 2);
  else if (choice === "coins") s.turn.coins += 2;
  else draw(g, p, 2);
}

// It is played only with junk in hand.
function playTradeRoute(s, p) {
  trashJunk(s, p, 1);
  s.turn.coins += s.tradeRoute.length;
}

// It is played only with junk in hand. An Estate goes first, since no other junk brings Silver.
function playTrader(s, p) {
  const card = isJunk(s, p, ESTATE) && p.hand.includes(ESTATE) ? ESTATE : worstJunk(s, p, p.hand);
  trash(s, p, p.hand, card);
  for (let i = 0; i < ITEMS[card].cost; i++) gain(s, p, SILVER, p.discard);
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
  if (ABSENT[item]) return false;
  if (item === BORROW) return !s.turn.borrowed;
  if (item === SAVE) return !s.turn.saved;
  return is(item, EVENT) || p.owned[item] === 0;
}

function canBuy(s, p, item, card) {
  if (item < 0 || item >= ITEMS.length) return false;
  if ((item === PLAN || item === BANQUET) && (!suits(item, card) || ABSENT[card])) return false;
  return ITEMS[item].cost <= s.turn.coins + p.coffers && isOnOffer(s, p, item);
}

function buy(g, s, p, item, card) {
  const fromCoffers = max(0, ITEMS[item].cost - s.turn.coins);
  p.coffers -= fromCoffers;
  s.turn.coins += fromCoffers - ITEMS[item].cost;
  s.turn.buys -= 1;
  g.effect("buy", { owner: SEATS[p.seat], turn: p.turns, item: ITEMS[item].name });
  if (LOG) logStep(s, "buys", [item]);

  if (item < CARD_COUNT) {
    gainUnlogged(s, p, item, p.discard);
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
    if (p.hand.length > 0) s.turn.savedCard = mostUseful(p.hand);
    if (s.turn.savedCard !== NONE) setAside(s, p, s.turn.savedCard);
  } else if (event === BANQUET) {
    for (const gained of [COPPER, COPPER, card]) gain(s, p, gained, p.discard);
  } else if (event === EXPEDITION) {
    s.turn.nextHand += 2;
  } else if (event === PLAN) {
    p.trashingToken = card;
    if (LOG) logDetail(s, p, "marks", [card]);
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
  if (LOG) logLine(s, `Turn ${p.turns}, ${playerName(g, p)}`);
  if (LOG) logStep(s, "hand:", p.hand);
  resolveStartOfTurn(g, s, p);

  while (s.turn.actions > 0) {
    const card = nextToPlay(s, p, ACTION);
    if (card === NONE) break;
    s.turn.actions -= 1;
    s.turn.played += 1;
    play(g, s, p, card);
  }
  if (LOG) logUnplayed(s, p);
  const hand = LOG ? p.hand.slice(0, p.hand.length) : null;
  playTreasures(s, p);
  if (LOG) logTreasures(s, p, hand);
  s.turn.produced = s.turn.coins;
  s.turn.gainsBeforeBuying = s.turn.gains;
}

function resolveStartOfTurn(g, s, p) {
  if (p.durations.length > 0) {
    if (LOG) logStep(s, "still has in play", p.durations);
    if (LOG) logDetail(s, p, "takes back", p.setAside);
    moveAll(p.setAside, p.hand);
    for (const card of p.durations) grant(g, s, p, ITEMS[card].next);
    moveAll(p.durations, p.play);
  }
  if (p.owned[CROP_ROTATION] > 0) rotateCrops(g, s, p);
  if (p.owned[SILOS] > 0 && coinsInReach(s, p) < ITEMS[PROVINCE].cost) {
    if (LOG && p.hand.includes(COPPER)) logStep(s, "uses", [SILOS]);
    let count = 0;
    for (; p.hand.includes(COPPER); count++) discard(s, p, p.hand, COPPER);
    draw(g, p, count);
  }
  if (p.owned[CITY_GATE] > 0) {
    if (LOG) logStep(s, "uses", [CITY_GATE]);
    draw(g, p, 1);
    putBack(s, p);
  }
  while (p.owned[RATCATCHER] > 0 && p.tavern.includes(RATCATCHER) && worstJunk(s, p, p.hand) !== NONE) {
    if (LOG) logStep(s, "calls", [RATCATCHER]);
    trashJunk(s, p, 1);
    p.play.push(take(p.tavern, RATCATCHER));
  }
}

function rotateCrops(g, s, p) {
  let chosen = NONE;
  for (const card of p.hand) {
    if (is(card, VICTORY) && (chosen === NONE || ITEMS[card].use < ITEMS[chosen].use)) chosen = card;
  }
  if (chosen === NONE) return;
  if (LOG) logStep(s, "uses", [CROP_ROTATION]);
  discard(s, p, p.hand, chosen);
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
    if (LOG) logStep(s, "uses", [PAGEANT]);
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
  if (LOG) logLine(s, `  ends with ${counted(score(p), "point")} and ${counted(p.size, "card")}`);
  drawUnlogged(g, p, turn.nextHand);
  if (turn.savedCard !== NONE) p.hand.push(take(p.setAside, turn.savedCard));

  if (cardsInZones(p) !== p.size) countFault(g, s, SEATS[p.seat]);
  g.effect("turn", {
    owner: SEATS[p.seat], turn: p.turns, coins: turn.produced, played: turn.played, unplayed,
    held: turn.actions > 0 ? unplayed : 0,   // with an Action to spare, they stayed in the hand by choice
    gains: turn.gains, cards: p.size, coffers: p.coffers, provinces: p.owned[PROVINCE], points: score(p),
  });
  if (LOG) logLine(s, "");
  if (LOG) reportLog(g, s);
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
  drawUnlogged(g, p, HAND_SIZE);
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
    tradeRoute: [],    // the Victory cards that have been gained: each has moved a token to the Trade Route mat
    log: LOG ? [] : null,
    turns: 0,          // of whoever moved first
    ending: null,      // "provinces", "piles", "points" or "cap"
    scores: [],
    tieBreak: false,   // whether fewer turns decided the game
    tieBreakWins: [],  // for each seat, whether it won in that way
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
  if (TARGET > 0 && score(p) >= TARGET) return "points";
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
    lead = (TARGET > 0 ? s.ending === "points" : s.ending !== "cap") ? 1 : 0;
  } else if (hasFinished(s, s.players[0]) !== hasFinished(s, s.players[1])) {
    lead = hasFinished(s, s.players[0]) ? 1 : -1;
  } else if (s.scores[0] !== s.scores[1]) {
    lead = s.scores[0] - s.scores[1];
  } else {
    lead = s.players[1].turns - s.players[0].turns;
    s.tieBreak = lead !== 0;
  }
  for (const p of s.players) {
    const won = p.seat === 0 ? lead > 0 : lead < 0;
    s.tieBreakWins.push(won && s.tieBreak);
    g.effect("result", { owner: SEATS[p.seat], won, tieBreakWin: won && s.tieBreak, points: s.scores[p.seat], turns: p.turns });
  }
  if (LOG) logResult(g, s, lead);
  if (lead === 0) g.drawMatch();
  else g.winMatch(lead > 0 ? "player1" : "player2");
}

// ---------------------------------------------------------------- choices within a turn

function nextToPlay(s, p, type) {
  let best = NONE;
  for (const card of p.hand) {
    if (!is(card, type) || (best !== NONE && urgencyOf(p, card) <= urgencyOf(p, best))) continue;
    if (isWorthPlaying(s, p, card)) best = card;
  }
  return best;
}

function urgencyOf(p, card) {
  return PLAYBOOKS[p.playbook].urgency[card];
}

// A card is held back if the strategy says so, or if it must trash and there is too little junk.
function isWorthPlaying(s, p, card) {
  for (const rule of PLAYBOOKS[p.playbook].holds) {
    if (rule.item === card && meetsConditions(s, p, rule, coinsInReach(s, p))) return false;
  }
  if (card === TRADE_ROUTE || card === TRADER) return junkInHand(s, p) >= 1;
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
  return card === CURSE || (card === COPPER && p.money > PLAYBOOKS[p.playbook].keepMoney);
}

// How many cards trashJunk would trash, given the chance.
function junkInHand(s, p) {
  let coppers = 0;
  let others = 0;
  for (const card of p.hand) {
    if (card === COPPER) coppers += 1;
    else if (isJunk(s, p, card)) others += 1;
  }
  return others + min(coppers, max(0, p.money - PLAYBOOKS[p.playbook].keepMoney));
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
    if (last === NONE || urgencyOf(p, card) < urgencyOf(p, last)) last = card;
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

function meetsConditions(s, p, rule, coins) {
  return coins >= rule.coinsAtLeast && coins <= rule.coinsAtMost &&
    s.supply[p.provincePile] <= rule.provincesAtMost && p.turns >= rule.fromTurn && p.turns <= rule.untilTurn &&
    (rule.after === NONE || p.owned[rule.after] > 0) && (rule.rare === null || meetsRareConditions(s, p, rule.rare));
}

function meetsRareConditions(s, p, rare) {
  const rival = SOLO ? 0 : score(rivalOf(s, p));
  const lead = score(p) - rival;
  return s.supply[p.provincePile] >= rare.provincesAtLeast && lead >= rare.leadAtLeast && lead <= rare.leadAtMost &&
    rival >= rare.rivalAtLeast && rival <= rare.rivalAtMost &&
    p.deck.length >= rare.deckAtLeast && p.deck.length <= rare.deckAtMost;
}

function applies(s, p, rule, coins) {
  return meetsConditions(s, p, rule, coins) && p.owned[rule.item] < rule.copies && isOnOffer(s, p, rule.item);
}

function isWorthBuying(s, p, rule) {
  if (rule.item < CARD_COUNT) return !(AVOID_LOSING && losesTheGame(s, p, rule.item));
  if (rule.item === BANQUET) return s.supply[rule.card] > 0;
  if (rule.item === PLAN) return p.trashingToken !== rule.card && !ABSENT[rule.card];
  return rule.item !== TRADE || junkInHand(s, p) > 0;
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
  if (!has(input, "keys")) return [];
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

const ABSENT_NAMES = absentNames();

function absentNames() {
  const names = [];
  for (const item of range(0, ITEMS.length)) {
    if (ABSENT[item]) names.push(ITEMS[item].name);
  }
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
    framesLeft: PATIENCE - s.turn.waited, borrowed: s.turn.borrowed, saved: s.turn.saved, absent: ABSENT_NAMES,
  };
}
