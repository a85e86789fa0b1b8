// `--portable` must refuse what V8 refuses to load, and must not blame V8 for anything else.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext, runInThisContext } from "node:vm";
import { faultsOf } from "./check.mjs";

const NAMES = ["static", "yield", "let", "package", "implements", "eval", "await", "async", "of", "Infinity", "NaN"];
const ESCAPED_NAMES = String.raw`\u0069f \u{74}rue \u0074his \u0065num \u006cet \u0073tatic \u{7_8} \u00_78 x\u{7_8} \u0031x \u{78}y`.split(" ");
const ESCAPES = String.raw`\x4_1 \u0_041 \u{4_1} \u{_41} \u{41_} \x41_ \\x4_1 \0 \00 \1 \8 \\1 \u{110000} \u{}`.split(" ");

/** @param {string} body @param {string} [heading] */
const inBothModes = (body, heading = "f(a)") => ["", '"use strict"; '].map((mode) => `function ${heading} { ${mode}${body} }`);

const SCRIPTS = [
  ...[...NAMES, ...ESCAPED_NAMES].flatMap((name) => [
    `const ${name} = 1;`,
    ...inBothModes("", `${name}()`),
    ...inBothModes("", `f(${name})`),
    ...inBothModes(`let ${name} = 1;`),
    ...inBothModes(`for (const ${name} of a) {}`),
    `function ${name}() {} function f() { "use strict"; return ${name}(); }`,
    ...inBothModes(`return { ${name}: a.${name} };`),
  ]),
  ...ESCAPES.flatMap((escape) => [...inBothModes(`return "${escape}";`), ...inBothModes(`return { '${escape}': 1 };`), `const T = \`${escape}\`;`]),
  String.raw`function f() { "\1"; "use strict"; }`,
  String.raw`function f() { "use\x20strict"; let static; }`,
  'function f() { ("use strict"); let static; }',
  'function f() { 1; "use strict"; let static; }',
  "function f() { 'other'; 'use strict'; let static; }",
  'function f() { "use strict"; } function g() { let static; }',
  ...[65_000, 65_535].map((count) => `function f() {} function g() { f(${"0,".repeat(count)}); }`),
];

/** @param {string} script */
function loads(script) {
  // Unlike a real global object, that of a new context lets a function take these two names.
  const run = /^function (Infinity|NaN)\b/.test(script) ? runInThisContext : runInNewContext;
  try {
    run(script);
    return true;
  } catch {
    return false;
  }
}

for (const script of SCRIPTS) {
  test(script.slice(0, 100), () => {
    const isBlamed = faultsOf(script, true).some(({ message }) => message.startsWith("a JavaScript engine refuses this"));
    if (loads(script)) assert.ok(!isBlamed, "V8 loads it");
    else assert.ok(isBlamed || faultsOf(script, false).length > 0, "V8 refuses it");
  });
}
