// A whole game.js from a seed. It is valid, but may still fail early: tame.mjs sees to that.

import { Dice } from "./dice.mjs";
import { callOf, constant, expression, integer, isList, literal } from "./expressions.mjs";
import { FAULTS, HOST_CALLS, garbage, marathon, spawn } from "./host.mjs";
import { IDIOMS } from "./idioms.mjs";
import { LONE_CONSTANTS } from "./lone_idioms.mjs";
import { BODIES, bodies } from "./scenes/bodies.mjs";
import { libraryFor } from "./scenes/parts.mjs";
import { scene } from "./scenes/scenes.mjs";
import { SHORT_LIVES } from "./scenes/short_lives.mjs";
import { stateKeys } from "./scenes/state_keys.mjs";
import { Scope } from "./scope.mjs";
import { declaration, observe, statements } from "./statements.mjs";
import { ANY, BOOLEAN, INTEGER, TEXT, inventTypes, list, record } from "./types.mjs";

/** The opponent in the first seat for which a program uses up its budget. */
export const MARATHON = 99;

/** About how many statements `tick` and the helpers have together. */
const SIZE = 18;

const field = (key, type) => ({ key, type });
const sparse = (item) => ({ ...list(item, 1, true), isSparse: true });
const TOUCH = record([field("x", INTEGER), field("id", INTEGER), field("pressed", BOOLEAN), field("ray", record([field("dx", INTEGER)]))]);
const KEY = record([field("code", TEXT), field("released", BOOLEAN)]);
const PERSON = record([field("w", INTEGER), field("dp", ANY), field("touches", sparse(TOUCH)), field("keys", sparse(KEY))]);

function topLevelValue(top, type, depth) {
  const value = expression(top, type, depth);
  return `const ${top.declare(type, { isFrozen: true })} = ${value};`;
}

function helper(top) {
  const { dice, program } = top;
  const hasG = dice.percent(30);
  const hasLog = !hasG && dice.percent(45);
  const parameters = dice.times(1, 3, (i) => (i === 1 ? INTEGER : top.someType()));
  // Two of one type may be the same array or object.
  if (dice.percent(25)) parameters.push(parameters[0]);
  const result = dice.percent(40) ? INTEGER : top.someType();
  const scope = hasG ? rulesScope(top) : top.inner({ log: hasLog ? "log" : null });
  const names = parameters.map((type) => scope.declare(type, { isAssignable: dice.percent(40) }));
  Object.assign(scope, { result, depth: dice.between(1, 2) });
  const body = `${hasG ? "const s = g.state;\n" : ""}${statements(scope, 0, 3)}\nreturn ${expression(scope, result, 2)};`;
  const name = top.name(result, "f");
  program.helpers.push({ name, parameters, result, hasG, hasLog });
  return `function ${name}(${[...(hasG ? ["g"] : []), ...(hasLog ? ["log"] : []), ...names].join(", ")}) {\n${body}\n}`;
}

/** A small test of two numbers, from whose result the compiler learns about the arguments. */
function predicate({ dice, program }) {
  const part = () => `${dice.word("a b")} ${dice.word("< <= > >= === !==")} ${dice.word("0 1 2 4 a b")}`;
  const start = dice.pick(["", "", `if (${part()}) return ${dice.word("false true 0 a")};`, "a += 2;", `if (${part()}) b = 0;`]);
  program.predicate = "fits";
  return `function fits(a, b) {\n${start}\nreturn ${dice.times(1, 3, part).join(dice.pick([" && ", " && ", " || "]))};\n}`;
}

function rulesScope(top, changes = {}, isStateFrozen = false) {
  const scope = top.inner({ hasG: true, changesWorld: true, clock: "g.tick", log: "s.log", ...changes });
  scope.variables.push({ name: "s", type: top.program.state, isFrozen: isStateFrozen });
  return scope;
}

