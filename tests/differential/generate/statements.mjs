// Blocks, and the statements of the language. Each production takes the scope, and declares its variables in it.

import { below, call, condition, constant, expression, integer, isKeyed, isList, keyFor, ordering, path } from "./expressions.mjs";
import { ANY, INTEGER, TEXT, isScalar } from "./types.mjs";

/** Literals from here up stand for the greatest (even) or least (odd) value that their comparison meets. */
export const FIRST_PROBE = 777_000_000;

/**
 * Compares a number with the extreme that it really reaches. If the compiler's bounds on it are too tight by
 * even 1, it folds the comparison, and the log shows it.
 */
export function probe({ dice, program }, number, isLeast = dice.percent(45)) {
  return `${number} ${isLeast ? "<=" : ">="} ${FIRST_PROBE + 2 * program.probes++ + Number(isLeast)}`;
}

/** Logs these variables. Often only a part of a container, which then need not exist at all. */
export function observe(scope, variables) {
  const { dice } = scope;
  const shown = variables.flatMap((variable) => {
    const { name, type } = variable;
    if (type === INTEGER) return dice.percent(60) ? [name, probe(scope, name)] : [name];
    if (isScalar(type) || dice.percent(50)) return [name];
    const part = path(scope.inner({ variables: [variable] }), isScalar)?.code ?? name;
    return isList(type) ? [part, probe(scope, `${name}.length`)] : [part];
  });
  return scope.log && shown.length > 0 ? `${scope.log}.push(${shown.join(", ")});` : "";
}

export function statement(scope) {
  const { dice, program } = scope;
  program.room--;
  const kind = dice.below(100);
  const special = (kind < 18 && scope.depth > 0 && program.idioms) || (kind >= 88 && scope.hasG && program.hostCalls);
  const nests = kind < 48 && scope.depth > 0 && program.room > 0;
  return (special && dice.produce(special, scope)) || dice.produce(nests ? COMPOUND : SIMPLE, scope);
}

/** Statements, and then a look at the variables from `first` on. */
export function statements(scope, low, high, first = scope.variables.length) {
  const written = scope.dice.times(low, high, () => statement(scope));
  return [...written, observe(scope, scope.variables.slice(first))].filter(Boolean).join("\n");
}

export function exit(scope) {
  if (scope.isInLoop && scope.dice.percent(75)) return scope.dice.word("break; continue;");
  return scope.result && `return ${expression(scope, scope.result)};`;
}

export function branch(outer, test) {
  const scope = outer.inner({ depth: outer.depth - 1 });
  // The numbers in the test, which the compiler now knows more about.
  const compared = scope.variables.filter(({ name, type }) => type === INTEGER && new RegExp(`\\b${name}\\b`).test(test)).slice(-2);
  const narrowed = scope.log && compared.length > 0 ? `${scope.log}.push(${compared.flatMap(({ name }) => [probe(scope, name, false), probe(scope, name, true)]).join(", ")});\n` : "";
  return `{\n${narrowed}${statements(scope, 1, 2)}\n${(scope.dice.percent(15) && exit(scope)) || ""}\n}`;
}

/** `head` declares the loop's variables in the scope that it is given. */
export function loop(outer, head) {
  const scope = outer.inner({ depth: outer.depth - 1, isInLoop: true });
  const opening = head(scope);
  if (!opening) return null;
  // Without a log, the body may leave every array alone, and results go to a sum.
  if (!scope.log || !scope.dice.percent(50)) return `${opening}\n${statements(scope, 1, 3, outer.variables.length)}\n}`;
  scope.log = null;
  const body = statements(scope, 0, 2);
  const sum = outer.declare(INTEGER, { isAssignable: true });
  return `let ${sum} = 0;\n${opening}\n${body}\n${sum} ${scope.dice.pick(["+=", "-=", `= ${sum} * 3 +`])} ${integer(scope)};\n}`;
}

