// Many matches with consecutive seeds: how they end, and how long this engine takes over them.

/** @import { Game } from "./game.mjs" */
/** @import { Cpu, Seat, Settings } from "./match.mjs" */
import { withCountedLoops } from "./counted.mjs";
import { loadUnchecked } from "./game.mjs";
import { Match } from "./match.mjs";

/**
 * @typedef {object} Job
 * @property {string} source
 * @property {string} seed
 * @property {Cpu} cpu
 * @property {number} maxFrames
 * @property {number} matches
 * @property {number} seconds For how long to play them again and again, after the round that warms the engine up.
 */

/** If the first round takes this many seconds, the engine is either fully warmed up or is an interpreter. */
const LONG_ROUND = 10;

/** @param {Game} game @param {Settings} settings @param {number} matches */
export function playBatch(game, settings, matches) {
  return Array.from({ length: matches }, (_, i) => new Match(game, { ...settings, seed: settings.seed + BigInt(i) }).playOut());
}

/** Counts the results in the form that `sim --json` prints. @param {ReturnType<typeof playBatch>} results */
export function tally(results) {
  /** @param {string} outcome @param {Seat | null} winner */
  const count = (outcome, winner = null) => results.filter((result) => result.outcome === outcome && result.winner === winner).length;
  return {
    matches: results.length,
    wins: { player1: count("win", "player1"), player2: count("win", "player2") },
    draws: count("draw"),
    timeouts: count("timeout"),
    errors: count("error"),
    ticks: results.reduce((sum, result) => sum + result.ticks, 0),
  };
}

/** Plays without the language's checks, and gives the time of the fastest round. @param {Job} job @param {Game["World"]} World */
export function timeBatch({ source, seed, cpu, maxFrames, matches, seconds }, World) {
  const game = loadUnchecked(withCountedLoops(source), World);
  const settings = { seed: BigInt(seed), cpu, maxFrames, inputAt: () => undefined, watcher: null };
  const now = () => performance.now() / 1000;
  const playRound = () => {
    const began = now();
    return { results: playBatch(game, settings, matches), seconds: now() - began };
  };
  const best = playRound();
  if (best.seconds > LONG_ROUND) return best;
  const deadline = now() + seconds;
  do best.seconds = Math.min(best.seconds, playRound().seconds);
  while (now() < deadline);
  return best;
}
