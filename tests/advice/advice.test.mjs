// Follows each help until the game is accepted, and compares what Node.js computes before and after.

/** @import { Case } from "./cases.mjs" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { builtins } from "../../host/js/builtins.mjs";
import { CASES, INTEGERS } from "./cases.mjs";
import { faultsOf } from "./check.mjs";
import { follow, isDefinition } from "./follow.mjs";

const MOST_EDITS = 20;

/** The top level calls the code, so `rulec check` also runs it, with the language's own errors. @param {Case} given */
const gameOf = ({ code, a = INTEGERS, b = INTEGERS, top = "" }) => `${top}
function tried(a, b) {
  ${code.endsWith(";") ? code : `return ${code};`}
}
function tryAll() {
  const results = [];
  for (const a of ${a}) { for (const b of ${b}) { results.push(tried(a, b)); } }
  return results;
}
const RESULTS = tryAll();`;

/** As JSON, in which -0 is 0 and the order of keys counts. @param {string} game @returns {string[]} */
function resultsOf(game) {
  /** @param {string} _key @param {any} value */
  function plain(_key, value) {
    if (ArrayBuffer.isView(value)) return Object.values(value);
    return value === undefined || (typeof value === "number" && !Number.isFinite(value)) ? `<${value}>` : value;
  }
  const results = new Function(...Object.keys(builtins), `${game}\nreturn RESULTS;`)(...Object.values(builtins));
  return results.map((/** @type {unknown} */ result) => JSON.stringify(result, plain));
}

/** Gives the accepted game, and the helps that led to it. @param {string} game @param {Case} given */
function mended(game, { portable = false, choice = 0 }) {
  const helps = [];
  // `--portable` also refuses the call that gives RESULTS, which is no part of the case.
  const isOfCase = (/** @type {{ line: number }} */ { line }) => !game.split("\n")[line - 1]?.startsWith("const RESULTS =");
  for (let faults; (faults = faultsOf(game, portable).filter(isOfCase)).length > 0; ) {
    const ordered = [...faults.filter((fault) => !isDefinition(fault)), ...faults.filter(isDefinition)];
    const fault = ordered.find((fault) => follow(game, fault, choice) !== null);
    assert.ok(fault && helps.length < MOST_EDITS, `the helps lead nowhere:\n${game}\n${JSON.stringify(faults, null, 2)}`);
    helps.push(fault.help);
    game = follow(game, fault, choice) ?? game;
  }
  return { game, helps };
}

for (const [theme, cases] of Object.entries(CASES)) {
  describe(theme, () => {
    for (const given of cases) {
      test(given.code + (given.differs ? ", where it differs" : ""), () => {
        const refused = gameOf(given);
        const { game, helps } = mended(refused, given);
        assert.ok(helps.length > 0, "the case is not refused");
        if (given.differs) {
          assert.notDeepEqual(resultsOf(game), resultsOf(refused));
          assert.match(helps.join("\n"), given.differs);
        } else {
          assert.deepEqual(resultsOf(game), resultsOf(refused), `the results differ after the edits:\n${game}`);
        }
      });
    }
  });
}

test("every function that a help can add is portable", () => {
  const helpers = readFileSync(new URL("../../transpiler/src/front/lower/advice/helpers.js", import.meta.url), "utf8");
  assert.deepEqual(faultsOf(helpers, true), []);
});
