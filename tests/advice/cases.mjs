// Refused code, with the values that it is tried on.

/**
 * @typedef {object} Case
 * @property {string} code An expression of `a` and `b`, or with a `return` the body of a function of them.
 * @property {string} [a] The values of `a`, as an array in the game's language. They are integers by default.
 * @property {string} [b] The same for `b`.
 * @property {string} [top] What the top level has besides.
 * @property {boolean} [portable] Whether only `--portable` refuses the code.
 * @property {number} [choice] Which of a help's suggestions to take, if not the first.
 * @property {RegExp} [differs] The results differ on these values, and a help says so in these words.
 */

export const INTEGERS = "[-9, -8, -7, -3, -2, -1, 0, 1, 2, 3, 5, 6, 7, 10, 25]";
const DIVISORS = "[-4, -3, -2, -1, 1, 2, 3, 4, 10]";
const NATURALS = "range(0, 32)";
const WORDS = "[0, 1, -1, 31, 33, 65537, -99999, 2147483647, -2147483648, 4294967295, 123456789012]";
const LISTS = "[[], [4], [3, 1, 2], [10, 9, -1, 9, 0, 2]]";
const FULL_LISTS = "[[4], [3, 1, 2], [10, 9, -1, 9, 0, 2]]";
const OBJECTS = '[{}, { x: 1 }, { y: null, 2: "two", x: 0 }]';
const ANYTHING = '[0, 1, 2, true, false, null, [][0], "", "0", "1", "word"]';
const SCALARS = '[0, 1, 2, true, false, "0", "1"]';

/** @param {Omit<Case, "code">} shared @param {string[]} codes @returns {Case[]} */
const each = (shared, codes) => codes.map((code) => ({ ...shared, code }));

const ROUNDINGS = ["floor", "ceil", "round", "trunc"];
const IS_BIG = "function isBig(n) { if (n === 0) { return false; } return n > 4; }";

const DECK = `function Deck(size) { this.cards = range(0, size); this.taken = 0; }
Deck.prototype.take = function (count) { this.taken = this.taken + count; return this.left(); };
Deck.prototype.left = function () { return this.cards.length - this.taken; };
Deck.prototype.draw = function () { return this.cards.pop(); };
Deck.small = function (extra) { return new Deck(extra + 2); };`;