function setup(top) {
  const { dice, program } = top;
  // Without the top level's containers, which would make most writes to the state fail.
  const scope = top.inner({ hasG: true, changesWorld: true, variables: top.variables.filter(({ type }) => type === INTEGER) });
  const values = [["log", "[]"], ...program.state.fields.map(({ key, type }) => [key, dice.percent(80) ? literal(scope, type, 1) : type.plain])];
  const start = dice.percent(30)
    ? `g.state = { ${values.map((pair) => pair.join(": ")).join(", ")} };`
    : values.map(([key, value]) => `g.state.${key} = ${value};`).join("\n");
  return [
    "function setup(g) {",
    dice.percent(25) ? `if (g.round === 1) {\n${start}\n}` : start,
    `g.effect("top", [${top.variables.map(({ name }) => name).join(", ")}]);`,
    ...(program.hasCards ? ['g.deck("p", 5);', 'g.deal("d", 3, 6);'] : []),
    ...(program.entity ? [`for (const i of range(3)) ${spawn(scope, program.entity)};`] : []),
    program.hasPhysics ? bodies(scope) : "",
    program.stateKeys?.setup ?? "",
    "}",
  ].join("\n");
}

const fault = (scope, chance) => (scope.dice.percent(chance) ? scope.dice.produce(FAULTS, scope) : "");

function tick(top, wish, hasControls) {
  const { dice, program } = top;
  const scope = rulesScope(top, { depth: dice.between(2, 3) });
  const first = scope.variables.length;
  const lines = ["function tick(g, input) {", "const s = g.state;", "s.log = [];", declaration(scope, INTEGER, dice.pick([`g.random(${dice.between(3, 12)})`, "g.random(9) - 3", "g.tick", "g.tick % 5"]))];
  if (wish) lines.push(declaration(scope, wish, "input.player1"));
  if (hasControls) lines.push("s.log.push(input.player2.pick);");
  else if (dice.percent(15)) lines.push(declaration(scope, PERSON, `input.player2.keys ? input.player2 : ${PERSON.plain}`));
  program.room = Math.max(program.room, SIZE / 2);
  if (program.hasPhysics) lines.push(...dice.times(2, 3, () => scene(scope, BODIES)));
  else if (program.hasScenes) lines.push(...dice.times(1, 2, () => scene(scope)));
  while (program.room > 0) lines.push(statements(scope, 1, 1, Infinity));
  lines.push(program.stateKeys?.tick ?? "");
  for (const unused of program.helpers.toReversed()) {
    if (!unused.isCalled) lines.push(declaration(scope, unused.result, callOf(scope, 1, unused)));
  }
  // Several statements, so that one that fails does not take the others with it.
  for (let i = first; i < scope.variables.length; i += 4) lines.push(observe(scope, scope.variables.slice(i, i + 4)));
  if (dice.percent(35)) lines.push(garbage(scope));
  if (dice.percent(2)) lines.push(`if (g.cpu.player1 === ${MARATHON} && g.tick === 1) ${marathon(scope)}`);
  return [...lines, fault(scope, 30), "}"].join("\n");
}

/** Statements that start a bot. What they compute goes into the state. */
function thinking(top) {
  const { dice, program } = top;
  const scope = top.inner({ hasG: true, clock: "g.tick", log: "notes" });
  const search = program.hasScenes && dice.percent(8) ? `const notes = [];\n${scene(scope, SHORT_LIVES)}\ng.state.notes = notes;` : "";
  return `${search}\n${program.stateKeys?.bot ?? ""}`;
}

function bot(top, wish) {
  if (!wish) return `function bot(g, owner) {\n${thinking(top)}\n}`;
  const scope = rulesScope(top, { changesWorld: false, depth: 1 });
  scope.variables.push({ name: "owner", type: TEXT });
  return `function bot(g, owner) {\n${thinking(top)}\nconst s = g.state;\n${statements(scope.inner({ log: null }), 0, 2)}\n${fault(scope, 20)}\nreturn ${expression(scope, wish)};\n}`;
}

function visualState(top) {
  const scope = rulesScope(top, { changesWorld: false, log: "log", depth: 1 }, true);
  const body = top.program.hasScenes && top.dice.percent(40) ? scene(scope, top.dice.percent(60) ? SHORT_LIVES : undefined) : statements(scope, 1, 3);
  return `function visualState(g) {\nconst s = g.state;\nconst log = [];\n${body}\n${fault(scope, 20)}\nreturn { log, k: ${expression(scope, scope.someType())} };\n}`;
}

