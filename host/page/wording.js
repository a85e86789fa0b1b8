// What the page says of a match: who sits where, how long it has gone on, and how it ended.

/** @import { Ending, Served } from "./protocol.d.ts" */
/** @import { Player, Seat } from "./scene.d.ts" */

import { say, translated } from "./language.js";

const ABORTS = new Map([
  ["idle", say("Nobody did anything for too long.")],
  ["shutdown", say("The server is shutting down.")],
  ["ended", say("The organiser has ended it.")],
  ["abandoned", say("Nobody came back after the server restarted.")],
  ["lost", say("The server could not go on with it after a restart.")],
  ["panic", say("The server met a fault of its own.")],
  ["oversized", say("A frame was larger than the server's --max-queue.")],
]);

/** @param {Served} scene @param {Seat} seat */
export function nameOf({ players }, seat) {
  return players[seat]?.name || seat;
}

/** The small print under a seat's name. @param {Player | null} player @param {boolean} isOwn */
export function roleOf(player, isOwn) {
  if (!player) return say("empty");
  if (player.cpu !== null) return "CPU";
  return player.left ? say("has left") : !player.connected ? say("disconnected") : isOwn ? say("you") : "";
}

/** @param {Served} scene @param {number} frames */
export function clockOf({ phase, round }, frames) {
  const seconds = Math.floor(frames / 30);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return phase === "waiting" ? "" : `${say("Round {0}", round)}\n${time}`;
}

/**
 * Gives the headline and the detail to announce in this phase, or two empty strings if there is nothing to announce.
 * @param {Served} scene
 */
export function announcementOf({ phase, framesLeft, round }) {
  if (phase === "countdown") return [String(Math.ceil(framesLeft / 30)), say("Round {0}", round)];
  return [phase === "break" ? say("Round {0} is over", round) : "", ""];
}

/**
 * Gives the headline and the detail that describe how a match ended.
 * @param {Ending} ending
 * @param {Served} scene
 * @param {Seat | null} reader Null for someone who did not play.
 * @param {boolean} hasServer
 */
export function resultOf({ outcome, winner, reason, error }, scene, reader, hasServer) {
  if (error) {
    const message = error.message ? translated(error.message) : say("The message may hold a player's secret, so only the server's log has it.");
    const note = say("This server plays game.js as it was when it started. Start it again after an edit, or use rulec dev.");
    return [say("Error on line {0}", error.line), `${error.kind}: ${message}${hasServer ? `\n${note}` : ""}`];
  }
  if (winner) {
    const headline = reader ? (winner === reader ? say("You win") : say("You lose")) : say("{0} wins", nameOf(scene, winner));
    return [headline, reason === "forfeit" ? say("By forfeit") : ""];
  }
  if (outcome === "aborted") return [say("Match stopped"), ABORTS.get(reason ?? "") ?? reason ?? ""];
  return outcome === "draw" ? [say("Draw"), ""] : [say("No result"), say("The match ends here, unfinished.")];
}

/** Finds the score if the view exports no `score`: a field `score` or `scores` with a number for each seat. @param {Served} scene */
export function usualScoreOf({ view }) {
  const score = view?.score ?? view?.scores;
  const pair = [score?.player1 ?? score?.[0], score?.player2 ?? score?.[1]];
  return pair.every((part) => typeof part === "number") ? pair.join(" – ") : "";
}
