// `run` and `sim`, with the flags and the JSON of a compiled game.

/** @import { Settings } from "../../host/js/match.mjs" */
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { playBatch, tally } from "../../host/js/batch.mjs";
import { loadChecked, loadPlain } from "./game.mjs";
import { Match } from "../../host/js/match.mjs";

export const OPTIONS = /** @type {const} */ ({
  seed: { type: "string", default: "1" },
  p1: { type: "string", default: "cpu:0" },
  p2: { type: "string", default: "cpu:0" },
  inputs: { type: "string" },
  "max-frames": { type: "string", default: "108000" },
  matches: { type: "string", default: "100" },
  "strict-integers": { type: "boolean", default: false },
  json: { type: "boolean" },
  trace: { type: "boolean" },
});

/** @param {string} seat */
const opponent = (seat) => (seat === "human" ? null : Number(seat.replace("cpu:", "")));

/** @param {string | undefined} path @returns {Settings["inputAt"]} */
export function readInputs(path) {
  const lines = path ? readFileSync(path, "utf8").split("\n").filter((line) => line.trim()) : [];
  const byFrame = new Map(lines.map((line) => JSON.parse(line)).map((entry) => [entry.frame, entry]));
  return (frame, seat) => byFrame.get(frame)?.[seat];
}

/** The lines that a compiled game must print. @param {string} path @param {string[]} words The subcommand and its flags. */
export function execute(path, [command, ...args]) {
  const flags = parseArgs({ args, options: OPTIONS }).values;
  /** @type {string[]} */
  const lines = [];
  /** @param {object} line */
  const print = (line) => lines.push(JSON.stringify(line));
  const settings = {
    seed: BigInt(flags.seed),
    cpu: { player1: opponent(flags.p1), player2: opponent(flags.p2) },
    maxFrames: Number(flags["max-frames"]),
    inputAt: readInputs(flags.inputs),
    watcher: flags.trace ? print : null,
  };
  if (command === "run") print(new Match(loadChecked(path, flags["strict-integers"]), settings).play());
  else if (command === "sim") print(tally(playBatch(loadPlain(path), settings, Number(flags.matches))));
  else throw new Error(`${command} is neither run nor sim`);
  return lines;
}
