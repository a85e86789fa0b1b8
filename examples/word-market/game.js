// Word Market
//
// Cards carry pieces of words. Lay two to four of them in a row to spell a word and earn coins, with a bonus
// if it is about what the town wants today. Spend coins on charms, which pay for the rest of the match.
// A word can be sold only once. The richer player after twelve days wins.
//
// Tap cards in order, then SELL; or tap a charm; or SWAP the chosen cards for new ones. A second tap puts a card back.
// Keys: 1-8 choose a card, Enter sells, X swaps, Z, C and V buy the charms, Backspace starts again.

const meta = {
  countdown: 30,
  devices: "both",
  view: { width: 9000, height: 16000 },
  frameColor: "#8a5a2b",
  opponents: [
    { name: "Apprentice", description: "Sells the first word that comes to mind", style: { longest: 3, patience: 2, shopsUntil: 0, pause: 25 } },
    { name: "Lexicographer", description: "Tries everything", style: { longest: 4, patience: 99, shopsUntil: 7, pause: 15 } },
  ],
  sounds: {
    sell: "[.7,,880,.01,.06,.2,1,1.5,,,220,.05]",
    buy: "[.6,,520,.01,.1,.2]",
    refuse: { self: "[.6,,120,,.05,.12,2]" },
  },
};

const SEATS = ["player1", "player2"];
const HAND_SIZE = 8;
const DAYS = 12;
const TURN_TICKS = 30 * 30;
const STALL_SIZE = 3;
const CHARM_KEYS = ["KeyZ", "KeyC", "KeyV"];
const LOG_LINES = 6;

// How many cards of each piece there are, and what one is worth.
const PIECES = {
  vowel: {
    a: [7, 1], e: [7, 1], i: [5, 1], o: [6, 1], u: [3, 2], ea: [3, 3], oa: [2, 4], ai: [2, 4], ee: [2, 3], oo: [2, 3],
  },
  single: {
    b: [3, 2], c: [2, 2], d: [3, 2], f: [2, 3], g: [2, 2], h: [2, 2], k: [1, 4], l: [4, 1], m: [3, 2], n: [4, 1],
    p: [3, 2], r: [5, 1], s: [4, 1], t: [5, 1], w: [2, 3],
  },
  blend: {
    st: [2, 3], sh: [2, 4], ch: [2, 4], th: [1, 4], ck: [1, 5], nd: [1, 4], ng: [1, 4], ll: [1, 4], gr: [1, 4], sn: [1, 5],
  },
};

const TOPICS = {
  animals: [
    "ant", "ape", "bat", "bear", "bee", "bird", "boar", "bug", "bull", "calf", "cat", "chick", "cod", "colt", "cow", "crab",
    "crow", "cub", "deer", "doe", "dog", "duck", "eel", "elk", "fish", "foal", "frog", "goat", "goose", "gull", "hare", "hen",
    "hog", "lamb", "lion", "mare", "mole", "moose", "moth", "mule", "owl", "pig", "pup", "ram", "rat", "seal", "shark",
    "sheep", "sloth", "snail", "snake", "stag", "stork", "swan", "toad", "wasp", "wolf", "worm",
  ],
  food: [
    "bean", "beef", "beer", "beet", "bran", "bread", "broth", "bun", "cake", "cheese", "chip", "chop", "corn", "cream", "date",
    "dish", "egg", "fat", "feast", "fig", "food", "grain", "grape", "ham", "herb", "leek", "lime", "loaf", "lunch", "meal",
    "meat", "milk", "mint", "nut", "oat", "oil", "pea", "peach", "pear", "pie", "plum", "pork", "rice", "roast", "roll", "rum",
    "salt", "snack", "soup", "steak", "stew", "tart", "tea", "toast", "wine",
  ],
  nature: [
    "air", "ash", "beach", "bog", "bud", "bush", "coal", "coast", "dew", "dust", "earth", "elm", "fern", "fir", "fog", "frost",
    "grass", "hail", "heat", "hill", "ice", "lake", "land", "leaf", "log", "mist", "moon", "moor", "moss", "mud", "oak", "peak",
    "pine", "pond", "pool", "rain", "reed", "reef", "rock", "root", "rose", "sand", "sea", "seed", "shell", "shore", "snow",
    "star", "stone", "storm", "sun", "tide", "tree", "weed", "wind", "wood",
  ],
  home: [
    "bag", "bath", "bed", "bell", "bench", "bin", "book", "boot", "bowl", "broom", "brush", "cap", "chain", "chair", "chest",
    "clock", "cloth", "coat", "cot", "cup", "desk", "door", "fan", "fork", "gate", "hall", "hat", "hook", "lamp", "lid", "lock",
    "map", "mat", "mop", "mug", "nail", "net", "pail", "pan", "pen", "pin", "pot", "rag", "ring", "roof", "room", "rope", "rug",
    "sack", "seat", "shed", "sheet", "shelf", "shoe", "soap", "sock", "stair", "stool", "tap", "tin", "tool", "tub", "wall",
  ],
  doings: [
    "ask", "beg", "bend", "bet", "bite", "call", "chat", "cook", "cut", "dig", "dip", "eat", "fall", "feed", "find", "get",
    "go", "grab", "greet", "grin", "grow", "hang", "hear", "hit", "hop", "hug", "hum", "kick", "lead", "lend", "let", "lick",
    "look", "meet", "nap", "nod", "pack", "pat", "pick", "pull", "push", "put", "reach", "read", "rest", "rip", "roar", "row",
    "rub", "run", "sail", "see", "sell", "send", "set", "sew", "shoot", "shop", "shut", "sing", "sip", "sit", "snap", "stand",
    "step", "stir", "stop", "tell", "wait", "wash", "win", "wish",
  ],
};

