// What scenes are written with. A scene is a block of ordinary JavaScript with variables of its own, which logs what it
// computes. It may read `n`, a number from 0 to 5 that the compiler does not know.

import { probe } from "../statements.mjs";
import { ANY } from "../types.mjs";

/** A test of `n` that holds in some frames only. */
export const sometimes = ({ dice }) => dice.pick(["n % 2 === 0", "n % 3 === 1", "n > 2", "n < 4", "n !== 3"]);

/**
 * Chooses the text for each place in a scene. A place lists its plain text first, and then details that may forbid an
 * optimisation. Half of all scenes are plain, and most of the others have one detail.
 */
export function vary({ dice }, places) {
  const chosen = Object.fromEntries(Object.entries(places).map(([place, [plain]]) => [place, plain]));
  const details = Object.entries(places).flatMap(([place, [, ...texts]]) => texts.map((text) => [place, text]));
  const count = dice.percent(50) ? 0 : 1 + Number(dice.percent(20));
  return { ...chosen, ...Object.fromEntries(dice.times(count, count, () => dice.pick(details))) };
}

/** Adds a top-level function, and gives its name, which starts with `stem`. */
export function defineFunction(scope, stem, parameters, body) {
  const name = scope.name(ANY, stem);
  scope.program.definitions.push(`function ${name}(${parameters}) {\n${body}\n}`);
  return name;
}

/** Adds a top-level constant, and gives its name, which starts with `stem`. */
export function defineConstant(scope, stem, value) {
  const name = scope.name(ANY, stem);
  scope.program.definitions.push(`const ${name} = ${value};`);
  return name;
}

/** Small functions that any scene may call. A program gets those that it mentions. */
const LIBRARY = {
  assign: "(target, source) {\nfor (const key of keys(source)) target[key] = source[key];\nreturn target;\n}",
  getKey: "(object, key) {\nreturn object[key];\n}",
  setKey: "(object, key, value) {\nobject[key] = value;\nreturn value;\n}",
  itself: "(value) {\nreturn value;\n}",
  dropLast: "(list) {\nreturn list.pop();\n}",
  append: "(list, item) {\nlist[list.length] = item;\nreturn list.length;\n}",
  isSame: "(a, b) {\nreturn a === b;\n}",
};

export const libraryFor = (source) => Object.entries(LIBRARY).filter(([name]) => source.includes(`${name}(`)).map(([name, rest]) => `function ${name}${rest}`);

export const show = (scope, ...values) => `${scope.log}.push(${values.join(", ")});`;

/** Logs values that are meant to be numbers, in ways that go wrong if the compiler overlooks that one may be missing. */
export function showNumbers(scope, ...values) {
  const { dice } = scope;
  const seen = values.map((value) => dice.pick([value, value, value, `${value} || -1`, `${value} < 1000`, `"" + ${value}`, probe(scope, value)]));
  // Arithmetic on a missing value stops the match, so it has a statement of its own.
  return `${show(scope, ...seen)}${dice.percent(25) ? `\n${show(scope, `${dice.pick(values)} + 1`)}` : ""}`;
}

/** The length of an array, and whether it is at its least or its greatest, as arguments for `show`. */
export const lengthAndExtreme = (scope, array) => `${array}.length, ${probe(scope, `${array}.length`, scope.dice.percent(70))}`;

/** The head of a loop that counts from 0 up to `end`. */
export const upTo = ({ dice }, counter, end) =>
  dice.pick([`let ${counter} = 0; ${counter} < ${end}; ${counter}++`, `let ${counter} = 0; ${counter} < ${end}; ${counter} += 1`, `const ${counter} of range(${end})`]);

/** Heads that differ a little from the one of `upTo`. */
export const nearlyUpTo = (i, end) => [
  `let ${i} = 1; ${i} < ${end}; ${i}++`, `let ${i} = 0; ${i} < ${end}; ${i} += 2`, `let ${i} = 0; ${i} <= ${end}; ${i}++`, `let ${i} = 0; ${i} < ${end} - 1; ${i}++`,
  `let ${i} = ${end} - 1; ${i} >= 0; ${i}--`, `let ${i} = 0; ${i} < ${end} && ${i} !== n; ${i}++`, `let ${i} = n % 2; ${i} < ${end}; ${i}++`,
  `let ${i} = 0; ${i} < min(${end}, n - 1); ${i}++`, `const ${i} of range(0, ${end}, 2)`,
];

/** A loop whose head is from `upTo` or `nearlyUpTo`. Its counter is a variable if the body steps it. */
export const counting = (head, body) => `for (${/\b[a-z](\+\+|--)/.test(body) ? head.replace("const", "let") : head}) {\n${body}\n}`;
