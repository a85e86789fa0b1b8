// What the page says of a match: who sits where, how long it has gone on, and how it ended.

/** @import { Ending, Served } from "./protocol.d.ts" */
/** @import { Player, Seat } from "./scene.d.ts" */

const ABORTS = new Map([
  ["idle", "Nobody did anything for too long."],
  ["shutdown", "The server is shutting down."],
  ["ended", "The organiser has ended it."],
  ["abandoned", "Nobody came back after the server restarted."],
  ["lost", "The server could not go on with it after a restart."],
  ["panic", "The server met a fault of its own."],
  ["oversized", "A frame was larger than the server's --max-queue."],
]);

/** @param {Served} scene @param {Seat} seat */
export function nameOf({ players }, seat) {
  return players[seat]?.name || seat;
}

/** The small print under a seat's name. @param {Player | null} player @param {boolean} isOwn */
export function roleOf(player, isOwn) {
  if (!player) return "empty";
  if (player.cpu !== null) return "CPU";
  return player.left ? "has left" : !player.connected ? "disconnected" : isOwn ? "you" : "";
}

/** @param {Served} scene @param {number} frames */
export function clockOf({ phase, round }, frames) {
  const seconds = Math.floor(frames / 30);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return phase === "waiting" ? "" : `Round ${round}\n${time}`;
}

/** A headline and its detail, or two empty texts. @param {Served} scene */
export function announcementOf({ phase, framesLeft, round }) {
  if (phase === "countdown") return [String(Math.ceil(framesLeft / 30)), `Round ${round}`];
  return [phase === "break" ? `Round ${round} is over` : "", ""];
}

/**
 * A headline and its detail.
 * @param {Ending} ending
 * @param {Served} scene
 * @param {Seat | null} reader Null for someone who did not play.
 * @param {boolean} hasServer
 */
export function resultOf({ outcome, winner, reason, error }, scene, reader, hasServer) {
  if (error) {
    const message = error.message ?? "The message may hold a player's secret, so only the server's log has it.";
    const note = "This server plays game.js as it was when it started. Start it again after an edit, or use rulec dev.";
    return [`Error on line ${error.line}`, `${error.kind}: ${message}${hasServer ? `\n${note}` : ""}`];
  }
  if (winner) {
    const headline = reader ? (winner === reader ? "You win" : "You lose") : `${nameOf(scene, winner)} wins`;
    return [headline, reason === "forfeit" ? "By forfeit" : ""];
  }
  if (outcome === "aborted") return ["Match stopped", ABORTS.get(reason ?? "") ?? reason ?? ""];
  return outcome === "draw" ? ["Draw", ""] : ["No result", "The match ends here, unfinished."];
}

/** For a view without `score`: a field of that name with a number for each seat. @param {Served} scene */
export function usualScoreOf({ view }) {
  const score = view?.score ?? view?.scores;
  const pair = [score?.player1 ?? score?.[0], score?.player2 ?? score?.[1]];
  return pair.every((part) => typeof part === "number") ? pair.join(" – ") : "";
}