// A charm pays when all of its conditions hold for the word that is sold.
const CHARMS = {
  inkwell: { title: "Inkwell", price: 6, when: {}, gives: { coins: 2 } },
  ruler: { title: "Long Ruler", price: 7, when: { letters: 5 }, gives: { coins: 7 } },
  whistle: { title: "Dog Whistle", price: 5, when: { topic: "animals" }, gives: { percent: 60 } },
  ladle: { title: "Ladle", price: 5, when: { topic: "food" }, gives: { percent: 60 } },
  compass: { title: "Compass", price: 5, when: { topic: "nature" }, gives: { percent: 60 } },
  doormat: { title: "Doormat", price: 5, when: { topic: "home" }, gives: { coins: 2, percent: 35 } },
  mortar: { title: "Mortar", price: 8, when: { family: "blend" }, gives: { coins: 5 } },
  quartet: { title: "Quartet", price: 7, when: { cards: 4 }, gives: { percent: 50 } },
  rhymer: { title: "Rhyming Book", price: 4, when: { sameEnding: true }, gives: { coins: 9 } },
  ledger: { title: "Ledger", price: 9, when: {}, gives: { perEarlierInTopic: 2 } },
};

function buildCards() {
  const cards = [];
  for (const family of keys(PIECES)) {
    for (const text of keys(PIECES[family])) {
      const entry = PIECES[family][text];
      for (const copy of range(0, entry[0])) cards.push({ id: `${text}#${copy + 1}`, text, family, value: entry[1] });
    }
  }
  return cards;
}

function buildDictionary() {
  const dictionary = {};
  for (const topic of keys(TOPICS)) {
    for (const word of TOPICS[topic]) dictionary[word] = { topic };
  }
  return dictionary;
}

const CARDS = buildCards();
const DICTIONARY = buildDictionary();

function shuffled(g, items) {
  const result = items.slice();
  for (let i = result.length - 1; i > 0; i--) {
    const j = g.random(i + 1);
    const item = result[i];
    result[i] = result[j];
    result[j] = item;
  }
  return result;
}

function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function say(state, line) {
  state.log.push(`Day ${state.day}: ${line}`);
  if (state.log.length > LOG_LINES) state.log.shift();
}

// ---- the table ----

function refill(g, player) {
  const piles = g.state.piles;
  while (player.hand.length < HAND_SIZE) {
    if (piles.draw.length === 0) {
      piles.draw = shuffled(g, piles.discard);
      piles.discard = [];
    }
    player.hand.push(piles.draw.pop());
  }
}

function openMarket(g) {
  const state = g.state;
  const topics = keys(TOPICS);
  state.day += 1;
  state.market.wanted = topics[g.random(topics.length)];
  state.market.stall = shuffled(g, keys(CHARMS)).slice(0, STALL_SIZE);
  say(state, `the town wants ${state.market.wanted}`);
}

function setup(g) {
  const state = g.state;
  state.piles = { draw: shuffled(g, CARDS), discard: [] };
  state.market = { wanted: null, stall: [], sold: {} };
  state.players = {};
  state.log = [];
  state.day = 0;
  for (const seat of SEATS) {
    state.players[seat] = {
      name: g.cpu[seat] === null ? `Player ${SEATS.indexOf(seat) + 1}` : meta.opponents[g.cpu[seat]].name,
      coins: 4,
      hand: [],
      chosen: [],
      charms: {},
      record: { byTopic: {}, best: null, lastEnding: "" },
    };
    refill(g, state.players[seat]);
  }
  state.opener = SEATS[g.random(2)];
  state.turn = { seat: state.opener, ticks: 0, hasBought: false };
  openMarket(g);
}

// ---- prices ----

