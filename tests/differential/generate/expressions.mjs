// Expressions of a wanted type. Each production takes the scope and the depth that is left for its operands.

import { ANY, BOOLEAN, INTEGER, KEYS, POINT, TEXT, isScalar } from "./types.mjs";

/** Where the compiler widens a bound, and where a number changes its form. */
const EDGE_BITS = [4, 7, 8, 10, 16, 24, 25, 26, 27, 30, 31, 31, 32, 32];
const LARGE_EDGE_BITS = [31, 32, 40, 50, 51, 52, 52, 53, 53, 53, 54, 62, 63, 64, 70];
const ODD_STRINGS = ["", "-3", "007", "-0", "1.5", "4294967294", "4294967295", "9007199254740993", "null", "true", "undefined", "é", "\\uffff", "😀", "e1", "player1"];

export const integer = (scope, depth = 1) => expression(scope, INTEGER, depth);
export const scalar = (scope, depth = 1) => expression(scope, scope.dice.pick(scope.program.scalars), depth);
export const isList = (type) => type.kind === "list";
export const isKeyed = (type) => type.kind === "record" || type.kind === "table";
export const ordering = ({ dice }) => dice.word("< <= > >=");

export function constant({ dice, program }) {
  if (dice.percent(program.hasLargeNumbers ? 65 : 90)) return dice.percent(85) ? `${dice.below(9)}` : `(-${dice.between(1, 5)})`;
  const edge = 2n ** BigInt(dice.pick(program.hasLargeNumbers ? LARGE_EDGE_BITS : EDGE_BITS)) + BigInt(dice.between(-3, 1));
  return dice.percent(70) ? `${edge}` : `(-${edge})`;
}

/** From 0 to `count` - 1, in a way that the compiler can prove, and unknown to it. */
export function below(scope, count) {
  const { dice } = scope;
  if (scope.changesWorld && dice.percent(40)) return `g.random(${count})`;
  if (scope.hasG && dice.percent(40)) return `(g.tick % ${count})`;
  const number = scope.number() ?? (scope.hasG ? "g.tick" : dice.below(9));
  return dice.pick([`(abs(${number}) % ${count})`, `(${number} & ${count - 1})`, `max(0, min(${number}, ${count - 1}))`]);
}

function usualKey(scope, type) {
  const keys = type.keys ?? type.fields.map(({ key }) => key);
  const choice = below(scope, 2);
  if (keys[0] === "0") return choice;
  if (keys[0] === "k0") return `"k" + ${choice}`;
  return scope.dice.percent(40) ? `"${scope.dice.pick(keys)}"` : `${choice} ? "${keys[0]}" : "${keys.at(-1)}"`;
}

/** A key for `target`, which has this type. */
export function keyFor(scope, type, target) {
  const { dice, program } = scope;
  if (!isList(type)) return dice.percent(70) ? usualKey(scope, type) : dice.pick([below(scope, 4), text(scope), text(scope), dice.word("true null -1 4294967295")]);
  if (program.isReckless && dice.percent(10)) return dice.pick([`"${dice.below(3)}"`, '"length"', "-1", text(scope), `${target}.length`]);
  if (dice.percent(12)) return dice.pick([scope.number() ?? "0", below(scope, type.length + 1), `${below(scope, type.length + 1)} - 1`]);
  if (type.isResized && dice.percent(30) && !target.includes("[")) return `${target}.length - 1`;
  return dice.percent(45) ? `${dice.below(type.length)}` : below(scope, type.length);
}

/** See `Scope.path`. `wanted` is a type, or a test of one. */
export function path(scope, wanted, use = "read") {
  const fits = typeof wanted === "function" ? wanted : (type) => type === wanted;
  return scope.path(fits, use, (type, target) => keyFor(scope, type, target));
}

function text(scope) {
  const { dice } = scope;
  const variable = dice.recent(scope.variables.filter(({ type }) => type === TEXT));
  return variable && dice.percent(50) ? variable.name : `"${dice.pick(dice.percent(85) ? KEYS : ODD_STRINGS)}"`;
}

export function call(scope, depth, type) {
  const { dice, program } = scope;
  const isCallable = (helper) => (!helper.hasG || scope.changesWorld || (scope.hasG && dice.percent(5))) && (!type || helper.result === type);
  const helper = dice.recent(program.helpers.filter(isCallable));
  return helper && callOf(scope, depth, helper);
}

