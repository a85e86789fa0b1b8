// Loops whose bounds look fixed, and loops that look like one fill or one copy.

import { counting, defineConstant, defineFunction, lengthAndExtreme, nearlyUpTo, show, showNumbers, sometimes, upTo, vary } from "./parts.mjs";

export const BOUNDED_LOOPS = {
  constantField: [5, (scope) => {
    const test = sometimes(scope);
    const changes = (object) => [`${object}.size = 2;`, `${object}.size++;`, `${object}.size -= 1;`, `setKey(${object}, "size", 5);`, `${object}[n % 2 ? "size" : "score"] = 3;`,
      `assign(${object}, { size: 1 });`, `${object}.cells.pop();`, `${object}.cells = [1, 2];`, `${object}.size = [4][n % 2];`, `${object}.size = "4";`];
    const { second, between, inside } = vary(scope, {
      second: ["4", "3", "n", `${test} ? 4 : 5`],
      between: ["", ...changes("one").map((change) => `if (${test}) ${change}`)],
      inside: ["", ...changes("this_").map((change) => `if (i === n % 3) ${change}`)],
    });
    const start = scope.dice.pick(["const self = {};\nself.size = size;\nself.cells = [];", "const self = { size: size, cells: [] };"]);
    const make = defineFunction(scope, "Strip", "size", `${start}\nfor (${upTo(scope, "i", "self.size")}) self.cells[i] = i + 1;\nreturn self;`);
    const sum = defineFunction(scope, "Strip_sum", "this_, n", `let sum = 0;\nfor (let i = 0; i < this_.size; i++) {\n${inside}\nsum = sum * 3 + ${scope.dice.pick(["this_.cells[i]", "(this_.cells[i] || 7)"])};\n}\nreturn sum;`);
    return `const one = ${make}(4);\nconst two = ${make}(${second});\n${show(scope, `${sum}(one, n)`)}\n${between}\n${show(scope, `${sum}(one, n)`, `${sum}(two, n)`)}
${showNumbers(scope, "one.size", "two.size", "one.cells[one.size - 1]")}`;
  }],
  fillOrCopy: [7, (scope) => {
    const { dice } = scope;
    const test = sometimes(scope);
    const count = dice.pick(["4", "count", "count", "from.length"]);
    const plain = dice.pick(["to[i] = from[i];", "to[i] = from[i];", "to.push(from[i]);", "to[i] = n;", "to.push(0);", "to[i + 1] = from[i];", "to[i] = from[i + 1];"]);
    const { source, target, head, step } = vary(scope, {
      source: ["[n, 2, 3, 4, 5]", "[n, 2]", "[]", "range(n)", "[n, [][0], 3, null]", '[n, "b", [3], { x: 4 }]', `${test} ? [1, 2, 3, 4] : { 0: 1, 1: 2, length: 2 }`, `[[1, 2, 3, 4], null][n % 2]`],
      target: [dice.pick(["[]", "[9, 9, 9, 9, 9]"]), "source", "itself(source)", `${test} ? source : []`, "[9]", "range(n)", `${test} ? [] : {}`, "HOMES"],
      head: [upTo(scope, "i", count), ...nearlyUpTo("i", count), `let i = -1; i < ${count}; i++`, `let i = 2; i < ${count}; i++`],
      step: [plain, `${plain}\nif (i === n) break;`, `if (i === n) continue;\n${plain}`, `${plain}\nif (i === n) i++;`, `${plain}\nif (i === n) from.pop();`, `${plain}\nn++;`,
        "to[i] = from[i - 1];", "to[i + n] = from[i];", "to[i] = from[n];", "to[i] = to.length;", "to.push(to[i]);", "to[i] = [n];", "to[i] = to[0] + 1;"],
    });
    // A loop that chases the end of the array that it lengthens would never stop.
    const loop = counting(target.includes("source") ? head.replace("from.length", "count") : head, step);
    const copy = defineFunction(scope, "copy", "to, from, count, n", loop);
    const shared = step.includes("[n];") ? show(scope, "target[0] === target[1]") : "";
    return `const source = ${source};\nconst target = ${target};\n${copy}(target, source, ${dice.pick(["4", "4", "n"])}, n);\n${shared}
${show(scope, "target", "source", lengthAndExtreme(scope, "target"), "!target[3]")}`;
  }],
  copiedRows: [3, (scope) => {
    const { other, step } = vary(scope, {
      other: ["[[0, 0, 0], [0, 0, 0], [0, 0, 0]]", "cells", "cells.slice()", "[cells[1], cells[2], cells[0]]", "[[], [0], []]", "[[0, 0, 0], [0, 0, 0]]", defineConstant(scope, "BLANK", "[[0], [0], [0]]")],
      step: ["other[r][c] = cells[r][c];", "other[r][c] = cells[c][r];", "other[r][c] = cells[r][2 - c];", "other[r][c + 1] = cells[r][c];", "other[r][c] = cells[r][c + n % 2];",
        "cells[r][c] = r > 0 ? cells[r - 1][c] : 0;", "other[r][c] = cells[r][c];\nif (c === n) other[r] = [];", "other[r][c] = cells[r][c];\nif (c === n) cells.reverse();"],
    });
    return `const cells = [[n, 2, 3], [4, 5, 6], [7, 8, 9]];\nconst other = ${other};\nfor (${upTo(scope, "r", 3)}) {\nfor (${upTo(scope, "c", 3)}) {\n${step}\n}\n}\n${show(scope, "other", "cells")}`;
  }],
  counterReadAfterwards: [4, (scope) => {
    const { dice } = scope;
    const [end, work] = [dice.pick(["4", "items.length", "end"]), dice.pick(["out[i] = items[i];", "out.push(items[i]);", "out[i] = 0;", "if (items[i] === n) break;"])];
    const { start, test, step, inside } = vary(scope, {
      start: ["0", "n", "n + 3", "n - 2"],
      test: [`i < ${end}`, `i <= ${end}`, `i < ${end} && items[i] !== n`, `i++ < ${end}`, `i < ${end} - 9`],
      step: ["i++", "i += 2", "i += 3", "i += n + 1"],
      inside: ["", "if (i === n) break;", "if (i === n) continue;", "if (i === n) i += 4;", "end--;", "if (i === n) items.pop();", "for (; i < n; i++) out.push(i);"],
    });
    const loop = dice.percent(75) || inside.includes("continue") ? `for (i = ${start}; ${test}; ${step}) {\n${inside}\n${work}\n}` : `i = ${start};\nwhile (${test}) {\n${inside}\n${work}\n${step};\n}`;
    return `const items = [3, 1, 4, 2];\nconst out = [];\nlet end = n;\nlet i${dice.pick(["", " = 0"])};\n${loop}\n${show(scope, "i", "out")}\n${showNumbers(scope, "i", "items[i]", "out[i - 1]")}`;
  }],
  upToLength: [4, (scope) => {
    const queue = scope.dice.pick(["queue", "owner.queue"]);
    const changes = ["queue.push(i)", "queue.pop()", "queue.shift()", "queue.length = 0", "dropLast(queue)", "append(owner.queue, i)", "owner.queue = [1]", "queue.unshift(0)",
      "queue[i + 4] = 1", 'setKey(queue, "length", 1)', "queue.push(1, 2, 3, 4, 5, 6, 7, 8, 9)", "i++"];
    const { before, after } = vary(scope, Object.fromEntries(["before", "after"].map((place) => [place, ["", ...changes.map((change) => `if (turns === n) ${change};`)]])));
    return `const queue = [5, n, 7, 8];\nconst owner = { queue: queue };\nlet turns = 0;\nlet sum = 0;
for (let i = 0; i < ${queue}.length; i++) {\n${before}\nsum = sum * 2 + ${scope.dice.pick([`${queue}[i]`, `(${queue}[i] || 1)`, `(${queue}[i] < 99)`])};\n${after}\nturns++;\n}
${show(scope, "sum", "turns", lengthAndExtreme(scope, "queue"))}`;
  }],
};