function spell(cards) {
  let word = "";
  for (const card of cards) word += card.text;
  return word;
}

function isForSale(state, word) {
  return has(DICTIONARY, word) && !has(state.market.sold, word);
}

function holds(condition, wanted, sale, player) {
  if (condition === "topic") return sale.topic === wanted;
  if (condition === "letters") return sale.word.length >= wanted;
  if (condition === "cards") return sale.cards.length >= wanted;
  if (condition === "sameEnding") return sale.cards[sale.cards.length - 1].text === player.record.lastEnding;
  for (const card of sale.cards) {
    if (card[condition] === wanted) return true;
  }
  return false;
}

function appraise(state, player, cards) {
  const word = spell(cards);
  const sale = { word, cards, topic: DICTIONARY[word].topic, coins: word.length, notes: [] };
  for (const card of cards) sale.coins += card.value;
  let percent = 100;
  if (sale.topic === state.market.wanted) {
    percent += 50;
    sale.notes.push("in demand");
  }
  for (const id of keys(player.charms)) {
    const charm = CHARMS[id];
    let applies = true;
    for (const condition of keys(charm.when)) {
      applies = applies && holds(condition, charm.when[condition], sale, player);
    }
    if (!applies) continue;
    const earlier = player.record.byTopic[sale.topic] || 0;
    sale.coins += (charm.gives.coins || 0) + (charm.gives.perEarlierInTopic || 0) * earlier;
    percent += charm.gives.percent || 0;
    sale.notes.push(charm.title);
  }
  sale.coins = div(sale.coins * percent, 100);
  return sale;
}

// ---- turns ----

function cardsAt(player, places) {
  const cards = [];
  for (const place of places) cards.push(player.hand[place]);
  return cards;
}

function discard(g, player, cards) {
  const kept = [];
  for (const card of player.hand) {
    if (cards.includes(card)) g.state.piles.discard.push(card);
    else kept.push(card);
  }
  player.hand = kept;
  refill(g, player);
}

function sell(g, seat, cards) {
  const state = g.state;
  const player = state.players[seat];
  const word = spell(cards);
  if (cards.length < 2 || cards.length > 4 || !isForSale(state, word)) {
    g.effect("refuse", { owner: seat, reason: has(DICTIONARY, word) ? `"${word}" has been sold` : `nobody wants "${word}"` });
    return false;
  }
  const sale = appraise(state, player, cards);
  const record = player.record;
  player.coins += sale.coins;
  record.byTopic[sale.topic] = (record.byTopic[sale.topic] || 0) + 1;
  record.lastEnding = cards[cards.length - 1].text;
  if (!record.best || sale.coins > record.best.coins) record.best = { word, coins: sale.coins };
  state.market.sold[word] = { by: seat, day: state.day };

  let line = `${player.name} sells "${word}" for ${plural(sale.coins, "coin")}`;
  for (const note of sale.notes) line += `, ${note}`;
  say(state, line);
  g.effect("sell", { owner: seat, word, coins: sale.coins });
  discard(g, player, cards);
  return true;
}

function canBuy(state, player, id) {
  return !state.turn.hasBought && state.market.stall.includes(id) && !player.charms[id] && player.coins >= CHARMS[id].price;
}

function buy(g, seat, id) {
  const state = g.state;
  const player = state.players[seat];
  if (!canBuy(state, player, id)) return;
  player.coins -= CHARMS[id].price;
  player.charms[id] = { since: state.day };
  state.turn.hasBought = true;
  say(state, `${player.name} buys the ${CHARMS[id].title}`);
  g.effect("buy", { owner: seat, charm: id });
}

function endTurn(g) {
  const state = g.state;
  const next = state.turn.seat === "player1" ? "player2" : "player1";
  state.players[state.turn.seat].chosen = [];
  state.turn = { seat: next, ticks: 0, hasBought: false };
  if (next !== state.opener) return;
  if (state.day < DAYS) {
    openMarket(g);
    return;
  }
  const lead = state.players.player1.coins - state.players.player2.coins;
  if (lead === 0) g.drawMatch();
  else g.winMatch(lead > 0 ? "player1" : "player2");
}

function choose(player, place) {
  if (place < HAND_SIZE && !player.chosen.includes(place)) player.chosen.push(place);
}

function toggle(player, place) {
  const at = player.chosen.indexOf(place);
  if (at < 0) choose(player, place);
  else player.chosen = player.chosen.slice(0, at).concat(player.chosen.slice(at + 1));
}

