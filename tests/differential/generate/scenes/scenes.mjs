// Chooses a scene, and wraps it in a block that declares its `n`.

import { below } from "../expressions.mjs";
import { INTEGER } from "../types.mjs";
import { BOUNDED_LOOPS } from "./bounded_loops.mjs";
import { HOST_IDENTITY } from "./host_identity.mjs";
import { INTEGER_KEYS } from "./integer_keys.mjs";
import { KEPT_STRINGS } from "./kept_strings.mjs";
import { KEY_COPIES } from "./key_copies.mjs";
import { NEW_ARRAYS } from "./new_arrays.mjs";
import { NEW_OBJECTS } from "./new_objects.mjs";
import { REPEATED_READS } from "./repeated_reads.mjs";
import { SHORT_LIVES } from "./short_lives.mjs";

const SCENES = { ...NEW_OBJECTS, ...NEW_ARRAYS, ...BOUNDED_LOOPS, ...INTEGER_KEYS, ...REPEATED_READS, ...KEY_COPIES, ...KEPT_STRINGS, ...SHORT_LIVES, ...HOST_IDENTITY };

/** A scene takes the room of one random statement for this many of its lines, so that programs keep their size. */
const LINES_PER_STATEMENT = 3;

/** A number from 0 to 5, which takes most of those values in a play if the scope has a clock. */
function unknown(scope) {
  const { dice } = scope;
  if (scope.changesWorld && dice.percent(40)) return "g.random(6)";
  return scope.clock ? `(${scope.clock} + ${dice.below(6)}) % 6` : below(scope, 6);
}

/** One of `choices`, or nothing if the scope has no log. */
export function scene(scope, choices = SCENES) {
  if (!scope.log) return null;
  const { dice, program } = scope;
  const known = program.definitions.length;
  const body = dice.produce(choices, scope);
  const lines = [body, ...program.definitions.slice(known)].join("\n").split(/\n+/).length;
  program.room -= Math.round(lines / LINES_PER_STATEMENT);
  const number = scope.name(INTEGER);
  return `const ${number} = ${unknown(scope)};\n{\nconst n = ${number};\n${body}\n}`;
}
