// Loops that make much garbage within one call. Sometimes one value outlives its iteration, and the compiler must
// neither reuse its memory nor lose it in a collection. These scenes log only integers, so that `controls` can return them.

import { defineFunction, show, upTo, vary } from "./parts.mjs";

/** Ways for `trial`, or a part of it, to outlive its iteration. Each is a statement, and then a number that is read after the loop. */
function survivals(scope) {
  const ofWorld = [
    ['g.spawn({ kind: "kept", trial: trial });', 'g.entitiesOfKind("kept")[0].trial.cells[1]'],
    ['g.spawn({ kind: "kept" });', "g.entities[g.entities.length - 1].id.length"],
    ['g.spawn({ kind: "kept", score: i });\nold.list = g.entities;', "old.list[old.list.length - 1].score"],
    ['g.destroy(g.spawn({ kind: "kept" }));\nsum += g.entities.length;', "g.entities.length"],
    ["g.state.keptMove = trial.move;", "g.state.keptMove.to"],
    ['g.effect("tried", trial.move);', "sum"],
    ['g.deck("pile" + i, 3);', 'g.shown("pile" + n).length'],
  ];
  return [
    ["best = trial;", "best.cells[1] + best.move.to"],
    ["best = trial.move;", "best.to"],
    ["best = { move: trial.move, previous: best };", "best.move.to"],
    ["old.best = trial;", "old.best.cells[1]"],
    ["old.move = trial.move;", "old.move.to"],
    ["old.move = { from: i, to: sum };", "old.move.to"],
    ['setKey(old, "best", trial);', "old.best.move.to"],
    ["old.list[0] = trial.cells;", "old.list[0][1]"],
    ["old.list.push(trial.move);", "old.list[old.list.length - 1].to"],
    ["old.list.unshift(trial);", "old.list[0].cells[1]"],
    ["for (let k = 0; k < 9; k++) old.list.push(k + i);", "old.list[8]"],
    ["old.list[old.list.length + 9] = i;", "old.list[old.list.length - 1]"],
    ["old.list = old.list.concat([i]);", "old.list[old.list.length - 1]"],
    ['for (let k = 0; k < 9; k++) old.table["k" + k + i] = k;', 'old.table["k8" + n]'],
    ["old.table[i * 7] = i;", "old.table[n * 7]"],
    ["old.table[i] = trial.move;", "old.table[n].to"],
    ["assign(old.table, trial);", "old.table.move.to"],
    ['old.name += "move " + i;', "old.name.length"],
    ['old.name = "move" + i;', '(old.name === "move" + n ? 1 : 0)'],
    ["best = keys(trial);", "best[1].length"],
    ["best = trial;\nbreak;", "best.cells[1]"],
    ["best = trial;\ncontinue;", "best.move.to"],
    ["return trial.cells.slice(0, 3);", "sum"],
    ["return [trial.move.to, sum];", "sum"],
    ...(scope.changesWorld ? ofWorld : []),
  ];
}

export const SHORT_LIVES = {
  search: [10, (scope) => {
    const { dice } = scope;
    const { survival: [keep, read] } = vary(scope, { survival: [["", "old.move.to"], ...survivals(scope)] });
    // Only one frame has large boards, which are enough to start a collection and too slow for every frame.
    const size = scope.clock ? `${scope.clock} === 2 ? ${dice.pick([40, 1000, 9000])} : 6` : "6";
    const made = `{ cells: ${dice.pick(["board.slice()", "board.slice()", "range(board.length)", "[n, 0].concat(board)"])}, move: { from: n, to: i + 1 }${dice.pick(["", "", ', name: "try" + i', ", parent: old"])} }`;
    const trial = dice.percent(50) ? made : `${defineFunction(scope, "tryMove", "board, old, i, n", `return ${made};`)}(board, old, i, n)`;
    const replies = dice.pick(["", "", "for (let j = 0; j < 2; j++) {\nconst reply = trial.cells.slice();\nreply[0] = j;\nsum += reply[0] + reply[1];\n}"]);
    const test = dice.pick(["i === n", "i === n", "i <= n", "i % 6 === n"]);
    const body = `const trial = ${trial};\ntrial.cells[1] = i * 3;\n${replies}\n${keep && `if (${test}) {\n${keep}\n}`}\nsum += trial.cells[1] + trial.cells[trial.cells.length - 1] + trial.move.to;`;
    const count = dice.pick([7, 12, 20]);
    const loop = dice.pick([`for (${upTo(scope, "i", count)}) {`, `for (const i of range(${count}).slice()) {`, `let next = 0;\nwhile (next < ${count}) {\nconst i = next++;`]);
    // What is made after the loop takes the place of anything that was freed too early.
    const work = `let best = null;\nlet sum = 0;\n${loop}\n${body}\n}\nconst later = [range(30), { from: -1, to: -2 }];`;
    const results = `sum, ${read}, later[0][n]`;
    const start = `const board = range(${size});\nconst old = { move: { from: 0, to: 0 }, list: [1], table: {}, name: "" };`;
    const end = `${show(scope, "board[5]", "old.list.length")}\n${keep.includes("g.spawn") ? 'for (const each of g.entitiesOfKind("kept")) g.destroy(each);' : ""}`;
    if (!keep.startsWith("return") && dice.percent(50)) return `${start}\n${work}\n${show(scope, results)}\n${end}`;
    const parameters = `${scope.changesWorld ? "g, " : ""}board, old, n`;
    const call = `${defineFunction(scope, "search", parameters, `${work}\nreturn [${results}];`)}(${parameters})`;
    // In the second form a new object is an unfinished operand while the search runs.
    const use = dice.pick([`for (const result of ${call}) ${show(scope, "result")}`, `const pair = [{ to: n }, ${call}];\n${show(scope, "pair[0].to", "pair[1][0]", "pair[1][1]")}`]);
    return `${start}\n${use}\n${end}`;
  }],
  // Each step makes the next value from the one before, so the latest always lives and the earlier ones may.
  chain: [3, (scope) => {
    const { next } = vary(scope, { next: ["", "next.parent = node;", "node.child = next;", "if (i === n) first = next;", "if (i === n) continue;", "next.cells = node.cells;", "first.cells = next.cells;"] });
    const size = scope.clock ? `${scope.clock} === 3 ? ${scope.dice.pick([40, 9000])} : 4` : "4";
    return `let node = { depth: 0, cells: range(${size}) };\nlet first = node;\nfor (${upTo(scope, "i", 12)}) {\nconst next = { depth: node.depth + 1, cells: node.cells.slice() };\nnext.cells[i % 4] += i + n;\n${next}\nnode = next;\n}
${show(scope, "node.depth", "node.cells[1]", "first.cells[2]", "(node.parent || first.child || first).cells[3]")}`;
  }],
};
