// The shapes of code that the optimiser looks for, each often with one detail that must stop it.

import { below, condition, constant, expression, integer, isList, literal, path, scalar } from "./expressions.mjs";
import { LONE_IDIOMS } from "./lone_idioms.mjs";
import { scene } from "./scenes/scenes.mjs";
import { branch, declaration, exit, forOf, loop, statement, withPath } from "./statements.mjs";
import { ANY, BOOLEAN, INTEGER, POINT, TEXT, isScalar, member } from "./types.mjs";

/** Mostly nothing; else a statement that may spoil the idiom around it. */
const twist = (scope, chance = 30) => (scope.dice.percent(chance) ? `\n${statement(scope.inner({ depth: 0 }))}` : "");

/** Binds a value, and gives the declaration and the name. */
function bind(scope, type, value, isAssignable = false) {
  return [declaration(scope, type, value, isAssignable), scope.variables.at(-1).name];
}

/** A loop of an index up to `end`, in any spelling. */
function indexLoop(outer, end, body) {
  const scope = outer.inner({ depth: 0, isInLoop: true, log: null });
  const i = scope.declare(INTEGER);
  const from = scope.dice.pick([0, 0, 0, 0, 1, -1, below(outer, 3)]);
  const heads = [`const ${i} of range(${end})`, `const ${i} of range(${from}, ${end})`, `let ${i} = ${from}; ${i} ${scope.dice.word("< < < <=")} ${end}; ${i}++`, `let ${i} = ${end} - 1; ${i} >= 0; ${i}--`];
  return `for (${scope.dice.pick(heads)}) {\n${body(scope, i)}\n}`;
}

const near = ({ dice }, index) => `${index}${dice.pick(["", "", "", " + 1", " - 1"])}`;
const lengthOf = (scope, array, type) => scope.dice.pick([`${array}.length`, `${array}.length`, type.length, type.length + 1, below(scope, type.length + 2)]);
const isNumbers = (type) => isList(type) && type.item === INTEGER;
const isWritableRecord = (type) => type.kind === "record" && !type.isValue;

/** Gives `make` an array, mostly in a variable, so that the compiler may keep a view of it. */
const withArray = (wanted, use, make) => (scope) => withPath(scope, wanted, use, (code, type) => {
  if (!code.includes("[") && scope.dice.percent(30)) return make(scope, code, type);
  const [start, array] = bind(scope, type, code, scope.dice.percent(15));
  return `${start}\n${make(scope, array, type)}`;
});

