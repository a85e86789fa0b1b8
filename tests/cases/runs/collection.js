// Values of every kind that must survive, and stay equal to themselves, while garbage is collected around them.
const meta = { countdown: 2 };
const NAMES = ["ab", "a1", "player1", "12", ""];
const TABLE = { deep: [{ tag: "a" + "b" }] };

function litter(n) {
  let total = 0;
  for (const i of range(0, n)) { const junk = { name: "junk" + i, items: range(0, 30) }; junk.items.push(junk); total += junk.name.length; }
  return total;
}
function chain(n, tail) { for (const i of range(0, n)) { tail = { n: i, next: tail }; } return tail; }
function lengthOf(node) { let n = 0; while (node) { n++; node = node.next; } return n; }

function setup(g) {
  const s = g.state;
  if (g.round === 1) { s.words = []; s.byWord = {}; s.dead = []; s.big = []; s.constant = TABLE.deep; s.queue = []; s.text = ""; }
  g.spawn({ id: "r" + g.round, kind: "k" + g.round, bag: ["made" + g.round] });
  g.deck("pile" + g.round, 4);
  g.effect("round" + g.round, s.words);
}

function tick(g, input) {
  const s = g.state;
  const t = g.tick;
  s.litter = litter(t % 10 === 0 ? 3000 : 20);
  const word = ["a", "player", "1", ""][t % 4] + ["b", 1, 2, ""][g.random(4)];
  if (!s.words.includes(word)) { s.words.push(word); }
  s.byWord[word] = (s.byWord[word] || 0) + 1;
  s.same = [NAMES.indexOf(word), s.words.indexOf(word), word === "ab", word === TABLE.deep[0].tag, s.previous === word, s.byWord.ab, has(input, word)];
  s.previous = word;
  s.forgotten = "once" + t % 13;
  s.text = s.text.length > 30 ? "" : s.text + word + "あ";
  s.big[t % 3] = 1e30;
  s.constantKept = s.constant === TABLE.deep;

  s.queue.push({ at: t, label: "q" + t });
  if (s.queue.length > 3) { const oldest = s.queue.shift(); s.oldest = oldest.label === "q" + oldest.at; }
  if (t % 9 === 0) { s.queue.unshift({ at: -t, label: "q" + -t }); s.queue.length = 1; }

  const e = g.spawn({ id: "n" + t, kind: "k" + t % 2, friend: g.entity("n" + (t - 1)), bag: [word] });
  if (e.friend) { e.friend.friend = e; }
  if (g.entities.length > 4) { s.dead[t % 2] = [g.entities[1]]; g.destroy(g.entities[1]); }
  s.graves = [];
  for (const grave of s.dead) { if (grave) { grave[0].bag[1] = t; s.graves.push(grave[0].bag, g.entities.includes(grave[0])); } }
  if (t % 7 === 0) { s.listed = g.entities; }
  s.ofKind = g.entitiesOfKind("k" + 1).length;

  if (t === 3) { s.hidden = g.spawn({ long: chain(20000, null) }); g.destroy(s.hidden); }
  if (t % 20 === 19) { s.chainLength = lengthOf(s.hidden.long); }
  if (t % 5 === 0) { g.deal("die" + t % 2, 2, 6); g.show("pile" + g.round, [t % 4], "all"); }
  s.chance = [g.dealt("die" + 0), g.dealt("die1"), g.shown("pile" + 1)];
  const sent = { word: word };
  g.effect("said" + word, sent);
  sent.word = "changed afterwards";
  s.wishes = [input.player1.note, s.kept];
  if (t % 11 === 0) { s.kept = input; }
  if (t === 40) { g.endRound(); }
  if (t === 90) { g.drawMatch(); }
}

function bot(g, owner) { litter(5); return { note: owner + g.tick }; }

function visualState(g) { return { words: g.state.words.concat(["v" + g.tick]), litter: litter(10) }; }