export function callOf(scope, depth, helper) {
  const { dice, program } = scope;
  const given = helper.parameters.map((type) => (!isScalar(type) && dice.percent(75) && path(scope, type, "change")?.code) || expression(scope, type, depth));
  if (program.isReckless && dice.percent(8)) given.splice(-1, 1, ...dice.times(0, 2, () => scalar(scope)));
  helper.isCalled = true;
  return `${helper.name}(${[...(helper.hasG ? ["g"] : []), ...(helper.hasLog ? [scope.log ?? "[]"] : []), ...given].join(", ")})`;
}

const withPath = (wanted, use, make) => (scope, depth) => {
  const found = path(scope, wanted, use);
  return found && make(scope, depth, found.code, found.type);
};

const OF_ANY_TYPE = {
  conditional: [3, (scope, depth, type) => `(${condition(scope, depth)} ? ${expression(scope, type, depth)} : ${expression(scope, type, depth)})`],
  call: [6, call],
  logical: [1, (scope, depth, type) => `(${expression(scope, type, depth)} ${scope.dice.word("|| &&")} ${expression(scope, type, depth)})`],
  assignment: [1, (scope, depth, type) => withPath(type, "assign", (_, __, place) => `(${place} = ${expression(scope, type, depth)})`)(scope)],
  taken: [1, (scope, depth, type) =>
    withPath((it) => it.isResized && it.item === type, "change", (_, __, array) => `(${array}.${scope.dice.word("pop shift")}() || ${type.plain})`)(scope)],
};

const binary = (operators) => (scope, depth) => `(${integer(scope, depth)} ${scope.dice.word(operators)} ${integer(scope, depth)})`;
const divisor = (scope, depth) => (scope.dice.percent(60) ? scope.dice.word("2 3 4 7 8 10 1000 -1 -4 65536 2147483647 4294967296") : `(${integer(scope, depth)} || 3)`);

const INTEGERS = {
  sum: [10, binary("+ + -")],
  product: [5, binary("*")],
  remainder: [4, (scope, depth) => `(${integer(scope, depth)} % ${divisor(scope, depth)})`],
  quotient: [3, (scope, depth) => `div(${integer(scope, depth)}, ${divisor(scope, depth)})`],
  bits: [2, binary("& | ^")],
  shift: [2, (scope, depth) => `(${integer(scope, depth)} ${scope.dice.word("<< >> >>>")} ${scope.dice.pick([0, 1, 4, 30, 31, 32, integer(scope, 0)])})`],
  unary: [2, (scope, depth) => `(${scope.dice.word("- - ~ +")}${integer(scope, depth)})`],
  absolute: [2, (scope, depth) => `abs(${integer(scope, depth)})`],
  extreme: [3, (scope, depth) => `${scope.dice.word("min max")}(${scope.dice.times(1, 3, () => integer(scope, depth)).join(", ")})`],
  root: [1, (scope, depth) => `sqrt(${scope.dice.word("abs abs abs min")}(${integer(scope, depth)}))`],
  narrow: [6, (scope) => below(scope, scope.dice.between(2, 9))],
  edge: [3, (scope) => `(${below(scope, 5)} ${scope.dice.word("+ + - *")} ${constant(scope)})`],
  congruence: [3, (scope, depth) => scope.program.hasLargeNumbers &&
    `((${integer(scope, depth)} * ${scope.dice.word("1103515245 48271 6364136223846793005 94906267 -2654435761")} ${scope.dice.word("+ -")} ${integer(scope, 0)}) ${scope.dice.pick(["% 2147483648", "% 2147483647", "% 4294967296", "% 1000", ">>> 0", "& 65535"])})`],
  length: [3, withPath((type) => isList(type) || type === TEXT, "read", (scope, depth, code) => `${code}.length`)],
  search: [1, withPath((type) => isList(type) && !type.item.isValue, "read", (scope, depth, code, type) =>
    `${code}.indexOf(${[expression(scope, type.item, 0), ...scope.dice.times(0, 1, () => constant(scope))].join(", ")})`)],
  pushed: [1, withPath((type) => type.isResized, "change", (scope, depth, code, type) => `${code}.push(${expression(scope, type.item, depth)})`)],
  stepped: [2, withPath(INTEGER, "assign", ({ dice }, depth, code) => dice.pick([`(${code}++)`, `(--${code})`, `(${code} += 2)`]))],
  converted: [1, (scope, depth) => scope.dice.pick([`(${expression(scope, BOOLEAN, depth)} + ${integer(scope, 0)})`, `(("" + ${integer(scope, depth)}) - 1)`])],
  ofFresh: [1, (scope, depth) => `${expression(scope, POINT, depth + 1)}.${scope.dice.word("x z")}`],
  ofLiteral: [1, (scope) => `[${scope.dice.times(3, 3, () => integer(scope, 0)).join(", ")}][${below(scope, 3)}]`],
  angle: [0.5, (scope, depth) => scope.hasG && `g.${scope.dice.word("sin cos atan2")}(${integer(scope, depth)} * 15000, ${integer(scope, 0)})`],
};

