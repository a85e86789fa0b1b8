// One function that copies by `keys`, used with several kinds of object.

import { defineFunction, show, showNumbers, sometimes, vary } from "./parts.mjs";

const PLAIN_SOURCES = ["{ hp: n, atk: 2 }", "{ atk: 3, hp: 4, tags: [n] }", '{ name: "rat", hp: 1, pos: { x: n, z: 0 } }', "{ x: n, z: 2 }", "{}"];

export const KEY_COPIES = {
  assign: [8, (scope) => {
    const { dice } = scope;
    const test = sometimes(scope);
    const entity = scope.changesWorld ? ['g.spawn({ kind: "copied", hp: n })'] : [];
    const { source, late, target, step, after } = vary(scope, {
      source: [dice.pick(PLAIN_SOURCES), `${test} ? { hp: 1, atk: 2 } : { atk: 3, hp: 4 }`, "{ hp: [][0], atk: null }", "{ 2: n, hp: 1, 1: 5 }", "[n, 6]", "HOMES[n % 2]", "normalize(n, 3)",
        ...(scope.hasG ? ["g.cpu"] : []), ...entity],
      late: ["", `if (${test}) source.shield = 1;`, 'source["k" + n] = 1;', "source[n] = 1;", `if (${test}) source.a = 1;\nsource.b = 2;\nsource.a = 3;`],
      target: ["{}", "{ hp: 9, mp: 9 }", "{ atk: 9 }", "source", "other", `${test} ? {} : other`, "[]", "HOMES[0]", ...entity],
      step: ["", 'if (key !== "atk") target[key] = source[key];', "if (!has(target, key)) target[key] = source[key];", "if (source[key]) target[key] = source[key];", 'target[key + "2"] = source[key];',
        'target[key] = source[key];\nif (key === "hp") break;', "target[key] = source[key];\nsource.atk = 7;", "target[key] = source[key];\ntarget.last = key;", "source[key] = target[key];"],
      after: ["", "source.hp = 50;", "copy.hp = 51;", "copy.fresh = 1;", "if (copy.tags) copy.tags.push(1);", "if (copy.pos) copy.pos.x = 52;", "assign(copy, other);"],
    });
    const copier = step ? defineFunction(scope, "merge", "target, source", `for (const key of keys(source)) {\n${step}\n}\nreturn target;`) : "assign";
    const second = dice.pick([`${copier}({}, other)`, `${copier}(${copier}({}, other), source)`, `${copier}({ hp: 0 }, [other, source][n % 2])`]);
    return `const source = ${source};\nconst other = ${dice.pick(PLAIN_SOURCES)};\n${late}\nconst copy = ${target};\n${copier}(copy, source);\n${after}
${showNumbers(scope, "copy.hp", "copy.atk", "source.hp")}\n${show(scope, dice.pick(["keys(copy)", 'has(copy, "hp")', "copy.pos === source.pos", "copy, source"]))}
${show(scope, dice.pick([second, `keys(${second})`, `${second}.hp`]))}`;
  }],
};
