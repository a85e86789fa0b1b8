// Objects whose keys are small integers. The compiler may keep them as arrays, but they must still act as objects.

import { defineConstant, show, showNumbers, sometimes, upTo, vary } from "./parts.mjs";

/** Keys that are not small integers, though some of them name the same entry as one. */
const oddKeys = (test) => ["n - 2", "-n", "n * 1000", "n + 4294967293", "n * 4294967296 + 1", "n * 9007199254740992", '"" + n', '"0" + n', '"-" + n', "n > 2", "[1, 2][n]", "[1, null][n % 2]",
  ...['"1"', '"length"', '""', '"1.0"', "true", "-1", "64", "255", "256"].map((key) => `${test} ? ${key} : n`)];

function entries({ dice }, valueOf) {
  const keys = dice.pick([[1, 2], [0, 1, 2, 3], [1, 2, 3, 4, 5], [0, 1, 2, 3, 4, 5], [4, 1, 2], [1, 2, 9, 17], [3]]);
  return keys.map((key) => `${dice.percent(10) ? `"${key}"` : key}: ${valueOf(key)}`);
}

const ODD_ENTRIES = ['"-1": 8', "1000000: 8", "4294967295: 8", '"01": 8', "true: 8", '"undefined": 8', "null: 8", "length: 8", "6: [][0]", "6: null"];

const listing = (scope, table) => scope.dice.pick([
  show(scope, `keys(${table})`), show(scope, table, `${table}.length`), `for (const key of keys(${table})) ${show(scope, "key + 1", `${table}[key]`)}`,
  show(scope, `${table}[1]`, `${table}["2"]`, `has(${table}, 0)`, `has(${table}, 6)`),
]);

export const INTEGER_KEYS = {
  constantTable: [5, (scope) => {
    const hasRows = scope.dice.percent(25);
    const odd = oddKeys(sometimes(scope));
    const { extra, key, after } = vary(scope, { extra: ["", ...ODD_ENTRIES], key: [scope.dice.pick(["n", "n % 2 + 1", "n + 1"]), ...odd], after: ["", "[n] = 1;", ".push(1);"] });
    const table = defineConstant(scope, "POINTS", `{ ${[...entries(scope, (i) => (hasRows ? `[${i}, 7]` : i * 105)), extra].filter(Boolean).join(", ")} }`);
    const read = hasRows ? `(${table}[code] || [-1])[0]` : `${table}[code]`;
    return `const code = ${key};\n${showNumbers(scope, read)}\n${show(scope, `has(${table}, code)`)}\n${listing(scope, table)}\n${after && table + after}`;
  }],
  writtenTable: [6, (scope) => {
    const { dice } = scope;
    const [odd, test] = [oddKeys(sometimes(scope)), sometimes(scope)];
    const { extra, write, key } = vary(scope, {
      extra: ["", ...ODD_ENTRIES],
      write: ["", ...odd.map((code) => `counts[${code}] = 6;`), "counts[n] = [][0];", "counts.total = 1;", "counts.length = 1;", "setKey(counts, n + 40, 1);", "assign(counts, { 7: 1, x: 2 });",
        `for (const key of keys(counts)) counts[key + 0] = 1;`, `(${test} ? counts : [])[7] = 1;`],
      key: ["n", ...odd],
    });
    const fresh = `{ ${[...(dice.percent(50) ? entries(scope, () => 0) : []), extra].filter(Boolean).join(", ")} }`;
    const place = scope.changesWorld && dice.percent(30) && `g.state.${scope.name({ plain: "{}" }, "counts")}`;
    const piece = dice.pick(["i", "5 - i", "(i * 3 + n) % 7", "i * n", "n & 3"]);
    const count = dice.pick(["counts[piece] = (counts[piece] || 0) + 1;", "if (!has(counts, piece)) counts[piece] = 0;\ncounts[piece]++;", "counts[piece] = i;"]);
    return `${place ? `if (!${place}) ${place} = ${fresh};\n` : ""}const counts = ${place || fresh};\nfor (${upTo(scope, "i", dice.pick(["3", "n"]))}) {\nconst piece = ${piece};\n${count}\n}\n${write}
const code = ${key};\n${showNumbers(scope, "counts[code]")}\n${show(scope, "has(counts, code)")}\n${listing(scope, "counts")}`;
  }],
};
