// Arrays that are built item by item and then used at their edges, so that the compiler must know their least lengths
// and whether they have gaps.

import { counting, defineFunction, lengthAndExtreme, nearlyUpTo, show, showNumbers, sometimes, upTo, vary } from "./parts.mjs";

const sizeOf = ({ dice }) => dice.pick(["3", "4", "4", "n", "n + 2", "n % 2 + 3"]);
const edgeOf = ({ dice }, array, size) => dice.pick(["0", `${size} - 1`, `${size} - 1`, `${size} - 2`, size, `${array}.length - 1`, "n"]);

/** Statements that may keep a loop over `c` from giving `row` one item in each iteration. */
const interruptions = (row) => ["if (c === n) break;", "if (c === n) continue;", "if (c === n) c++;", `if (c === n) ${row}.pop();`, `if (c === n) ${row}.shift();`,
  `if (c === n) ${row}.length = 0;`, `if (c === n) dropLast(${row});`, `if (c === n) ${row}.push(9);`, `if (c === n) itself(${row}).length = 0;`];

/** Statements that change a finished `row`. */
const laterChanges = (row, test) => [`${row}.pop();`, `if (${test}) ${row}.shift();`, `if (${test}) dropLast(${row});`, `itself(${row}).length = min(${row}.length, n);`,
  `setKey(${row}, "length", 0);`, `${row}[${row}.length + n % 2] = 5;`, `${row}[0] = [5][n % 2];`, `[${row}, []][n % 2].pop();`, `${row}.unshift([][0]);`];

export const NEW_ARRAYS = {
  row: [10, (scope) => {
    const { dice } = scope;
    const [size, test, value] = [sizeOf(scope), sometimes(scope), dice.pick(["0", "c", "c * n", "n"])];
    const plain = dice.pick([`row[c] = ${value};`, `row[c] = ${value};`, `row.push(${value});`, `row[row.length] = ${value};`]);
    const { start, head, inside, write, after } = vary(scope, {
      start: ["[]", "[7]", `${test} ? [] : [7, 8]`],
      head: [upTo(scope, "c", size), ...nearlyUpTo("c", size)],
      inside: ["", ...interruptions("row"), "if (c === n) row = [];", show(scope, "row[c]", "row[c - 1]")],
      write: [plain, `if (c !== n) ${plain}`, "row[c + 1] = c;", "row[c * 2] = c;", "row[c] = row[c - 1];", "row[c] = row[c];", "row[c] = row.pop();", "row[row.length + 1] = c;", "append(row, c);"],
      after: ["", ...laterChanges("row", test), `if (${test}) row = [1];`, "row = row.slice(n % 3);"],
    });
    const building = `${counting(head, dice.percent(50) ? `${inside}\n${write}` : `${write}\n${inside}`)}\n${after}`;
    const edge = () => `row[${edgeOf(scope, "row", size)}]`;
    const use = dice.pick([`${edge()} = 8;`, `${edge()} += 1;`, `for (${upTo(scope, "i", size)}) ${show(scope, "row[i]")}`, `for (const item of row) ${show(scope, "item < 99")}`]);
    return `${building.includes("row = ") ? "let" : "const"} row = ${start};\n${building}\n${showNumbers(scope, edge(), edge())}\n${use}\n${show(scope, lengthAndExtreme(scope, "row"), edge())}`;
  }],
  grid: [12, (scope) => {
    const { dice } = scope;
    const [rows, columns, test] = [dice.pick(["2", "3", "n % 2 + 2"]), sizeOf(scope), sometimes(scope)];
    const [row, opening, closing] = dice.pick([["self.cells[r]", "self.cells[r] = [];", ""], ["line", "const line = [];", "self.cells.push(line);"], ["line", "const line = [];\nself.cells[r] = line;", ""]]);
    const { outer, between, inner, inside, finished, after } = vary(scope, {
      outer: [upTo(scope, "r", "rows"), ...nearlyUpTo("r", "rows").slice(0, 6)],
      between: ["", "if (r === n) continue;", "if (r === n) break;", "if (r === n) return self;", "if (r > 0 && r === n) self.cells[r - 1] = [];", "if (r > 0 && r === n) self.cells[r] = self.cells[0];"],
      inner: [upTo(scope, "c", "columns"), ...nearlyUpTo("c", "columns"), upTo(scope, "c", "r + 1"), upTo(scope, "c", "columns - r")],
      inside: ["", ...interruptions(row), "if (c === n && r === 1) return self;", "if (c === n) self.cells[r] = [];"],
      finished: ["", "if (r === n) self.cells.pop();", "if (r === n) self.cells = [];", "if (r === n) columns--;"],
      after: ["", ...laterChanges("grid.cells[1]", test), `if (${test}) grid.cells[1] = [1];`, "grid.cells[0] = grid.cells[0].slice(1);", "grid.cells.shift();\ngrid.cells.push([1, 2]);",
        `if (${test}) grid.cells.pop();`, "grid.cells.unshift([]);", `if (${test}) grid.cells = [[1], [2], [3]];`, "for (const line of grid.cells) line.pop();", "grid.cells[1] = grid.cells[0];\ngrid.cells[0].pop();"],
    });
    const write = dice.pick([`${row}[c] = 0;`, `${row}[c] = r * 10 + c;`, `${row}.push(c);`]);
    const building = counting(outer, `${opening}\n${between}\n${counting(inner, `${inside}\n${write}`)}\n${closing}\n${finished}`);
    const make = defineFunction(scope, "Grid", "rows, columns, n", `const self = {};\nself.cells = [];\n${building}\nreturn self;`);
    const edge = () => {
      const line = `grid.cells[${dice.pick(["0", "1", `${rows} - 1`])}]`;
      return `${line}[${edgeOf(scope, line, columns)}]`;
    };
    const smaller = dice.percent(15) ? show(scope, `${make}(2, 1, n).cells[1]`) : "";
    const use = dice.pick([`${edge()} = 8;`, `${edge()} += 1;`, `for (${upTo(scope, "r", rows)}) for (${upTo(scope, "c", columns)}) ${show(scope, "grid.cells[r][c]")}`]);
    return `const grid = ${make}(${rows}, ${columns}, n);\n${smaller}\n${after}\n${showNumbers(scope, edge(), edge())}\n${use}
${show(scope, lengthAndExtreme(scope, "grid.cells"))}\n${show(scope, lengthAndExtreme(scope, "grid.cells[1]"))}`;
  }],
  // The array outlives the call, so a change at the end of one frame meets the reads at the start of the next.
  keptRow: [2, (scope) => {
    if (!scope.changesWorld) return null;
    const row = `g.state.${scope.name({ plain: "[]" }, "row")}`;
    const { after } = vary(scope, { after: [`${row}[n % 4] = n;`, ...laterChanges(row, sometimes(scope)), `${row} = [n];`] });
    return `if (!${row}) {\n${row} = [];\nfor (${upTo(scope, "c", 4)}) ${row}[c] = c;\n}\n${showNumbers(scope, `${row}[0]`, `${row}[3]`)}\n${show(scope, lengthAndExtreme(scope, row))}\n${after}`;
  }],
};