const BOOLEANS = {
  ordering: [8, (scope, depth) => `(${integer(scope, depth)} ${ordering(scope)} ${integer(scope, 0)})`],
  narrowing: [8, (scope) => {
    const number = scope.number();
    return number && `(${number} ${scope.dice.word("< <= > >= === !==")} ${(scope.dice.percent(30) && scope.number()) || constant(scope)})`;
  }],
  equality: [4, (scope, depth) => {
    const type = scope.dice.pick(scope.program.scalars);
    return `(${expression(scope, type, depth)} ${scope.dice.word("=== !==")} ${expression(scope, type, 0)})`;
  }],
  identity: [3, withPath((type) => !isScalar(type) && !type.isValue, "read", (scope, depth, code, type) => `(${code} ${scope.dice.word("=== !==")} ${expression(scope, type, 0)})`)],
  textOrder: [1, (scope, depth) => `(${expression(scope, TEXT, depth)} ${ordering(scope)} ${text(scope)})`],
  not: [2, (scope, depth) => `(!${condition(scope, depth)})`],
  both: [4, (scope, depth) => `(${expression(scope, BOOLEAN, depth)} ${scope.dice.word("&& ||")} ${expression(scope, BOOLEAN, depth)})`],
  has: [2, withPath((type) => !isScalar(type), "read", (scope, depth, code, type) => `has(${code}, ${keyFor(scope, type, code)})`)],
  includes: [1, withPath((type) => isList(type) && !type.item.isValue, "read", (scope, depth, code, type) => `${code}.includes(${expression(scope, type.item, 0)})`)],
};

const TEXTS = {
  joined: [4, (scope, depth) => `(${expression(scope, TEXT, depth)} + ${scalar(scope, depth)})`],
  prefixed: [3, (scope, depth) => `(${scalar(scope, depth)} + ${text(scope)})`],
  template: [2, (scope, depth) => `\`${scope.dice.word("k x 1")}\${${scalar(scope, depth)}}${scope.dice.pick(["", ","])}\${${scalar(scope, 0)}}\``],
  oneOf: [3, (scope) => `(${condition(scope, 0)} ? ${text(scope)} : ${text(scope)})`],
  key: [1, withPath((type) => isKeyed(type) && !type.isValue, "read", (scope, depth, code) => `(keys(${code})[${below(scope, 2)}] || "x")`)],
};

const ANYTHING = {
  scalar: [8, (scope, depth) => expression(scope, scope.dice.pick([INTEGER, INTEGER, BOOLEAN, TEXT]), depth)],
  container: [2, (scope, depth) => expression(scope, scope.dice.pick(scope.program.containers), depth)],
  nothing: [3, ({ dice }) => dice.pick(["null", "[][0]"])],
  computed: [3, withPath(isKeyed, "read", (scope, depth, code) => `${code}[${expression(scope, TEXT, depth)}]`)],
  ofAnything: [2, withPath(ANY, "read", ({ dice }, depth, code) => `(${code} && ${code}${dice.word(".x .hp .length [0]")})`)],
  operated: [3, (scope, depth) => `(${expression(scope, ANY, depth)} ${scope.dice.word("+ + - * < >= | === && ||")} ${scalar(scope, 0)})`],
  converted: [3, (scope, depth) => {
    const [a, b] = [expression(scope, ANY, depth), expression(scope, ANY, 0)];
    return scope.dice.pick([`(${scope.dice.word("- + ~ !")}${a})`, `(${a} ${scope.dice.word("+ - % > <= >>> !==")} ${b})`, `("" + ${a})`, `(${a})[${b}]`, `max(${a}, 0)`]);
  }],
  stepped: [1, withPath(ANY, "assign", (scope, depth, code) => scope.dice.pick([`(${code}++)`, `(--${code})`, `(${code} += ${scalar(scope, 0)})`]))],
  oddArgument: [3, withPath((type) => !isScalar(type), "read", (scope, depth, code, type) => {
    const odd = expression(scope, ANY, depth);
    const methods = isList(type) ? [`.slice(${odd})`, `.slice(0, ${odd})`, `.indexOf(${odd})`, `.includes(${odd})`, `.includes(0, ${odd})`, `.concat(${odd})`] : [];
    return scope.dice.pick([`${code}[${odd}]`, `has(${code}, ${odd})`, `keys(${code})`, `(${code} === ${odd})`, ...methods.map((method) => code + method)]);
  })],
};

