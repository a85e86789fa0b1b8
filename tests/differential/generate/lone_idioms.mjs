// Idioms on values of their own, which nothing else in the program touches. So a pass applies to them unless the
// idiom's one twist forbids it.

import { below, condition, integer } from "./expressions.mjs";
import { ANY, INTEGER, POINT, list, record } from "./types.mjs";

const ROW = list(INTEGER, 3);
const GRID = record([{ key: "rows", type: list(ROW, 2) }, { key: "line", type: ROW }]);
const SHOT = record([{ key: "pos", type: POINT }, { key: "vel", type: POINT }]);

/** Every program begins with this, for the idioms here. */
export const LONE_CONSTANTS = "const HOMES = [{ x: 3, z: 7 }, { x: 0, z: 1 }];";

/** An idiom that needs somewhere to show its results. `make` also gets a new name for each of `types`. */
const logged = (types, make) => (scope) => scope.log && make(scope, ...types.map((type) => scope.name(type)));

export const LONE_IDIOMS = {
  steadyPath: [8, logged([GRID, GRID, list(ROW, 2), INTEGER, INTEGER], (scope, grid, alias, rows, r, c) => {
    const { dice } = scope;
    const row = () => `[${dice.times(2, 3, () => integer(scope, 0))}]`;
    const made = () => `{ rows: [${row()}, ${row()}], line: ${row()} }`;
    const twists = [`${alias}.line = ${row()}`, `${alias}[${c} ? "line" : "k"] = ${row()}`, `${alias}.rows[0] = ${row()}`, `${alias}.rows.reverse()`, `${rows}.unshift(${row()})`,
      `${rows}[${r}] = ${row()}`, `${r} = 1 - ${r}`, `${grid} = ${made()}`, `${alias}.line.pop()`, `${alias}.line.push(${c})`, `${alias}.line[${c} + 1] = 7`, `${alias}.rows = [${row()}, ${row()}]`];
    const reads = dice.times(1, 3, () => dice.pick([`${grid}.line[${c}]`, `${grid}.line.length`, `${rows}[${r}][${c}]`, `${grid}.rows[${r}][${c}]`]));
    return `let ${grid} = ${made()};\nconst ${alias} = ${dice.pick([grid, `[${grid}][0]`, `${condition(scope)} ? ${grid} : ${made()}`])};
const ${rows} = ${grid}.rows;\nlet ${r} = ${below(scope, 2)};
for (const ${c} of range(${dice.pick([3, 4, below(scope, 4)])})) {\n${scope.log}.push(${reads});\n${dice.percent(75) ? `${dice.pick(twists)};` : ""}\n}`;
  })],
  clone: [6, logged([POINT, POINT, INTEGER, ANY, ANY], (scope, source, copy, i, k, each) => {
    const { dice } = scope;
    const key = dice.pick([`"k" + ${i}`, `5 - ${i}`, `${i} % 2 ? ${i} : "k" + ${i}`, `${i} % 2 ? "hp" : "k"`]);
    const start = dice.pick(["{}", "{}", "{}", "{ hp: 2 }", `${below(scope, 2)} ? {} : ${source}`, `[{}, { z: 3 }][${below(scope, 2)}]`]);
    const after = dice.pick([`${source}.x = 9;`, `${copy}.late = 1;`, `${copy}[${key.replaceAll(i, "7")}] = 1;`, `${scope.log}.push((${below(scope, 2)} ? ${copy} : ${source}).x);`]);
    return `const ${source} = { z: ${dice.pick(["[][0]", integer(scope, 0)])}, x: 1 };\nfor (const ${i} of range(${below(scope, 7)})) ${source}[${key}] = ${i};
const ${copy} = ${start};\nfor (const ${k} of keys(${source})) ${copy}[${k}] = ${source}[${k}];\n${after}
for (const ${each} of keys(${copy})) ${scope.log}.push(${each}, ${copy}[${each}], ${source}[${each}]);`;
  })],
  storedConstant: [4, logged([POINT, SHOT], (scope, point, holder) => {
    const home = () => `HOMES[${below(scope, 2)}]`;
    const moves = [`if (${condition(scope)}) ${point} = { x: ${integer(scope, 0)}, z: 2 };`, `for (const i of range(2)) ${holder}.vel = ${home()};`, `${point} = ${holder}.vel;`];
    return `let ${point} = ${home()};\nconst ${holder} = { pos: ${home()}, vel: ${home()} };\n${holder}.pos = ${point};\n${scope.dice.times(1, 2, () => scope.dice.pick(moves)).join("\n")}
${scope.log}.push(${point}.x, ${holder}.pos.z, ${holder}.vel.x);`;
  })],
  reliance: [6, logged([GRID, INTEGER, ROW], (scope, grid, at, row) => {
    const { dice } = scope;
    // The first operand fails if a variable is missing, and the second takes it that it is not.
    const [proof, use] = dice.pick([
      [`${grid}.line.length`, `${grid}.line[1]`], [`${grid}.rows[0][0]`, `${grid}.line.length`],
      [`abs(${at})`, `${row}[${at}]`], [`(${at} * ${integer(scope, 0)})`, `${row}[${at}]`], [`(${at} * ${integer(scope, 0)})`, `(${at} - 9)`],
    ]);
    const both = dice.pick([`${condition(scope)} ? { x: 0, z: 0 } : { z: ${proof}, x: ${use} }`, `${proof} + ${use} * ${integer(scope, 0)}`, `${row}[${proof} & 1] = ${use}`,
      `min(${proof}, ${use})`, `${row}.indexOf(${proof}, ${use})`, `[${row}, null][${proof} & 0].push(${use})`]);
    return `const ${grid} = [{ rows: [[1]], line: [2, 3] }][${below(scope, 2)}];\nconst ${at} = [0, 2][${below(scope, 3)}];\nconst ${row} = [4, 5, 6];\n${scope.log}.push(${both});`;
  })],
  movingParts: [6, logged([list(SHOT, 2), POINT, SHOT], (scope, shots, start, shot) => {
    const { dice } = scope;
    const vector = () => dice.pick([start, `{ x: ${integer(scope, 0)}, z: 2 }`]);
    const made = () => dice.pick([`{ pos: ${vector()}, vel: ${vector()} }`, `{ vel: ${vector()}, hp: [${start}], pos: ${vector()} }`]);
    const twists = [`${shot}.vel = ${shots}[0].pos`, `${scope.log}.push(${shot}.pos)`, `${shot}.vel.x += 1`, `${scope.log}.push(${shot}.pos === ${start})`, `${shots}[1].vel = ${shot}.pos`, `${scope.log}.push(${shot}[${below(scope, 2)} ? "pos" : "vel"])`];
    return `const ${start} = { x: ${below(scope, 9)}, z: 1 };\nconst ${shots} = [${made()}, ${made()}];
for (const ${shot} of ${shots}) {\n${dice.pick(twists)};\n${shot}.pos = { x: ${shot}.pos.z + ${shot}.vel.x, z: ${shot}.pos.x };\n}\n${scope.log}.push(${shots}, ${start});`;
  })],
};
