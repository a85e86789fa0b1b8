// Writes games that are large in one way each.

import { readFileSync } from "node:fs";
import { parse } from "acorn";

/** Examples without cards or `controls`, which need nothing of `meta`. */
const EXAMPLES = ["bomber", "air-hockey", "draughts", "four-in-a-row", "minichess", "reversi", "shooter", "siege", "territory", "yacht"];

/** @param {number} count @param {(index: number) => string} part */
const repeated = (count, part) => Array.from({ length: count }, (_, index) => part(index)).join("");

/** A game that adds `value`, which may use the random number `n`, to its state in each frame. @param {string} value */
const summing = (value) => `
function setup(g) { g.state.sum = 0; }
function tick(g, input) {
  const n = g.random(1000000);
  g.state.sum = (g.state.sum + ${value}) % 1000003;
  if (g.tick === 100) { g.drawMatch(); }
}
function bot(g, owner) { return {}; }
`;

/** An example with `part` after each top-level name, and with a state of its own. @param {number} part */
function renamed(part) {
  const source = readFileSync(new URL(`../../examples/${EXAMPLES[part % EXAMPLES.length]}/game.js`, import.meta.url), "utf8");
  /** @type {any} */
  const program = parse(source, { ecmaVersion: 2022 });
  /** @type {any[]} */
  const declarations = program.body.flatMap((/** @type {any} */ node) => node.declarations ?? node);
  const names = new Set(declarations.map((node) => node.id.name));
  /** @type {[number, string][]} */
  const insertions = [];
  /** @param {any} node */
  const visit = (node) => {
    if (node.type === "Identifier" && names.has(node.name)) insertions.push([node.end, `_${part}`]);
    if (node.object?.name === "g" && node.property.name === "state") insertions.push([node.end, `.part${part}`]);
    for (const [role, children] of Object.entries(node)) {
      const isKey = (role === "key" || role === "property") && !node.computed;
      if (!isKey) [children].flat().filter((child) => child?.type).forEach(visit);
    }
  };
  visit(program);
  return insertions.sort((a, b) => b[0] - a[0]).reduce((text, [at, added]) => text.slice(0, at) + added + text.slice(at), source);
}

/** Each match is one of the examples. @param {number} lines */
function long(lines) {
  let [source, parts] = ["", 0];
  while (source.split("\n").length < lines) source += renamed(parts++);
  const chosen = (/** @type {(part: number) => string} */ code) => repeated(parts, (part) => `  if (g.state.part === ${part}) { ${code(part)} }\n`);
  return `${source}
function setup(g) {
  g.state.part = g.random(${parts});
${chosen((part) => `g.state.part${part} = {}; setup_${part}(g);`)}}
function tick(g, input) {\n${chosen((part) => `tick_${part}(g, input);`)}}
function bot(g, owner) {\n${chosen((part) => `return bot_${part}(g, owner);`)}}
`;
}

/** @param {number} items @param {(index: number) => string} item */
const table = (items, item) => `const TABLE = [\n${repeated(items, (index) => `  ${item(index)},\n`)}];\n`;

/** @param {number} branches */
function chain(branches) {
  const branch = (/** @type {number} */ index) => `if (code === ${index}) {\n    s.last = "case ${index}";\n    gain = s.sum % ${index + 2};\n  } else `;
  return `function choose(s, code) {\n  let gain = 0;\n  ${repeated(branches, branch)}{\n    gain = 1;\n  }\n  return gain;\n}\n`;
}

/** Every call is written twice; `n` decides how many of them run. @param {number} depth */
function doubling(depth) {
  const level = (/** @type {number} */ index) => `function f${index}(n) { return n < 2 ? n : f${index + 1}(div(n, 3)) + f${index + 1}(div(n, 5)); }\n`;
  return `${repeated(depth, level)}function f${depth}(n) { return n; }\n`;
}

/** One function of branches and short loops, four lines for each variable. @param {number} lines */
function longFunction(lines) {
  const step = (/** @type {number} */ index) => `  const roll${index} = s.cells[${index % 16}] + g.random(${index % 7 + 2});
  if (roll${index} % 3 === ${index % 3}) s.sum = (s.sum + roll${index} * ${index + 1}) % 1000;
  else s.cells[${(index * 5) % 16}] = (roll${index} + s.sum) % 89;
  for (const unit of s.units) unit.x += unit.x > roll${index} ? -1 : 2;
`;
  return `function setup(g) { g.state = { sum: 0, cells: range(0, 16), units: [{ x: 0 }, { x: 9 }] }; }
function tick(g, input) {\n  const s = g.state;\n${repeated(lines / 4, step)}}\nfunction bot(g, owner) { return {}; }\n`;
}

/** A state with so many fields, each of which a line of `tick` writes. @param {number} count */
function manyFields(count) {
  const update = (/** @type {number} */ index) => `  s.f${index} = (s.f${index} + s.f${(index + 1) % count}) % 1000;\n`;
  return `function setup(g) { g.state = {\n${repeated(count, (index) => `  f${index}: ${index},\n`)}}; }
function tick(g, input) {\n  const s = g.state;\n${repeated(count, update)}}\nfunction bot(g, owner) { return {}; }\n`;
}

/** @type {Record<string, { size: number, write: (size: number) => string }>} */
export const SHAPES = {
  lines: { size: 5000, write: long },
  numbers: { size: 100000, write: (size) => table(size, (index) => `${(index * 7919) % 100003}`) + summing("TABLE[n % TABLE.length]") },
  objects: {
    size: 100000,
    write: (size) => table(size, (index) => `{ name: "item ${index}", cost: ${index % 97} }`) + summing("TABLE[n % TABLE.length].cost"),
  },
  local: {
    size: 100000,
    write: (size) => `function pick(n) {\n${table(size, (index) => `${index % 1001}`)}return TABLE[n % TABLE.length];\n}${summing("pick(n)")}`,
  },
  function: { size: 5000, write: longFunction },
  fields: { size: 2000, write: manyFields },
  branches: { size: 500, write: (size) => chain(size) + summing(`choose(g.state, n % ${size + 1})`) },
  calls: { size: 40, write: (size) => doubling(size) + summing("f0(n)") },
};
