// The loops that `bench --against` rewrites must still do what they did.

import assert from "node:assert/strict";
import { test } from "node:test";
import { builtins } from "../../host/js/builtins.mjs";
import { withCountedLoops } from "../../host/js/counted.mjs";

/** @param {string} body @param {Function | null} range */
const run = (body, range) => new Function("range", `const seen = []; { ${body}\n} return seen;`)(range);

test("a loop over range gives the same without calling it", () => {
  for (const body of [
    "for (const i of range(3)) seen.push(i);",
    "for(const i of range([1, 2][0], seen.push(7, 8) + 2,)){ seen.push(i) }",
    "for (const i of range(9, 0, -4)) for (const 数 of range(0, i, 3)) seen.push(数);",
    "for (let i of range(0, 4)) { if (i === 1) continue; i += 10; seen.push(i); }",
    "const $end = 2; for (const i of range(0, 5)) { const i = $end; seen.push(i); }",
    "for (const i of /* ) */ range(1, // ,\n ')'.length + `${`,`}}`.length)) seen.push(i);",
    "seen.push(`${{ a: '`' }.a} for (const i of range(2))`); for (const i of range(2)) seen.push(i, \"\\\" //\");",
  ]) {
    assert.deepEqual(run(withCountedLoops(body), null), run(body, builtins.range), body);
  }
});

test("anything else is left alone", () => {
  for (const body of ["for (const i of range(3).reverse()) {}", "function range(n) {} for (const i of range(3)) {}"]) {
    assert.equal(withCountedLoops(body), body);
  }
});