/** A loop over this array. */
export function forOf(outer, array, item, isFrozen = false) {
  const isAssignable = outer.dice.percent(15);
  return loop(outer, (scope) => `for (${isAssignable ? "let" : "const"} ${scope.declare(item, { isAssignable, isFrozen })} of ${array}) {`);
}

export function declaration(scope, type, value, isAssignable = scope.dice.percent(isScalar(type) ? 55 : 30)) {
  return `${isAssignable ? "let" : "const"} ${scope.declare(type, { isAssignable })} = ${value};`;
}

export function withPath(scope, wanted, use, make) {
  const found = path(scope, wanted, use);
  return found && make(found.code, found.type);
}

function tripCount(scope) {
  return (scope.dice.percent(35) && withPath(scope, isList, "read", (array) => `${array}.length`)) ||
    (scope.dice.percent(50) ? below(scope, 6) : `${scope.dice.below(6)}`);
}

function rangeArguments(scope) {
  const { dice } = scope;
  const start = dice.percent(50) ? constant(scope) : (scope.number() ?? "1");
  const step = dice.pick(["1", "2", "3", `${below(scope, 3)} + 1`]);
  return dice.pick([tripCount(scope), tripCount(scope), `1, ${tripCount(scope)}`, `${start}, ${start} + 5, ${step}`, `${start} + 4, ${start}, -(${step})`]);
}