const LISTS = {
  literal: [4, (scope, depth, type) => literal(scope, type, depth)],
  sliced: [3, (scope, depth, type) => `${expression(scope, type, depth)}.slice(${scope.dice.times(0, type.isResized ? 2 : 0, () => integer(scope, 0)).join(", ")})`],
  joined: [2, (scope, depth, type) => type.isResized && `${expression(scope, type, depth)}.concat(${expression(scope, scope.dice.pick([type, type.item]), 0)})`],
  reversed: [1, (scope, depth, type) => `${expression(scope, type, depth)}.reverse()`],
  range: [2, (scope, depth, type) => type.item === INTEGER && `range(${type.length}${type.isResized ? ` + ${below(scope, 3)}` : ""})`],
};

const RECORDS = {
  literal: [6, (scope, depth, type) => literal(scope, type, depth)],
  normalized: [1, (scope, depth, type) => type === POINT && `normalize(${scope.dice.times(2, 3, () => integer(scope, depth)).join(", ")})`],
  rotated: [1, (scope, depth, type) => type === POINT && scope.hasG && `g.rotate(${integer(scope, 0)}, 500, ${integer(scope, depth)} * 9000)`],
};

const BY_KIND = { integer: INTEGERS, boolean: BOOLEANS, text: TEXTS, any: ANYTHING, list: LISTS, record: RECORDS, table: RECORDS };

export function literal(scope, type, depth) {
  const { dice } = scope;
  const part = (inner) => expression(scope, inner, dice.percent(30) ? depth : 0);
  if (type === INTEGER) return constant(scope);
  if (type === BOOLEAN) return dice.word("true false");
  if (type === TEXT) return text(scope);
  if (type === ANY) return dice.percent(30) ? dice.pick(["null", "[][0]"]) : literal(scope, dice.pick([INTEGER, BOOLEAN, TEXT]));
  if (isList(type)) return `[${dice.times(type.length, type.length + Number(type.isResized), () => part(type.item)).join(", ")}]`;
  const fields = type.fields?.filter(({ isLate }) => !isLate || dice.percent(25)) ??
    [...type.keys, dice.pick(KEYS)].filter(() => dice.percent(75)).map((key) => ({ key, type: type.item }));
  if (dice.percent(15)) fields.reverse();
  return `{ ${fields.map(({ key, type: inner }) => `${key}: ${part(inner)}`).join(", ")} }`;
}

/** Anything whose truth is tested. */
export function condition(scope, depth = 1) {
  const type = scope.dice.percent(80) ? BOOLEAN : scope.someType();
  return (type === BOOLEAN && scope.dice.produce(BOOLEANS, scope, depth - 1)) || expression(scope, type, depth);
}

export function expression(scope, type, depth = 1) {
  const { dice, program } = scope;
  if (program.isReckless && depth >= 0 && dice.percent(2)) return `(${expression(scope, scope.someType(), depth - 1)})`;
  if (depth > 0 && dice.percent(isScalar(type) ? 85 : 60)) {
    const made = dice.produce(dice.percent(25) ? OF_ANY_TYPE : BY_KIND[type.kind], scope, depth - 1, type);
    if (made) return made;
  }
  const read = dice.percent(75) && path(scope, type)?.code;
  if (!read) return literal(scope, type, depth - 1);
  return isScalar(type) && read.endsWith("]") && dice.percent(25) ? `(${read} || ${type.plain})` : read;
}