/** @type {Record<string, Case[]>} */
export const CASES = {
  division: [
    ...each({ b: DIVISORS }, ROUNDINGS.flatMap((name) => [`Math.${name}(a / b)`, `2 * Math.${name}((a + 1) / (b * 2))`])),
    ...each({ b: DIVISORS }, [
      "Math.floor(a / 4 + b / 2)",
      "Math.ceil(a - b / 4)",
      "Math.round(-(a / 8) * b)",
      "Math.floor(a * 0.25)",
      "3 * Math.round(a + b)",
      "Math.floor(Math.min(a / 2, b))",
      "Math.ceil(Math.abs(a / b))",
      "Math.round(a > 0 ? a / b : b / 2)",
      "parseInt(a / b)",
      "Number.isInteger(a / b)",
      "a * b / b",
    ]),
    { code: "Math.floor(a / b) + floorDiv", b: DIVISORS, top: "const floorDiv = 100;" },
    { code: "Math.ceil(a / b) + Math.ceil(b / 3)", b: DIVISORS },
    { code: "a / b", b: DIVISORS, differs: /drops the fraction/ },
    { code: "a /= b; return a;", b: DIVISORS, differs: /drops the fraction/ },
    { code: "Math.floor(a / b * b)", a: "[1]", b: "[49]", differs: /can make its result differ by 1/ },
  ],
  "other arithmetic": [
    ...each({ a: NATURALS, b: "[1, 2, 3, 4]" }, [
      ...ROUNDINGS.flatMap((name) => [`Math.${name}(Math.sqrt(a))`, `Math.${name}(Math.sqrt(a / b))`]),
      "Math.round(Math.hypot(a, b - 1))",
      "Math.pow(a, b)",
      "(a - 3) ** b",
      "100 % (a + 1) ** 2",
      "a **= b; return a;",
    ]),
    ...each({}, ["Math.abs(a)", "Math.min(a, b)", "Math.max(a, b, 2)", "Math.sign(a)", "a + 010", "a * 2.0"]),
    ...each({ a: WORDS, b: WORDS }, ["Math.imul(a, b)", "Math.clz32(a)"]),
    ...each({}, ["Number.MAX_SAFE_INTEGER - abs(a)", "abs(a) + Number.MIN_SAFE_INTEGER", "min(a, 3) < Infinity"]),
    ...each({ a: FULL_LISTS }, ["Math.max(...a)", "Math.min(b, ...a)", "max(...a, ...a)", "Math.max.apply(null, a)"]),
    { code: "Math.sqrt(a)", a: NATURALS, differs: /rounds down/ },
    { code: "Math.pow(2, a)", differs: /negative exponent/ },
    { code: "Math.max(...a)", a: LISTS, differs: /empty list/ },
  ],
  equality: [
    ...each({ top: IS_BIG }, ["isBig(a) == 0", "isBig(a) != 1", "1 == isBig(a)", "isBig(a) == isBig(b)", "isBig(a) == b - 1"]),
    ...each({}, ["(a < b) == 0", "a == b", 'a - 1 != "2"']),
    ...each({ a: ANYTHING, b: ANYTHING }, [
      "a == null",
      "undefined != a",
      "a === undefined",
      "a !== undefined",
      'typeof a === "undefined"',
      'typeof a != "undefined"',
      'a == "word"',
      "a ?? b",
      "a ??= b; return a;",
      "a ||= b; return a;",
      "a &&= b; return a;",
      "Boolean(a)",
      "String(a).length",
    ]),
    ...each({ a: SCALARS, b: "[0, 1, 2]", choice: 1 }, ["a == b", "a != 0"]),
    { code: "a == b", a: SCALARS, b: SCALARS, differs: /`false == 0`/ },
  ],
  arrays: [
    ...each({ a: LISTS }, [
      'a.join("-")',
      "a.join()",
      '[null, b, false, ""].join("")',
      "a.map((x, i) => x * i + b)",
      "a.map((i) => i + 1).filter(function (a) { return a > b; })",
      "a.flatMap((x) => [x, b])",
      "a.find((x) => x < b)",
      "a.findIndex((x) => x < b)",
      "a.some((x) => x === b)",
      "a.every((x) => x > b || x === 0)",
      "a.findLast((x) => x > b)",
      "a.findLastIndex((x) => x > b)",
      "a.reduce((sum, x) => sum * 2 + x, b)",
      "a.slice(0).sort()",
      "a.slice(0).sort((x, y) => y % 3 - x % 3)",
      "a.toSorted((a, b) => a - b)",
      "a.toReversed()",
      "a.toSpliced(b, 2, 7)",
      "a.at(b)",
      "a.lastIndexOf(b)",
      "a.slice(0).fill(b)",
      "a.slice(0).fill(7, b)",
      "[a, a].flat()",
      "[b, ...a, ...a]",
      "Array.from(a)",
      "Array.from(a, (x, i) => x + i)",
      "const out = []; a.forEach((x, i) => out.push(x - i)); return out;",
      "let list = a.slice(0); list.splice(b, 1); return list;",
      "let list = a.slice(0); list.splice(b); return list;",
      "const list = [b]; list.push(...a, 1); return list;",
      "const list = [b]; list.unshift(...a); return list;",
      "const at = {}; let sum = 0; for (at.item of a) { sum = sum + at.item; } return [at, sum];",
    ]),
    ...each({ a: FULL_LISTS }, ["a.reduce((x, y) => x - y)", "a.reduceRight((x, y) => x * 2 - y)"]),
    { code: "a.filter(isBig)", a: LISTS, top: IS_BIG },
    ...each({ a: "[0, 1, 4]" }, [
      "new Array(a).fill(b)",
      "Array(a).fill(b)",
      "new Array(a).length",
      "new Array(a, b)",
      "new Uint8Array(a)",
      "new Int32Array(a).fill(b)",
      "Array.from({ length: a }, (_, i) => i * b)",
    ]),
    { code: "Array.isArray(a)", a: '[[], [1], {}, 0, 5, null, true, ""]' },
    { code: "Array.isArray(a)", a: '["word"]', differs: /also true for a string/ },
    { code: "const bytes = new Uint8Array(1); bytes[0] = a; return bytes;", differs: /store `value & 255`/ },
    { code: "let list = [1, 2]; const old = list; list.splice(0, 1); return old;", differs: /does not see the change/ },
  ],
  objects: [
    ...each({ a: OBJECTS, b: OBJECTS }, [
      "Object.keys(a)",
      "Object.values(a)",
      "Object.entries(a)",
      "Object.assign({}, a, b)",
      'Object.hasOwn(a, "x")',
      'a.hasOwnProperty("y")',
      'Object.prototype.hasOwnProperty.call(a, "y")',
      '"x" in a',
      "{ z: 1, ...a, x: 5, ...b }",
      "{ [keys(a).length]: b }",
      "const found = []; for (const key in a) { found.push(key); } return found;",
    ]),
    { code: "a?.x", a: "[{ x: 1 }, {}, [][0]]" },
    { code: "a?.x", a: "[null]", differs: /the result is that value/ },
    { code: "let o = { x: a, y: b }; delete o.x; return o;", choice: 1 },
    { code: "const o = { x: a }; delete o.x; return keys(o);", differs: /The key then stays/ },
  ],
  "strings of digits": [
    ...each({ a: '["0", "42", "-7"]' }, ["Number(a) + b", "parseInt(a, 10) + b", "parseFloat(a) + b"]),
    ...each({}, ["a.toString() + b", "a.toFixed(2)"]),
  ],
  "functions and statements": [
    { code: "const deck = new Deck(a); return [deck.take(b), deck.draw(), deck.left(), Deck.small(a).left()];", a: "[1, 5]", top: DECK },
    {
      code: "const counter = new Counter(a); return counter.step(b) + counter.step(1);",
      top: "class Counter { constructor(start) { this.n = start; } step(by) { this.n = this.n + by; return this.n; } }",
    },
    { code: "half(a) + twice(b)", top: "const half = (n) => Math.floor(n / 2);\nconst twice = function (n) { return n * 2; };" },
    { code: "scaled(a) + scaled(a, b) + scaled(a, null)", top: "function scaled(n, by = 3) { return n * by; }" },
    { code: "SQUARES[a]", top: "const SQUARES = [];\nfor (const i of range(0, 9)) { SQUARES.push(i * i); }" },
    { code: "let turns = 0; do { turns = turns + 1; if (turns === b) { continue; } a = a - 2; } while (a > 0); return [turns, a];" },
  ],
  portable: [
    ...each({ portable: true, a: WORDS, b: WORDS }, [
      ...["&", "|", "^", "<<", ">>", ">>>"].map((operator) => `a ${operator} b`),
      "a ^= b; return a;",
    ]),
    ...each({ portable: true }, [
      "2 * ~a",
      '+("" + a) + b',
      "a -= b - 1; return a;",
      "a *= b + 1; return a;",
      "const old = a++; --b; return [old, a, b];",
      "`${a}${b} \"of\" ${a + b}\\n`",
      "{ a, b }",
      "a + 0xff + 1_000 + 1e3",
      "min(a, b, 2) + max(a, b, 0, 1) + max(a)",
      "range(a)",
      "let turns = 0; while (a < b) { a = a + 2; turns = turns + 1; } return turns;",
      "const seen = []; for (let i = a; i <= b; i++) { if (i === 2) { continue; } seen.push(i); } return seen;",
    ]),
    { code: "range(a, 4, b)", b: DIVISORS, portable: true },
    ...each({ portable: true, a: LISTS }, [
      "a.indexOf(9, b)",
      "a.includes(b)",
      "a.concat(a, [b])",
      "const list = a.slice(0, 9); list.reverse(); return list;",
      "const list = a.slice(0, 9); list.unshift(b, 1); return list;",
      "let list = [b, 1, 2]; const n = 1; list.length = n; return list;",
    ]),
    { code: "~a", a: WORDS, portable: true, differs: /wraps around/ },
    { code: "a++; return a;", a: '["1"]', portable: true, differs: /appends/ },
  ],
};
