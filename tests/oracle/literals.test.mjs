// The oracle must read a literal as the engine does.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Checks } from "./checks.mjs";
import { instrument } from "./instrument.mjs";

test("a long literal is rounded once, as a value and as a key", () => {
  for (const literal of ["0x40000000000002001", "0x2000_0000_0000_0101", "0o10000000000000000020001", `0b1${"0".repeat(52)}101`]) {
    const source = `const found = [${literal}, { ${literal}: 1 }];`;
    const { found } = new Function("$", instrument(source, ["found"]))(new Checks(false));
    assert.deepEqual(found, new Function(`${source} return found;`)(), literal);
  }
});
