// Statements that use `g`: entities, cards, effects, rounds, garbage, and ways to stop a match.

import { below, condition, expression, integer, isKeyed, isList, literal, scalar } from "./expressions.mjs";
import { declaration, forOf, withPath } from "./statements.mjs";
import { ANY, INTEGER, TEXT, list } from "./types.mjs";

const CARDS = list(ANY, 3);
const kind = ({ dice }) => dice.word('"a" "b"');
const when = (scope) => `if (g.tick ${scope.dice.pick(["% 3 === 1", "% 2 === 0", "=== 3"])})`;
const changing = (make) => (scope) => (scope.changesWorld || scope.dice.percent(10)) && make(scope);
const withEntities = (make) => (scope) => scope.program.entity && make(scope, scope.program.entity);
const someEntity = (scope) => scope.dice.pick([`g.entities[${below(scope, 2)}]`, 'g.entity("e1")', `g.entity("e" + ${below(scope, 4)})`, `g.entitiesOfKind(${kind(scope)})[0]`]);

export function spawn(scope, type) {
  const own = scope.dice.pick([`kind: ${kind(scope)}, `, `kind: ${kind(scope)}, owner: "player1", `, `id: ${expression(scope, TEXT, 0)}, `, ""]);
  return `g.spawn(${scope.dice.percent(25) ? expression(scope, type, 0) : literal(scope, type, 1).replace("{ ", () => `{ ${own}`)})`;
}

export const HOST_CALLS = {
  spawn: [5, changing(withEntities((scope, type) => declaration(scope, type, spawn(scope, type))))],
  destroy: [3, changing(withEntities((scope, type) => withPath(scope, type, "read", (entity) => `if (${condition(scope)}) g.destroy(${scope.dice.pick([entity, `${entity}.id`, someEntity(scope)])});`)))],
  overEntities: [8, withEntities((scope, type) => scope.depth > 0 && forOf(scope, scope.dice.pick(["g.entities", `g.entitiesOfKind(${kind(scope)})`]), type))],
  find: [3, withEntities((scope, type) => declaration(scope, type, `${someEntity(scope)} || ${literal(scope, type, 0)}`))],
  ownField: [2, withEntities((scope, type) => withPath(scope, type, "change", (entity) =>
    scope.dice.pick([() => `${entity}.${scope.dice.word("kind kind owner id")} = ${kind(scope)};`, () => declaration(scope, ANY, `${entity}.${scope.dice.word("id kind owner")}`)])()))],
  effect: [5, changing((scope) => `g.effect(${expression(scope, TEXT, 0)}, ${scope.dice.percent(40) ? `{ k: ${integer(scope, 2)} }` : expression(scope, scope.someType(), 2)});`)],
  deal: [2, changing((scope) => scope.program.hasCards && `${when(scope)} g.deal("d", 3, ${below(scope, 9)} + 1);`)],
  show: [2, changing((scope) => scope.program.hasCards && `${when(scope)} g.show("p", [${below(scope, 5)}, 1], ${scope.dice.word('"all" "player1" "player2"')});`)],
  cards: [4, (scope) => scope.program.hasCards && declaration(scope, CARDS, scope.dice.pick(['g.dealt("d") || [0, 0, 0]', `g.${scope.changesWorld ? "shown" : "peek"}("p")`]))],
  clock: [2, (scope) => declaration(scope, INTEGER, scope.dice.pick(["g.round", "g.roundTick", "(g.cpu.player2 || 0)", ...(scope.changesWorld ? ["g.random()"] : [])]))],
  frozen: [2, (scope) => {
    const { name, type } = scope.dice.pick(scope.variables.filter((variable) => variable.isFrozen && variable.type !== INTEGER)) ?? {};
    return name && withPath(scope, type, "assign", (place) => `${when(scope)} ${place} = ${name};`);
  }],
  newState: [1, (scope) => {
    const fields = ["log", ...scope.program.state.fields.map(({ key }) => key)];
    return `${when(scope)} g.state = { ${fields.toReversed().map((key) => `${key}: s.${key}`).join(", ")} };`;
  }],
  stateAgain: [1, (scope) => declaration(scope, scope.program.state, "g.state")],
  ending: [1, changing((scope) => `if (g.roundTick === ${scope.dice.between(3, 6)}) ${scope.dice.pick(["g.endRound()", "g.endRound()", 'g.winMatch("player2")', "g.drawMatch()"])};`)],
};

/** Enough arrays and strings to make the collector run after this frame. It is stored, so that it must be made. */
export function garbage(scope) {
  const strings = `s.junk = "j" + g.tick;\nfor (const i of range(13)) s.junk += s.junk;\n`;
  return `${when(scope)} {\ns.junk = range(9000 + g.tick);\n${scope.dice.percent(50) ? strings : ""}s.junk = s.junk.length;\n}`;
}

/** Statements that are meant to fail. */
export const FAULTS = {
  nan: [2, (scope) => `s.h = ${integer(scope)} ${scope.dice.word("* - %")} ${scope.dice.pick(["s.absent", '"x"', `(1e308 * ${below(scope, 3)} * 9)`])};`],
  range: [2, (scope) => `${scope.dice.pick([`div(1, ${below(scope, 3)})`, `sqrt(${below(scope, 3)} - 1)`, `range(0, 3, ${below(scope, 3)})`])};`],
  api: [2, (scope) => `${scope.dice.pick([`g.random(${below(scope, 3)})`, `g.effect(${scalar(scope)}, 1)`, `g.winMatch(${scalar(scope)})`, `g.spawn({ kind: ${scalar(scope)} })`, 'g.deck("p", 257)'])};`],
  forbidden: [1, (scope) => (scope.changesWorld ? 'g.peek("p");' : scope.dice.pick(['g.effect("x", 1);', "g.random(2);", "g.spawn({});"]))],
  readonly: [2, (scope) => scope.dice.pick(["g.entities.pop();", "g.cpu.player1 = 0;", `${scope.dice.pick(scope.variables.filter(({ isFrozen }) => isFrozen)).name}[0] = 1;`])],
  key: [1, (scope) => withPath(scope, isKeyed, "read", (object) => `${object}["proto" + (g.tick ? "type" : "")];`)],
  length: [1, (scope) => withPath(scope, isList, "change", (array) => `${array}.length = ${below(scope, 9)} - 1;`)],
  memory: [1, (scope) => withPath(scope, isList, "change", (array) => scope.dice.pick([`${array}[16777216 + g.tick] = 0;`, "s.junk = range(16777217 + g.tick);"]))],
};

/** Runs out of the budget, or just fails to. */
export function marathon({ dice }) {
  return dice.pick([`for (const i of range(${dice.word("1e15 1000000 999000")})) s.h = i;`, "while (g.tick >= 0) {}", "for (let i = 0; i < 1500; i++) for (const j of range(1500)) if (j < 0) break;"]);
}