function readPerson(state, player, input) {
  for (const touch of input.touches) {
    if (!touch.pressed) continue;
    const band = div(touch.y * 4, input.h);
    if (band === 0) return { type: "buy", charm: state.market.stall[min(STALL_SIZE - 1, div(touch.x * STALL_SIZE, input.w))] };
    if (band === 2) toggle(player, div(touch.x * HAND_SIZE, input.w));
    if (band === 3) return { type: touch.x * 2 < input.w ? "swap" : "sell", places: player.chosen };
  }
  for (const key of input.keys) {
    if (!key.pressed) continue;
    for (const place of range(0, HAND_SIZE)) {
      if (key.code === `Digit${place + 1}`) choose(player, place);
    }
    if (key.code === "Backspace") player.chosen = [];
    if (key.code === "Enter") return { type: "sell", places: player.chosen };
    if (key.code === "KeyX") return { type: "swap", places: player.chosen };
    if (CHARM_KEYS.includes(key.code)) return { type: "buy", charm: state.market.stall[CHARM_KEYS.indexOf(key.code)] };
  }
  return { type: "wait" };
}

function tick(g, input) {
  const state = g.state;
  const seat = state.turn.seat;
  const player = state.players[seat];
  const action = input[seat].action || readPerson(state, player, input[seat]);
  state.turn.ticks += 1;

  if (action.type === "buy") {
    buy(g, seat, action.charm);
  } else if (action.type === "sell") {
    if (sell(g, seat, cardsAt(player, action.places))) endTurn(g);
    else player.chosen = [];
  } else if (action.type === "swap" && action.places.length > 0) {
    say(state, `${player.name} swaps ${plural(action.places.length, "card")}`);
    discard(g, player, cardsAt(player, action.places));
    endTurn(g);
  } else if (state.turn.ticks >= TURN_TICKS) {
    say(state, `${player.name} dozes off`);
    endTurn(g);
  }
}

// ---- the CPU ----

// Every word in the hand, shortest first. Rows that spell the same are tried once.
function findWords(state, hand, style) {
  const found = [];
  const rows = [{ text: "", places: [] }];
  for (const row of rows) {
    const tried = {};
    for (const place of range(0, hand.length)) {
      const piece = hand[place].text;
      if (row.places.includes(place) || tried[piece]) continue;
      tried[piece] = true;
      const text = row.text + piece;
      if (text.length > 6) continue;
      if (row.places.length > 0 && isForSale(state, text)) found.push(row.places.concat([place]));
      if (found.length >= style.patience) return found;
      if (row.places.length + 1 < style.longest) rows.push({ text, places: row.places.concat([place]) });
    }
  }
  return found;
}

// Keeps two vowels and three single letters.
function uselessPlaces(hand) {
  const room = { vowel: 2, single: 3, blend: 0 };
  const places = [];
  for (const place of range(0, hand.length)) {
    room[hand[place].family] -= 1;
    if (room[hand[place].family] < 0) places.push(place);
  }
  return places;
}

function bot(g, owner) {
  const state = g.state;
  const style = meta.opponents[g.cpu[owner]].style;
  const player = state.players[owner];
  if (state.turn.seat !== owner || state.turn.ticks < style.pause) return { action: { type: "wait" } };

  if (state.day <= style.shopsUntil) {
    for (const id of state.market.stall) {
      if (canBuy(state, player, id)) return { action: { type: "buy", charm: id } };
    }
  }
  let best = null;
  for (const places of findWords(state, player.hand, style)) {
    const coins = appraise(state, player, cardsAt(player, places)).coins;
    if (best === null || coins > best.coins) best = { places, coins };
  }
  if (best) return { action: { type: "sell", places: best.places } };
  return { action: { type: "swap", places: uselessPlaces(player.hand) } };
}

function visualState(g) {
  const state = g.state;
  const players = {};
  for (const seat of SEATS) {
    const player = state.players[seat];
    const hand = [];
    for (const card of player.hand) hand.push(card.id);
    const cards = cardsAt(player, player.chosen);
    const spelling = spell(cards);
    const willSell = cards.length >= 2 && cards.length <= 4 && isForSale(state, spelling);
    players[seat] = {
      heading: `${player.name}: ${plural(player.coins, "coin")}`,
      coins: player.coins,
      hand,
      chosen: player.chosen,
      spelling,
      offer: willSell ? appraise(state, player, cards).coins : null,
      charms: keys(player.charms),
      best: player.record.best && `${player.record.best.word} (${player.record.best.coins})`,
    };
  }
  const stall = [];
  for (const id of state.market.stall) stall.push(`${CHARMS[id].title}, ${plural(CHARMS[id].price, "coin")}`);
  return {
    title: `Day ${state.day} of ${DAYS}`, wanted: state.market.wanted, turn: state.turn.seat, players, stall, log: state.log,
    ticksLeft: max(0, TURN_TICKS - state.turn.ticks), hasBought: state.turn.hasBought,
  };
}