function controls(top) {
  const memo = record([field("n", INTEGER), field("k", top.someType())]);
  const start = `if (!m.memo.k) m.memo.k = ${literal(top, memo.fields[1].type, 0)};\nm.memo.n = (m.memo.n || 0) + 1;`;
  const scope = top.inner({ depth: 1 });
  scope.variables.push({ name: "m.state", type: top.program.state, isFrozen: true }, { name: "m.tick", type: INTEGER }, { name: "input", type: PERSON }, { name: "m.memo", type: memo });
  const cards = top.program.hasCards ? declaration(scope, INTEGER, `m.${top.dice.word("view shown")}("p")[1] || 0`) : "";
  const searches = top.program.hasScenes && top.dice.percent(40);
  const body = searches ? `const notes = [];\n${scene(scope.inner({ clock: "m.tick", log: "notes" }), SHORT_LIVES)}` : statements(scope, 1, 3);
  const picks = searches ? "notes" : `[${top.dice.times(1, 4, () => integer(scope)).join(", ")}]`;
  return `function controls(m, input) {\n${start}\n${cards}\n${body}\nreturn ${picks};\n}`;
}

/** Breaks some lines inside an expression, because an error's line is where its expression starts. */
const breakLines = (dice, source) => source.replace(/(?<=, | [-+*%?] |\()|(?=\.[a-z])/g, () => (dice.percent(2) ? "\n" : ""));

/** Gives the source; a harmless value for each name; and the constants that may become parameters. */
export function generate(seed) {
  const dice = new Dice(seed);
  const hasMixedKinds = dice.percent(35);
  const program = {
    dice,
    hasMixedKinds,
    ...inventTypes(dice, hasMixedKinds),
    isReckless: dice.percent(30),
    hasLargeNumbers: dice.percent(40),
    hasCards: dice.percent(12),
    hasPhysics: dice.percent(4),
    hasScenes: dice.percent(60),
    idioms: IDIOMS,
    hostCalls: HOST_CALLS,
    helpers: [],
    /** The top-level functions and constants that scenes have added. */
    definitions: [],
    plainValues: new Map(),
    probes: 0,
    room: SIZE,
  };
  const top = new Scope(program);
  program.entity = dice.percent(45) && program.containers.find((type) => type.fields?.every(({ key }) => key !== "id") && !type.isValue);
  program.state = record([field("h", INTEGER), ...dice.times(2, 4, (i) => field("abcd"[i], i === 0 ? dice.pick(program.containers) : top.someType()))]);

  const parts = dice.times(1, 2, () => `const ${top.declare(INTEGER, { isFrozen: true })} = ${constant(top).replace(/[()]/g, "")};`);
  const parameters = top.variables.map(({ name }) => name);
  parts.push(LONE_CONSTANTS);
  dice.times(0, 2, (i) => parts.push(topLevelValue(top, dice.pick(program.containers.filter((type) => i > 0 || isList(type))), 1)));
  if (dice.percent(40)) parts.push(predicate(top));
  dice.times(1, program.hasScenes ? 2 : 3, () => parts.push(helper(top)));
  dice.times(0, 2, () => parts.push(topLevelValue(top, top.someType(), 3)));
  if (dice.percent(5)) parts.push("const meta = { countdown: 2 };");
  const wish = dice.percent(25) && program.containers.find(({ kind }) => kind === "record");
  const hasControls = dice.percent(12);
  program.stateKeys = program.hasScenes && dice.percent(20) ? stateKeys(rulesScope(top)) : null;
  parts.push(setup(top), tick(top, wish, hasControls), bot(top, wish));
  if (dice.percent(15)) parts.push(visualState(top));
  if (hasControls) parts.push(controls(top));
  const text = [...program.definitions, ...parts].join("\n");
  return { source: `${breakLines(dice, [text, ...libraryFor(text)].join("\n").replace(/\n+/g, "\n"))}\n`, plainValues: program.plainValues, parameters, dice };
}