const COMPOUND = {
  if: [10, (scope) => {
    const test = condition(scope, 2);
    return `if (${test}) ${branch(scope, test)}`;
  }],
  ifElse: [8, (scope) => {
    const tests = scope.dice.times(1, 2, () => condition(scope));
    return `${tests.map((test) => `if (${test}) ${branch(scope, test)} else `).join("")}${branch(scope, tests.join())}`;
  }],
  overArray: [7, (scope) => withPath(scope, isList, "read", (array, type) => forOf(scope, array, type.item))],
  overLiteral: [3, (scope) => {
    const type = scope.someType();
    return forOf(scope, `[${scope.dice.times(0, 4, () => expression(scope, type, 0)).join(", ")}]`, type);
  }],
  overAnything: [1, (scope) => withPath(scope, ANY, "read", (value) => forOf(scope, `${value} && ${value}.length ? ${value} : [${value}]`, ANY))],
  overRange: [6, (scope) => forOf(scope, `range(${rangeArguments(scope)})`, INTEGER)],
  overKeys: [3, (outer) => withPath(outer, isKeyed, "read", (object, type) => loop(outer, (scope) => {
    const key = scope.declare(TEXT);
    const change = scope.dice.pick(["", "", `${object}[${key} + "z"] = ${expression(scope, type.item ?? INTEGER, 0)};`, `${object}[${key}] = ${object}[${key}];`]);
    return `for (const ${key} of keys(${object})) {\n${declaration(scope, type.item ?? ANY, `${object}[${key}]`)}\n${change}`;
  }))],
  counted: [6, (outer) => loop(outer, (scope) => {
    const { dice } = scope;
    const [count, start] = [tripCount(scope), constant(scope)];
    const i = scope.declare(INTEGER, { isAssignable: dice.percent(20) });
    const heads = [`0; ${i} ${dice.word("< < <= !==")} ${count}; ${i}++`, `${count} - 1; ${i} >= 0; ${i}--`, `${start}; ${i} < ${start} + 5; ${i} += 2`, `1; ${i} < 40; ${i} *= 3`];
    return `for (let ${i} = ${dice.pick(heads)}) {`;
  })],
  while: [3, (outer) => {
    const start = declaration(outer, INTEGER, tripCount(outer), true);
    const left = outer.variables.at(-1).name;
    const heads = [`while (${left}-- > 0) {`, `while (${left} < 6 && ${condition(outer)}) {\n${left}++;`, `for (;;) {\nif (++${left} ${ordering(outer)} 4 || ${left} > 6) break;`];
    return `${start}\n${loop(outer, () => outer.dice.pick(heads))}`;
  }],
  countedOutside: [2, (outer) => {
    const start = [tripCount(outer), "0"].map((value) => declaration(outer, INTEGER, value, true)).join("\n");
    const [end, i] = outer.variables.slice(-2).map(({ name }) => name);
    const change = outer.dice.pick(["", "", `${end}--;`, `if (${i} === 1) ${i}++;`]);
    return `${start}\n${loop(outer, () => `for (; ${i} ${outer.dice.word("< <=")} ${outer.dice.pick([end, `min(${end}, 4)`])}; ${i}++) {\n${change}`)}`;
  }],
  shadowing: [0.5, (outer) => {
    const name = outer.number();
    const scope = outer.inner({ depth: outer.depth - 1 });
    return name && `{\nlet ${name} = ${constant(scope)};\n${statements(scope, 1, 2)}\n}`;
  }],
};

const SIMPLE = {
  number: [10, (scope) => declaration(scope, INTEGER, integer(scope, 2))],
  variable: [12, (scope) => {
    const type = scope.someType();
    return declaration(scope, type, expression(scope, type, 2));
  }],
  unset: [1, (scope) => {
    const [type, test] = [scope.someType(), condition(scope)];
    const value = expression(scope, type);
    const name = scope.declare(scope.program.hasMixedKinds ? type : ANY, { isAssignable: true });
    return `let ${name};\nif (${test}) ${name} = ${value};`;
  }],
  assignment: [14, (scope) => withPath(scope, (type) => type !== scope.program.state, "assign", (place, type) => `${place} = ${expression(scope, type, 2)};`)],
  update: [8, (scope) => withPath(scope, INTEGER, "assign", (place) => `${place} ${scope.dice.word("+= += += -= -= *= %= ^= |= &= <<= >>= >>>=")} ${integer(scope)};`)],
  step: [2, (scope) => withPath(scope, INTEGER, "assign", (place) => `${place}${scope.dice.word("++ --")};`)],
  append: [1, (scope) => withPath(scope, TEXT, "assign", (place) => `${place} += ${integer(scope, 0)};`)],
  resize: [7, (scope) => withPath(scope, (type) => isList(type) && (type.isResized || scope.dice.percent(10)), "change", (array, type) => {
    const item = expression(scope, type.item);
    const changes = [`.push(${item})`, `.push(${item}, ${item})`, `.unshift(${item})`, ".pop()", ".shift()", ".reverse()", `[${array}.length] = ${item}`,
      `[${below(scope, type.length + 3)}] = ${item}`, `.length = min(${array}.length, ${below(scope, 4)})`];
    return `${array}${scope.dice.pick(changes)};`;
  })],
  computed: [2, (scope) => withPath(scope, (type) => isKeyed(type) && !type.isValue, "change", (object, type) =>
    `${object}[${keyFor(scope, type, object)}] = ${expression(scope, type.item ?? (scope.program.hasMixedKinds ? ANY : INTEGER))};`)],
  intoAnything: [3, (scope) => withPath(scope, ANY, "change", (target) => {
    const value = expression(scope, ANY);
    return `if (${target} && ${target} !== true) ${target}${scope.dice.pick([`.x = ${value}`, `[${expression(scope, ANY, 0)}] = ${value}`, `.push(${value})`, `[1] = ${target}`])};`;
  })],
  cycle: [0.5, (scope) => withPath(scope, (type) => !isScalar(type) && !type.isValue, "change", (target, type) =>
    `${target}${isList(type) ? `[${type.length}]` : ".self"} = ${scope.dice.percent(50) ? target : expression(scope, type, 0)};`)],
  call: [5, (scope) => call(scope, 1)?.concat(";")],
  unused: [1, (scope) => `(${expression(scope, scope.someType(), 2)});`],
  print: [1.5, (scope) => `console.log(${scope.dice.times(0, 3, () => expression(scope, scope.someType(), 1)).join(", ")});`],
  exit: [3, (scope) => exit(scope)?.replace(/^/, () => `if (${condition(scope)}) `)],
  look: [4, (scope) => scope.log && `${scope.log}.push(${scope.dice.pick([condition, integer, () => probe(scope, integer(scope, 2))])(scope, 2)});`],
};
