// The same field or item, read twice or in a loop. The compiler may read it once only if nothing between can write it.

import { defineFunction, show, sometimes, upTo, vary } from "./parts.mjs";

/** Reads before and after `change`, in one of several shapes. `change` is an expression, or empty. */
function readAround(scope, read, change) {
  const statement = change && `${change};`;
  const test = sometimes(scope);
  return scope.dice.pick([
    `const before = ${read};\n${statement}\n${show(scope, "before", read)}`,
    `const before = ${read};\nif (${test}) {\n${statement}\n}\n${show(scope, "before", read)}`,
    show(scope, read, `[${change}].length`, read),
    `if (${read} < 50) {\n${statement}\n${show(scope, `${read} < 50`, read)}\n}`,
    `let sum = 0;\nfor (${upTo(scope, "i", 3)}) {\nsum = sum * 3 + (${read} || 0);\n${statement}\n}\n${show(scope, "sum")}`,
    `let sum = 0;\nfor (${upTo(scope, "i", "n")}) {\nfor (${upTo(scope, "j", 2)}) sum += ${read} || 0;\nif (i === 1) {\n${statement}\ncontinue;\n}\nsum *= 2;\n}\n${show(scope, "sum")}`,
    `let turns = 0;\nwhile (turns < 4 && ${read} < 50) {\nturns++;\n${statement}\n}\n${show(scope, "turns")}`,
  ]);
}

/** For each read, the writes that may change what it gives. */
const WRITES = {
  "hero.hp": ["alias.hp = 60", "alias.hp++", 'alias[n % 2 ? "hp" : "mp"] = 61', 'alias["h" + (n > 1 ? "p" : "")] = 65', 'alias[keys(alias)[n % 2]] = 62', 'setKey(alias, "hp", 63)', "assign(alias, { hp: 64 })", "party[n % 2].hp += 50", "hero = party[1]"],
  "hero.pos.x": ["alias.pos.x = 60", "alias.pos = { x: 61, z: 0 }", 'setKey(alias, "pos", { x: 62, z: 0 })', "party[1].pos = hero.pos", "itself(hero.pos).x += 50", "hero = party[1]"],
  "hero.bag[1]": ["alias.bag[1] = 60", "alias.bag[n % 3] = 61", 'alias.bag["1"] = 62', 'alias.bag["" + n % 2] = 63', "alias.bag.reverse()", "alias.bag.shift()", "alias.bag.unshift(64)",
    "alias.bag.pop()", "alias.bag.length = 0", "alias.bag = [65, 66]", "setKey(alias.bag, 1, 67)", "dropLast(alias.bag)"],
  "hero.bag.length": ["alias.bag.push(1)", "alias.bag.pop()", "alias.bag[5] = 1", "append(alias.bag, 1)", 'alias.bag[n % 2 ? "length" : 0] = 0', "alias.bag = []"],
  "hero.bag[2]": ["alias.bag.push(60)", "alias.bag.unshift(61)", "append(alias.bag, 62)"],
  "party[0].hp": ["party.reverse()", "party.unshift(party[1])", "party[0] = party[1]", "alias.hp = 60", "setKey(party, n % 2, party[1])"],
  "hero[stat]": ["alias.hp = 60", "alias.mp = 61", 'stat = "mp"', "alias[stat] += 50"],
  'has(hero, "shield")': ["alias.shield = 1", 'setKey(alias, "shield", [][0])'],
};

export const REPEATED_READS = {
  field: [8, (scope) => {
    const { dice } = scope;
    const read = dice.pick(Object.keys(WRITES));
    const { change } = vary(scope, { change: [dice.pick(["", "alias.xp = n", "party[1].hp = 70"]), ...WRITES[read]] });
    const isCalled = change.startsWith("alias") && dice.percent(30);
    const write = isCalled ? `${defineFunction(scope, "hit", "alias, n, stat", `${change};`)}(alias, n, stat)` : change;
    const unit = (hp) => `{ hp: ${hp}, mp: 2, pos: { x: ${hp}, z: 1 }, bag: [${hp}, 4] }`;
    const alias = dice.pick(["hero", "party[0]", "party[n % 2]", "itself(hero)", `${sometimes(scope)} ? hero : party[1]`]);
    return `let hero = ${unit("n")};\nconst party = [hero, ${unit("9")}];\nconst alias = ${alias};\nlet stat = n > 1 ? "hp" : "mp";\n${readAround(scope, read, write)}`;
  }],
  // A read that is moved out of a loop must not fail where the loop would never have reached it.
  guardedRead: [3, (scope) => {
    const read = scope.dice.pick(["target.hp", "target.bag[0]", "target.bag.length"]);
    const { target } = vary(scope, { target: ["{ hp: n, bag: [n] }", "n > 2 ? { hp: n, bag: [n] } : null", "[{ hp: 1, bag: [2] }][max(0, 3 - n)]", "n > 2 ? { hp: n, bag: [n] } : {}"] });
    const loop = scope.dice.pick([`for (${upTo(scope, "i", "n - 2")}) sum += ${read};`, `for (${upTo(scope, "i", 3)}) {\nif (n < 3) ${scope.dice.word("break continue")};\nsum += ${read};\n}`,
      `for (${upTo(scope, "i", 3)}) sum += n > 2 && ${read};`]);
    return `const target = ${target};\nlet sum = 0;\n${loop}\n${show(scope, "sum")}`;
  }],
  ofHost: [4, (scope) => {
    if (!scope.changesWorld) return null;
    const [read, ...writes] = scope.dice.pick([
      ["g.entities.length", 'g.spawn({ kind: "coin" })', "g.destroy(coin)", "g.destroy(coin.id)"],
      ["(g.entities[g.entities.length - 1] || coin).worth", 'g.spawn({ kind: "coin", worth: 60 })', "g.destroy(coin)", "coin.worth = 61"],
      ['g.entitiesOfKind("coin").length', 'coin.kind = "spent"', 'setKey(coin, "kind", "spent")', "g.destroy(coin)"],
      ["(g.entity(coin.id) ? 1 : 60)", "g.destroy(coin)"],
      ["coin.worth", "g.entity(coin.id).worth = 60", 'g.entitiesOfKind("coin")[0].worth += 50', "g.entities[g.entities.length - 1].worth++"],
      ["g.state.purse", "s.purse = 60", "g.state = assign(assign({}, g.state), { purse: 61 })", 'setKey(g.state, "purse", 62)'],
      ["g.random(40)", "g.random(2)"],
    ]);
    const { change } = vary(scope, { change: ['g.effect("seen", n)', ...writes] });
    const write = !change.startsWith("s.") && scope.dice.percent(30) ? `${defineFunction(scope, "collect", "g, coin, n", `${change};`)}(g, coin, n)` : change;
    return `const coin = g.spawn({ kind: "coin", worth: n });\n${read.includes("purse") ? "g.state.purse = n;" : ""}\n${readAround(scope, read, write)}
for (const each of g.entitiesOfKind("coin")) g.destroy(each);\ng.destroy(coin);`;
  }],
};
