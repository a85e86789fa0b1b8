// Objects that get their keys one statement at a time, so that the compiler must know which keys are there at each place.

import { defineFunction, show, showNumbers, sometimes, upTo, vary } from "./parts.mjs";

/** Ways to give `self` the key `columns`. After most of them it may still be missing. */
function columnWrites(scope) {
  const test = sometimes(scope);
  return [
    "self.columns = 10;",
    `if (${test}) self.columns = 10;`,
    `if (${test}) self.columns = 10;\nelse self.columns = n;`,
    `if (${test}) self.columns = 10;\nelse self.spare = 1;`,
    `if (${test}) {\nself.columns = 10;\nself.spare = 1;\n} else {\nself.spare = 2;\nself.columns = 3;\n}`,
    `for (${upTo(scope, "i", "n - 2")}) self.columns = i;`,
    "for (let i = 0; i < 3; i++) {\nif (i >= n) break;\nself.columns = i;\n}",
    `${test} ${scope.dice.word("&& ||")} (self.columns = 10);`,
    'setKey(self, "columns", 10);',
    `if (${test}) setKey(self, "columns", 10);`,
    "const alias = self;\nalias.columns = 10;",
    `const alias = ${test} ? self : {};\nalias.columns = 10;`,
    `self[${test} ? "columns" : "spare"] = 10;`,
    "self.columns = [10, 11, 12][n];",
    "self.columns = self.columns;",
    "self.columns = (self.columns || 0) + 1;",
    "const first = self;\nself.columns = (self = { rows: first.rows }).rows;",
  ];
}

const declared = (rest) => `${/\bself = /.test(rest) ? "let" : "const"} self = {};\n${rest}`;
const layoutOf = ({ dice }, object) => dice.pick([`has(${object}, "columns")`, `has(${object}, "columns")`, `keys(${object})`, `${object}.spare`, object]);

export const NEW_OBJECTS = {
  keyByKey: [7, (scope) => {
    const test = sometimes(scope);
    const { before, write, after } = vary(scope, {
      before: ["", showNumbers(scope, "self.columns"), show(scope, "keys(self)"), show(scope, 'getKey(self, "columns")'), show(scope, "assign({}, self)"),
        `const shelf = [self];\n${showNumbers(scope, "shelf[0].columns")}`, `const owner = { part: self };\n${showNumbers(scope, "owner.part.columns")}`],
      write: columnWrites(scope),
      after: ["", `if (${test}) self = {};`, `if (${test}) self = { rows: 2 };`, `for (${upTo(scope, "i", "n - 3")}) self = { columns: i };`,
        "itself(self).columns = [4, 5][n];", `setKey(self, ${test} ? "columns" : "rows", null);`, '[self][0].rows = "many";'],
    });
    return declared(`self.rows = 20 + n;\n${before}\n${write}\n${after}\n${showNumbers(scope, "self.rows", "self.columns")}\n${show(scope, layoutOf(scope, "self"))}`);
  }],
  constructed: [9, (scope) => {
    const test = sometimes(scope);
    const { before, write, result } = vary(scope, {
      before: ["", `if (${test}) return self;`, `made.push(self);\nif (${test}) return { rows: 0, columns: 0 };`, "made.push(self);\nself.seen = made[0].columns;",
        "made.push(self);\nself.seen = made[made.length - 1].columns;", 'self.seen = getKey(self, "columns");', `if (made.length > 0 && ${test}) self = made[0];`,
        `made.push(self);\nif (${test}) self = {};`, "if (made.length > 0) made[0].columns = [7][n];"],
      write: columnWrites(scope),
      result: ["self", `${test} ? self : {}`, "made[0] || self", "itself(self)"],
    });
    const make = defineFunction(scope, "Board", "n, made", declared(`self.rows = 20 + n;\n${before}\n${write}\nself.score = 0;\nreturn ${result};`));
    return `const made = [];\nconst older = ${make}(n, made);\n${scope.dice.pick(["", "made.push(older);"])}\nconst newer = ${make}(5 - n, made);\nnewer.level = 1;
${showNumbers(scope, "older.columns", "newer.columns", `${scope.dice.word("older newer")}.score`, "older.level")}\n${show(scope, "newer.seen", layoutOf(scope, "older"))}
for (const each of made) ${show(scope, "each.columns", "each.score")}`;
  }],
  // Every iteration makes its object at the same place, but a write to the latest says nothing of the earlier ones.
  oneInEachIteration: [6, (scope) => {
    const { before, write, kept } = vary(scope, {
      before: ["", "if (i === n) continue;", "all.push(self);\nif (i === n) continue;", "last = self;\nif (i === n) break;", "if (last) last.columns = [7, 8][n];",
        "if (last && i === n) self = last;", `last = self;\n${showNumbers(scope, "last.columns")}`],
      write: [...columnWrites(scope), "if (i !== n) self.columns = i;", "if (last) last.columns = i;", "(last || self).columns = i;"],
      kept: ["all.push(self);\nlast = self;", "if (i === 0) last = self;", "self.next = last;\nlast = self;\nall.push(self.next || self);"],
    });
    const body = declared(`self.rows = i;\n${before}\n${write}\nif (last) ${show(scope, "last.columns")}\n${kept}`);
    return `const all = [];\nlet last = null;\nfor (${upTo(scope, "i", 3)}) {\n${body}\n}\nfor (const each of all) {\n${showNumbers(scope, "each.rows", "each.columns")}\n}
if (last) ${show(scope, "last.columns", layoutOf(scope, "last"))}`;
  }],
};