export const IDIOMS = {
  ...LONE_IDIOMS,
  scene: [12, scene],
  build: [5, (scope) => {
    const type = scope.dice.pick(scope.program.containers.filter(isList));
    const array = scope.name(type);
    const filling = indexLoop(scope, scope.dice.pick([type.length, `${type.length} + ${below(scope, 3)}`, `${below(scope, 5)} - 1`]), (inner, i) => {
      const item = scope.dice.pick([literal, expression])(inner, type.item, scope.dice.below(2));
      return `${scope.dice.percent(70) ? `${array}.push(${item})` : `${array}[${i}] = ${item}`};${twist(inner, 15)}`;
    });
    scope.variables.push({ name: array, type });
    return `const ${array} = ${scope.dice.percent(85) ? "[]" : type.plain};\n${filling}`;
  }],
  fill: [4, withArray(isList, "change", (scope, array, type) =>
    indexLoop(scope, lengthOf(scope, array, type), (inner, i) => `${array}[${near(scope, i)}] = ${expression(scope, type.item, 0)};${twist(inner, 15)}`))],
  copy: [5, withArray(isList, "change", (scope, array, type) => {
    const [start, source] = bind(scope, type, expression(scope, type, 0));
    const step = (i) => (scope.dice.percent(30) ? `${array}.push(${source}[${i}]);` : `${array}[${near(scope, i)}] = ${source}[${near(scope, i)}];`);
    return `${start}\n${indexLoop(scope, lengthOf(scope, source, type), (inner, i) => step(i) + twist(inner, 15))}`;
  })],
  gather: [3, withArray(isList, "read", (scope, source, type) => {
    const [start, copy] = bind(scope, type, scope.dice.percent(75) ? "[]" : expression(scope, type, 0));
    const inner = scope.inner();
    const item = inner.declare(type.item);
    return `${start}\nfor (const ${item} of ${source}) ${scope.dice.percent(35) ? `if (${condition(inner)}) ` : ""}${copy}.push(${item});`;
  })],
  scan: [6, withArray(isNumbers, "read", (scope, array, type) => {
    const [start, sum] = bind(scope, INTEGER, constant(scope), true);
    const body = (inner, i) => `${twist(inner)}\n${sum} ${scope.dice.word("+= += -= ^=")} ${array}[${near(scope, i)}]${scope.dice.pick(["", " || 0", ` * ${integer(inner, 0)}`])};${twist(inner)}`;
    return `${start}\n${indexLoop(scope, lengthOf(scope, array, type), body)}`;
  })],
  changedUnderLoop: [7, withArray(isList, "change", (scope, array, type) => {
    const [start, alias] = bind(scope, type, scope.dice.percent(50) ? array : expression(scope, type, 0));
    const [counter, turns] = bind(scope, INTEGER, "0", true);
    const item = expression(scope, type.item, 0);
    const changes = [`${alias}.push(${item})`, `${alias}.pop()`, `${alias}.shift()`, `${alias}.unshift(${item})`, `${alias}.reverse()`, `${alias}.length = 1`,
      `${alias}[${turns}] = ${item}`, `${alias}[${alias}.length + 1] = ${item}`, `${alias}[${type.length}] = ${item}`];
    const change = `if (${turns}++ < ${scope.dice.between(1, 3)}) ${scope.dice.pick(changes)};`;
    return `${start}\n${counter}\n${loop(scope, (inner) => {
      if (scope.dice.percent(50)) return `for (const ${inner.declare(type.item)} of ${array}) {\n${change}`;
      const i = inner.declare(INTEGER);
      return `for (let ${i} = 0; ${i} < ${lengthOf(scope, array, type)}; ${i}++) {\n${change}\n${declaration(inner, type.item, `${array}[${i}]`)}`;
    })}`;
  })],
  swap: [2, withArray(isList, "change", (scope, array, type) => {
    const [first, i] = bind(scope, INTEGER, below(scope, type.length));
    const [second, kept] = bind(scope, type.item, `${array}[${i}]`);
    return `${first}\n${second}\n${array}[${i}] = ${array}[0];\n${array}[0] = ${kept};`;
  })],
  guardedIndex: [3, withArray(isList, "read", (scope, array, type) => {
    const [start, i] = bind(scope, INTEGER, `${below(scope, type.length + 3)} - 1`, true);
    const test = `${i} ${scope.dice.pick([">= 0", "> 0", ">= -1"])} && ${i} ${scope.dice.word("< <=")} ${lengthOf(scope, array, type)}`;
    return `${start}\n${bind(scope, ANY, `${test} ? ${array}[${scope.dice.pick([i, i, `++${i}`, `${i} - 1`])}] : null`)[0]}`;
  })],
  overTable: [5, (scope) => {
    const found = scope.dice.pick(scope.variables.filter(({ type, isFrozen }) => isFrozen && isList(type)));
    return found && forOf(scope, found.name, found.type.item, true);
  }],
  nested: [6, (outer) => {
    const { dice } = outer;
    const [start, sum] = bind(outer, INTEGER, "0", true);
    const tables = outer.variables.filter(({ type, isFrozen }) => isFrozen && isList(type));
    const { name, type } = (dice.percent(65) && dice.pick(tables)) || { name: dice.pick(["range(3)", "range(-1, 2)", "[-1, 1]"]), type: { item: INTEGER } };
    return `${start}\n${indexLoop(outer, dice.pick([2, below(outer, 4)]), (scope) => {
      const item = scope.declare(type.item, { isFrozen: !isScalar(type.item) });
      const leaving = dice.percent(60) ? `if (${condition(scope)}) ${exit(scope) ?? "break;"}` : "";
      return `for (const ${item} of ${name}) {\n${leaving}${twist(scope)}\n${sum} = ${sum} * 2 + ${integer(scope)};\n}`;
    })}`;
  }],
  inPlace: [4, withArray(isNumbers, "change", (scope, array, type) => indexLoop(scope, lengthOf(scope, array, type), (inner, i) => {
    const [place, other] = [0, 1].map(() => `${array}[${near(scope, i)}]`);
    const values = [`${place} + ${i}`, `max(${place}, ${i})`, `${other} * 2 - 1`, `(${place} || 0) + 1`, `${place} | 1`, `${place} + ${integer(inner)}`];
    return `${place} = ${scope.dice.pick(values)};${twist(inner)}`;
  }))],
  tested: [6, (scope) => {
    const { predicate } = scope.program;
    if (!predicate) return null;
    const [[first, a], [second, b]] = [0, 1].map(() => bind(scope, INTEGER, `${below(scope, 9)} - 2`, true));
    const test = `${scope.dice.pick(["", "", "!"])}${predicate}(${a}, ${scope.dice.pick([b, b, a, `${a}++`, `(${a} = ${b})`])})`;
    const last = scope.inner({ depth: 1 });
    return `${first}\n${second}\nif (${test}) ${branch(last, test)} else ${branch(last, test)}`;
  }],
  aliasedRecord: [4, (scope) => withPath(scope, isWritableRecord, "change", (code, type) => {
    const { key, type: field } = scope.dice.pick(type.fields);
    const [first, object] = bind(scope, type, scope.dice.percent(60) ? literal(scope, type, 0) : code, true);
    const [second, alias] = bind(scope, type, scope.dice.pick([object, `${condition(scope)} ? ${object} : ${code}`, `[${object}][0]`, `{ k: ${object} }.k`]));
    const write = `${member(alias, key)} = ${expression(scope, field)};`;
    return `${first}\n${second}${twist(scope)}\n${write}\n${bind(scope, field, member(object, key))[0]}`;
  })],
  carriedPoint: [3, (scope) => {
    const [first, point] = bind(scope, POINT, expression(scope, POINT), true);
    const [second, before] = bind(scope, POINT, point, true);
    const moved = (inner) => scope.dice.pick([`${point} = { x: ${point}.z, z: ${point}.x + ${integer(inner, 0)} };`, `${point}.x += ${integer(inner, 0)};`]);
    return `${first}\n${second}\n${indexLoop(scope, below(scope, 4), (inner) => `${before} = ${point};\n${moved(inner)}${twist(inner)}`)}`;
  }],
  identity: [3, (scope) => withPath(scope, (type) => type.kind === "record", "assign", (place, type) => {
    const [start, object] = bind(scope, type, expression(scope, type));
    const test = scope.dice.pick([`${place} === ${object}`, `[${place}].includes(${object})`, `[${object}, ${place}].indexOf(${place}) === 0`]);
    return `${start}\nif (${condition(scope)}) ${place} = ${object};\n${bind(scope, BOOLEAN, test)[0]}`;
  })],
  // Objects that nothing else touches, so that this one use is all that keeps them from a simpler layout.
  loneUse: [12, (scope) => {
    const { dice } = scope;
    const [n, a, b] = [INTEGER, POINT, POINT].map((type) => scope.name(type));
    const fresh = dice.pick([`{ x: ${n}, z: 1 }`, `{ z: 1, x: ${n} }`]);
    const other = dice.pick([`${below(scope, 2)} ? ${a} : ${fresh}`, `[${a}, ${fresh}][${below(scope, 2)}]`, `(${n} & 1 && ${a}) || ${fresh}`]);
    const uses = [`${a} === ${b}`, `${b} !== ${a}`, `{ k: ${a} }.k === ${b}`, `[${a}].includes(${b})`, `[${b}, ${a}].indexOf(${a})`, `${b}.x++ + ${a}.x`,
      `[${b}.hp = ${dice.word("[][0] 1")}, has(${a}, "hp")]`, `keys(${b})`];
    return `const ${n} = ${integer(scope, 0)};\nconst ${a} = { x: ${n}, z: 1 };\nconst ${b} = ${other};\n${scope.log ? `${scope.log}.push(${dice.pick(uses)});` : bind(scope, ANY, dice.pick(uses))[0]}`;
  }],
  order: [4, (scope) => {
    const place = path(scope, INTEGER, "assign")?.code;
    const change = scope.dice.pick([`(${place} = ${integer(scope, 0)})`, `${place}++`, `(${place} -= 2)`]);
    const forms = [`${place} - ${change} * ${place}`, `(${place} += ${change})`, `max(${place}, ${change}, ${place})`, `{ x: ${place}, z: ${change} }.x`, `${place} < ${change} ? ${place} : -${place}`];
    return place && bind(scope, INTEGER, scope.dice.pick(forms))[0];
  }],
  targetFirst: [2, (scope) => withPath(scope, isList, "assign", (place, type) => {
    const [start, old] = bind(scope, type, place);
    const [item, other] = [expression(scope, type.item, 0), literal(scope, type, 0)];
    const forms = [`${place}[0] = (${place} = ${other})[1]`, `${place}.push((${place} = ${other})[0])`, `${old}[${old}.push(${item}) - 2] = ${old}.pop()`, `${old}[1] = ${old}.shift()`];
    return `${start}\n${scope.dice.pick(forms)};`;
  })],
  growth: [4, (scope) => {
    if (!scope.program.hasLargeNumbers) return null;
    const [start, n] = bind(scope, INTEGER, `${constant(scope)} + ${below(scope, 4)}`, true);
    const steps = [`${n} += ${constant(scope)}`, `${n} = ${n} * ${scope.dice.word("2 -3 1000003 94906267")} + 1`, `${n} *= ${n}`, `${n}++`, `${n} = (${n} * 1103515245 + 12345) % 2147483648`, `${n} = ${n} + ${constant(scope)} - ${constant(scope)}`];
    return `${start}\n${indexLoop(scope, scope.dice.between(2, 9), (inner) => `${scope.dice.pick(steps)};${twist(inner)}`)}`;
  }],
  builtText: [3, (scope) => {
    const [start, joined] = bind(scope, TEXT, expression(scope, TEXT, 0), true);
    return `${start}\n${indexLoop(scope, 3, (inner, i) => `${joined} = ${scope.dice.pick([`${joined} + ${i}`, `${i} + "," + ${scalar(inner, 0)}`, `${scalar(inner, 0)} + ${joined}`])};${twist(inner)}`)}`;
  }],
  tally: [3, (scope) => withPath(scope, (type) => type.kind === "table" && isScalar(type.item), "change", (counts) =>
    indexLoop(scope, 4, (inner, i) => {
      const [start, key] = bind(inner, TEXT, scope.dice.pick([`${i} % 2 + "," + ${integer(inner, 0)}`, `"" + (5 - ${i})`, `"k" + ${i}`]));
      return `${start}\n${counts}[${key}] = ${scope.dice.pick([`(${counts}[${key}] || 0) + 1`, `has(${counts}, ${key}) ? ${counts}[${key}] + 1 : 1`])};`;
    }))],
  // Calls in a loop's head cost budget, and each way out of the body passes another number of them.
  costlyHead: [7, (scope) => {
    const { dice } = scope;
    const [start, n] = bind(scope, INTEGER, below(scope, 3), true);
    const test = dice.pick([`abs(${n}) < 5`, `${n} < min(5, ${n} + 2)`, `${n} < 2 || abs(${n}) < 5`]);
    const head = dice.pick([`while (${test}) {\n${n}++;`, `for (; ${test}; ${n} = max(${n} + 1, 0)) {`]);
    const leaving = dice.percent(50) ? "break;" : exit(scope.inner({ isInLoop: true }));
    return `${start}\n${head}\nif (${n} === ${dice.between(2, 4)}) ${leaving ?? "continue;"}\n}`;
  }],
  longLoop: [0.3, (scope) => {
    if (scope.isInLoop || !scope.hasG) return null;
    const [start, sum] = bind(scope, INTEGER, "0", true);
    return `${start}\nif (g.tick === 2) for (const i of range(${scope.dice.between(6000, 11000)})) ${sum} += ${scope.dice.pick(["i", "4294967295", "i * i * i * i"])};`;
  }],
};
