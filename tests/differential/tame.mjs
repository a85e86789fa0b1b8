// Makes a generated program run deep, by playing it on the oracle and mending each statement that stops it.
// A few such statements stay, behind a test of `g.cpu.player1`, and get a play of their own.

import { GameError } from "../../host/js/values.mjs";
import { FIRST_PROBE } from "./generate/statements.mjs";
import { Excess, ModestChecks, load, playWith } from "./oracle.mjs";
import { STATEMENTS, edited, isLoop, isStatement, nodesOf, removal, replacement, textOf } from "./syntax.mjs";

const MAX_REPAIRS = 40;
const MAX_KEPT_FAULTS = 4;
/** A play that gets this far has shown most of what it can. */
const DEEP_TICKS = 5;

class Spy extends ModestChecks {
  /** The latest statement of a function that has `g`. */
  lineWithG = 0;

  /** `seen` gets the lines that run, and the extreme that each probe meets. */
  constructor(play, linesWithG, seen) {
    super(play);
    Object.assign(this, { linesWithG }, seen);
  }

  spend(line) {
    if (this.linesWithG[line]) this.lineWithG = line;
    this.lines.add(line);
    super.spend(line);
  }

  binary(line, operator, a, b) {
    if (typeof a === "number" && typeof b === "number" && b >= FIRST_PROBE && b < FIRST_PROBE + 1000) {
      this.extremes.set(b, (b % 2 === 0 ? Math.max : Math.min)(a, this.extremes.get(b) ?? a));
    }
    return super.binary(line, operator, a, b);
  }
}

/** The first of the plays that stops too early, and where. */
function firstStop(source, plays, seen) {
  const loaded = load(source);
  let hasG = false;
  const linesWithG = ["", ...source.split("\n")].map((line) => (hasG = line.startsWith("function") ? /\(g\b/.test(line) : hasG));
  for (const play of plays) {
    const spy = new Spy(play, linesWithG, seen);
    try {
      const { error, ticks } = playWith(spy, loaded, play);
      if (error && ticks < DEEP_TICKS) return { play, spy, isGameError: true };
    } catch (error) {
      if (!(error instanceof Excess || error instanceof GameError)) throw error;
      if (error.message !== "trace") return { play, spy, isEndless: error.message === "steps" };
    }
  }
  return null;
}

/** The edit that makes a statement harmless, except when `guard`, if there is one, holds. */
function mend(source, place, plainValues, guard) {
  const { node, owner } = place;
  const choose = (value, plain) => replacement(value, guard ? `(${guard} ? ${textOf(source, value)} : ${plain})` : plain);
  if (node.type === "VariableDeclaration") {
    const [{ id, init }] = node.declarations;
    return init && plainValues.has(id.name) && choose(init, plainValues.get(id.name));
  }
  if (node.type === "ReturnStatement") return node.argument && choose(node.argument, plainValues.get(owner.id.name) ?? "[1]");
  if (node.type === "IfStatement" && textOf(source, node.test) !== "true") return choose(node.test, "true");
  return guard ? replacement(node, `if (${guard}) { ${textOf(source, node)} }`) : removal(place);
}

/** Edits that let the branches run which have not: code that never runs costs rustc as much, and shows little. */
function revive(source, lines) {
  const hasRun = (node) => lines.has(node.loc.start.line);
  const isDead = (block) => block?.body?.length > 0 && !hasRun(block.body[0]);
  const tests = nodesOf(source, STATEMENTS).filter(({ node }) => node.type === "IfStatement" && hasRun(node) && !textOf(source, node.test).includes("g.cpu"));
  return tests.flatMap(({ node: { test, consequent, alternate }, owner }) => {
    const change = (isDead(consequent) && "g.tick % 3 === 1 || ") || (isDead(alternate?.consequent ?? alternate) && "g.tick % 3 !== 2 && ");
    const prefix = owner.params[0].name === "g" ? change : !alternate && change && "!";
    return prefix ? [replacement(test, `${prefix}(${textOf(source, test)})`)] : [];
  });
}

/** Gives the source with its probes filled in, and a play for each fault that was kept. */
export function tame({ source, plainValues, dice }, plays) {
  const faultPlays = [];
  let seen;
  let revivals = 2;
  for (let repairs = 0; repairs < MAX_REPAIRS; repairs++) {
    seen = { lines: new Set(), extremes: new Map() };
    const stop = firstStop(source, plays, seen);
    const flips = !stop && revivals-- > 0 ? revive(source, seen.lines) : [];
    if (flips.length > 0) {
      source = edited(source, flips);
      continue;
    }
    if (!stop) break;
    const { play, spy, isGameError, isEndless } = stop;
    const all = nodesOf(source, STATEMENTS).filter((place) => isStatement(place) && place.node.type !== "FunctionDeclaration");
    const around = (line) => all.filter(({ node: { loc } }) => loc.start.line <= line && line <= loc.end.line).reverse();
    const hasG = spy.linesWithG[spy.line];
    const keeps = isGameError && faultPlays.length < MAX_KEPT_FAULTS && (hasG || (spy.lineWithG > 0 && dice.percent(12)));
    const loops = isEndless ? [...around(spy.line), ...around(spy.lineWithG)].filter(({ node }) => isLoop(node)) : [];
    const places = [...loops, ...around(keeps && !hasG ? spy.lineWithG : spy.line)];
    const opponent = faultPlays.length + 1;
    const edit = places
      .map((place) => mend(source, place, plainValues, keeps && `g.cpu.player1 === ${opponent}`))
      .find((found) => found && found.text !== textOf(source, found));
    if (!edit) break;
    source = edited(source, [edit]);
    if (keeps) faultPlays.push({ ...play, cpu: [opponent, play.cpu[1]], frames: DEEP_TICKS + 3 });
  }
  const reached = (probe) => `${BigInt(seen.extremes.get(Number(probe)) ?? 0)}`;
  return { source: source.replace(new RegExp(`\\b${FIRST_PROBE / 1000}\\d{3}\\b`, "g"), reached), faultPlays };
}
