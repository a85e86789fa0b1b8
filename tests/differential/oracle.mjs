// Plays a program on the JavaScript oracle, and reports what native/src/play.rs reports.

import { EXPORTED } from "../../host/js/game.mjs";
import { Match } from "../../host/js/match.mjs";
import { World } from "../../host/js/physics.mjs";
import { GameError } from "../../host/js/values.mjs";
import { Checks } from "../oracle/checks.mjs";
import { instrument } from "../oracle/instrument.mjs";

const ENTRY_POINTS = EXPORTED.filter((name) => name !== "meta");

/** These keep a play quick, and far from the host's guards, which the oracle does not have. */
const MOST = { steps: 40_000, items: 400, rangeItems: 10_000, textLength: 30_000, frameLength: 40_000 };

/** The program is valid, but does too much to be worth playing. */
export class Excess extends Error {}

export class ModestChecks extends Checks {
  #mostSteps;

  constructor({ isStrict, isMarathon }) {
    super(isStrict);
    this.#mostSteps = isMarathon ? Infinity : MOST.steps;
  }

  /** A length from 2^24 up is an error of the language, which costs nothing. */
  #limit(line, length, most) {
    if (!(length > most && length < 2 ** 24)) return;
    this.line = line;
    throw new Excess("size");
  }

  spend(line) {
    super.spend(line);
    if (this.spent <= this.#mostSteps) return;
    this.line = line;
    throw new Excess("steps");
  }

  binary(line, operator, a, b) {
    const result = super.binary(line, operator, a, b);
    if (typeof result === "string") this.#limit(line, result.length, MOST.textLength);
    return result;
  }

  set(line, target, name, value) {
    if (Array.isArray(target) && typeof name !== "object") this.#limit(line, Number(name), MOST.items);
    return super.set(line, target, name, value);
  }

  method(line, target, name, ...values) {
    const result = super.method(line, target, name, ...values);
    if (["push", "unshift", "concat"].includes(name)) this.#limit(line, target.length, MOST.items);
    return result;
  }

  builtin(line, name, ...values) {
    if (name === "range" && typeof values[0] === "number") this.#limit(line, values[0] - 1, MOST.rangeItems);
    return super.builtin(line, name, ...values);
  }
}

/** A function of the checks that runs the top level and gives the rules. */
export const load = (source) => new Function("$", instrument(source, EXPORTED));

/** Mending gives up on a few such programs. They are not valid, and rulec must say so. */
export function hasEndlessTopLevel(source) {
  try {
    load(source)(new Checks(false));
    return false;
  } catch (error) {
    return error instanceof GameError && error.kind === "budget";
  }
}

/** Throws a `GameError` if the top level fails, and `Excess`. */
export function playWith(checks, loaded, play) {
  const rules = loaded(checks);
  const spent = Object.fromEntries(ENTRY_POINTS.map((name) => [name, 0]));
  for (const name of ENTRY_POINTS.filter((entry) => rules[entry])) {
    const entry = rules[name];
    rules[name] = (...values) => {
      const result = entry(...values);
      spent[name] = Math.max(spent[name], checks.spent);
      return result;
    };
  }
  if (!play.isWatched) rules.visualState = undefined;
  const trace = [];
  const watcher = (line) => {
    if (JSON.stringify(line).length > MOST.frameLength) throw new Excess("trace");
    trace.push(line);
  };
  const { outcome, winner, error, frames, ticks, state = null } = new Match({ rules, checks, World }, {
    seed: BigInt(play.seed),
    cpu: { player1: play.cpu[0], player2: play.cpu[1] },
    maxFrames: play.frames,
    inputAt: (frame) => structuredClone(play.inputs[frame]),
    watcher: play.isWatched ? watcher : null,
  }).play();
  return { trace, outcome, winner, error: error ? { kind: error.kind, line: error.line } : null, frames, ticks, state, spent };
}

/** What the play must give, or null if it is not worth playing. */
export function expect(loaded, play) {
  const checks = new ModestChecks(play);
  try {
    return playWith(checks, loaded, play);
  } catch (error) {
    if (error instanceof Excess) return null;
    if (!(error instanceof GameError)) throw error;
    if (!play.isStrict) return { outcome: "refused" };
    const lenient = expect(loaded, { ...play, isStrict: false, frames: 0 });
    return lenient?.outcome === "refused" ? lenient : lenient && { outcome: "unstarted", error: { kind: error.kind, line: checks.line } };
  }
}
