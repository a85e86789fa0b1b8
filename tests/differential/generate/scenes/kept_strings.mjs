// Strings that are built and only kept, beside those whose text matters later. Two strings with the same text must be
// equal, however each was built and wherever it has been.

import { defineFunction, show, sometimes, upTo, vary } from "./parts.mjs";

/** The statements that store `text`, and the expression that reads it back. */
const ROUTES = [
  ["", "text"],
  ["const note = { text: text };", "note.text"],
  ["const note = {};\nnote.text = text;", 'getKey(note, "text")'],
  ["const lines = [];\nlines.push(text);", "lines[0]"],
  ['const lines = ["ab0", text];', "lines.slice(1).concat(lines)[0]"],
  ["const lines = [];\nlines.unshift(text);", "lines.pop()"],
  ["const note = assign({}, { text: text });", "note.text"],
  ['const notes = {};\nnotes["k" + n] = text;', 'notes["k" + n]'],
  ["", "itself(text)"],
  ["", '(n > 3 ? "ab0" : text)'],
  ["", "(text || 1)"],
  ["", '(text + "")'],
];

/** Expressions for which the text of `it` matters. `twin` is built apart, and often has the same text. */
function uses(scope, it) {
  const ofHost = scope.changesWorld ? [`g.entitiesOfKind(${it}).length`, `g.entity(${it}) !== null`, `g.effect(${it}, ${it})`, `g.spawn({ kind: ${it} }).kind === twin`, `g.shown(${it})`] : [];
  return [`${it} === twin`, `${it} !== "ab0"`, `isSame(${it}, twin)`, `{ ab0: 1, ab1: 2, ab01: 3 }[${it}]`, `has({ ab0: 1, ab01: 2 }, ${it})`, `[twin].includes(${it})`, `["x", ${it}].indexOf(twin)`,
    `${it} < twin`, `${it} >= "ab1"`, `${it}.length`, `getKey(${it}, "length")`, `!${it}`, `${it} - 1`, `[5, 6][${it}]`, ...ofHost];
}

export const KEPT_STRINGS = {
  appended: [8, (scope) => {
    const { dice } = scope;
    const [store, read] = dice.pick(ROUTES);
    const start = dice.pick(['"ab"', '"ab"', '"ab"', '""', '"é😀"']);
    const piece = dice.pick(["i", "i", "i", '""', "`${i},`", '"a long line that fills more than a few words " + i']);
    const { use, inside } = vary(scope, {
      use: [read, ...uses(scope, read)],
      inside: ["", "earlier = text;", "if (i === 0) earlier = text;", 'earlier = text + "!";', "text = i + text;", "text += text;", 'earlier = text;\nearlier += "?";'],
    });
    const step = dice.pick([`text += ${piece};`, `text = text + (${piece});`, `text = \`\${text}\${${piece}}\`;`]);
    const marker = /g\.entit/.test(use) ? ['const marker = g.spawn({ id: twin, kind: twin });', "g.destroy(marker);"] : ["", ""];
    return `let text = ${start};\nlet earlier = "";\nfor (${upTo(scope, "i", "n % 3")}) {\n${step}\n${inside}\n}\nconst twin = ${start} + ${dice.pick(['["", "0", "01"][n % 3]', "0", '0 + (n - 1)'])};
${store}\n${marker[0]}\n${show(scope, use)}\n${marker[1]}\n${show(scope, "text", "earlier")}`;
  }],
  // The string grows over many frames, so it goes through snapshots and collections.
  journal: [4, (scope) => {
    if (!scope.changesWorld) return null;
    const journal = `g.state.${scope.name({ plain: "{}" }, "journal")}`;
    const { use, after } = vary(scope, {
      use: ["book.text", ...uses(scope, "book.text").slice(0, 12), ...uses(scope, "book.lines[0]").slice(0, 6)],
      after: ["", "book.saved = book.text;", `if (${sometimes(scope)}) book.text = book.saved;`, 'book.saved = book.text + "!";', "book.lines.push(book.text);", 'if (n === 2) book.text = "ab";',
        `if (${sometimes(scope)}) book.saved = book.text;\nbook.saved += "?";`, 'book.lines[0] += "+";'],
    });
    const say = defineFunction(scope, "say", "book, what", 'book.text += what;\nbook.lines.push("ab" + what);\nif (book.lines.length > 3) book.lines.shift();');
    return `if (!${journal}) ${journal} = { text: "ab", saved: "", lines: [] };\nconst book = ${journal};\n${say}(book, g.tick % 3);\n${after}
const twin = "ab" + ["0", "01", "012"][g.tick % 3];\n${show(scope, use)}`;
  }],
  joinedKeys: [4, (scope) => {
    const { key, use } = vary(scope, {
      key: ['x + "," + y', "`${x},${y}`", '"" + x + y', 'x + ",0" + y', '(x + ",") + ("" + y)', 'x + "," + (y > 0)', 'x + "," + [0, 1][y + 1]', 'x * 4294967296 + "," + y', '"" + x', 'x + y + ","'],
      use: ['seen[n % 2 + "," + 0]', 'seen["1,0"]', 'has(seen, "0,-1")', "keys(seen)", 'keys(seen).indexOf("1," + (n - 2))', 'seen["1," + (n - 2)]', 'seen[(n - 1) + ",1"]', "seen[n]", "seen", 'assign({}, seen)["0," + n]'],
    });
    return `const seen = ${scope.dice.pick(["{}", "{}", '{ "1,0": 5 }'])};\nfor (${upTo(scope, "x", 2)}) {\nfor (let y = -1; y < n - 1; y++) {\nconst key = ${key};\nseen[key] = (seen[key] || 0) + 1;\n}\n}
${show(scope, use, 'seen[1 + "," + (n - 3)]')}`;
  }],
};
