// The baseline of the load benchmark: the same game.js on Node.js with `ws`, as a careful author would write it.
//
// It speaks as much of the protocol as the benchmark's clients use, and honours `rate`, `quiet` and `compact`. It does less
// than rulec's server, which favours it: it checks neither the game nor the messages, and it has no hidden cards.

/** @import { WebSocket } from "ws" */
/** @import { AddressInfo } from "node:net" */
/** @typedef {{ id: number, x: number, y: number, ray: object }} Finger */
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { WebSocketServer } from "ws";

import { withCountedLoops } from "../../host/js/counted.mjs";
import { loadUnchecked } from "../../host/js/game.mjs";
import { Match } from "../../host/js/match.mjs";

const FRAME_MS = 1000 / 30;
/** Rooms are spread over so many moments of a frame. */
const SLOTS = 16;
const BOUNDS = [0.0005, 0.001, 0.0015, 0.002, 0.003, 0.005, 0.0075, 0.01, 0.015, 0.02, 0.033, 0.1, 0.25, 1];
const SAME = Symbol("same");

const game = loadUnchecked(withCountedLoops(readFileSync(process.argv[2], "utf8")), null);
const counts = { frames: 0, received: 0, sent: 0, late: BOUNDS.map(() => 0) };
const slots = Array.from({ length: SLOTS }, () => /** @type {Set<Room>} */ (new Set()));
let opened = 0;

class Player {
  /** @type {{ w: number, h: number, dp: number, touches: any[], keys: any[] }} */
  input = { w: 1000, h: 2164, dp: 393, touches: [], keys: [] };
  hasLeft = false;

  /** @param {WebSocket} socket @param {{ rate?: number, quiet?: boolean, compact?: boolean }} wishes */
  constructor(socket, wishes) {
    this.socket = socket;
    this.wishes = wishes;
    socket.on("close", () => (this.hasLeft = true));
    socket.on("message", (text) => this.hear(JSON.parse(String(text))));
  }

  /** @param {{ touches?: Finger[], keys?: string[] }} report */
  hear({ touches = [], keys = [] }) {
    counts.received++;
    const { input } = this;
    for (const touch of input.touches) touch.released ||= !touches.some(({ id }) => id === touch.id);
    for (const { id, x, y, ray } of touches) {
      const known = input.touches.find((touch) => touch.id === id && !touch.released);
      if (known) [known.x, known.y, known.ray] = [x, y, ray];
      else input.touches.push({ id, x, y, sx: x, sy: y, ray, pressed: true, released: false });
    }
    for (const key of input.keys) key.released ||= !keys.includes(key.code);
    for (const code of keys) {
      if (!input.keys.some((key) => key.code === code && !key.released)) input.keys.push({ code, pressed: true, released: false });
    }
  }

  nextFrame() {
    for (const list of [this.input.touches, this.input.keys]) {
      for (let index = list.length - 1; index >= 0; index--) {
        if (list[index].released) list.splice(index, 1);
        else list[index].pressed = false;
      }
    }
  }
}

/** @param {any} value @returns {any} */
function copyOf(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf);
  const copy = /** @type {any} */ ({});
  for (const key in value) copy[key] = copyOf(value[key]);
  return copy;
}

/** Makes `sent` equal to `now`, and gives the patch that does the same. @param {any} sent @param {any} now @param {boolean} isCompact */
function update(sent, now, isCompact) {
  /** @type {any} */
  let patch = SAME;
  /** @param {string | number} key @param {unknown} change */
  const note = (key, change) => ((patch === SAME ? (patch = {}) : patch)[key] = change);
  /** @param {string | number} key */
  const compare = (key) => {
    const [old, value] = [sent[key], now[key]];
    if (typeof value !== "object" || value === null) return note(key, isCompact ? (sent[key] = value) : [(sent[key] = value)]);
    if (typeof old !== "object" || old === null || Array.isArray(old) !== Array.isArray(value)) return note(key, [(sent[key] = copyOf(value))]);
    const inner = update(old, value, isCompact);
    if (inner !== SAME) note(key, inner);
  };
  if (Array.isArray(now)) {
    for (let index = 0; index < now.length; index++) if (sent[index] !== now[index]) compare(index);
    while (sent.length > now.length) note(--sent.length, []);
    return patch;
  }
  for (const key in now) if (sent[key] !== now[key]) compare(key);
  for (const key in sent) if (!(key in now) && delete sent[key]) note(key, []);
  return patch;
}

class Room {
  frame = 0;
  toldFrame = 0;
  sent = {};
  /** @type {{ name: string, data: unknown }[]} */
  effects = [];

  /** @param {Player[]} players */
  constructor(players) {
    this.players = players;
    const inputAt = (/** @type {number} */ _, /** @type {string} */ seat) => players[seat === "player1" ? 0 : 1].input;
    this.match = new Match(game, { seed: BigInt(++opened), cpu: { player1: null, player2: null }, maxFrames: Infinity, inputAt, watcher: null });
    this.match.report = (name, data) => void this.effects.push({ name, data });
    this.frames = this.match.frameByFrame();
    players.forEach(({ socket }, place) => socket.send(JSON.stringify({ type: "welcome", seat: `player${place + 1}` })));
  }

  /** Says whether the match goes on. */
  run() {
    const { done, value: phase } = this.frames.next();
    const [{ g, entities }, { rate = 30, quiet = false, compact = false }] = [this.match, this.players[0].wishes];
    this.frame++;
    for (const player of this.players) player.nextFrame();
    if (this.frame % (30 / rate) === 0 || this.effects.length > 0 || done) {
      const scene = { phase: done ? "over" : phase, round: g.round, view: game.rules.visualState?.(g) ?? g.state, entities: entities.live };
      const found = update(this.sent, scene, compact);
      const [frame, patch, effects] = [this.frame, found === SAME ? undefined : found, this.effects.length > 0 ? this.effects.splice(0) : undefined];
      if (patch || effects || !quiet || frame >= this.toldFrame + 30) {
        const text = Buffer.from(JSON.stringify(compact ? [frame, patch ?? {}, ...(effects ? [effects] : [])] : { type: "frame", frame, patch, effects }));
        for (const { socket } of this.players) socket.send(text, { binary: false });
        [this.toldFrame, counts.sent] = [frame, counts.sent + 2 * text.length];
      }
    }
    const isOver = done || this.players.some(({ hasLeft }) => hasLeft);
    if (isOver) for (const { socket } of this.players) socket.close(1000);
    return !isOver;
  }
}

let [slot, due] = [0, performance.now()];
function turn() {
  // One slot at a time, so that the sockets are read in between.
  if (due <= performance.now()) {
    for (const room of slots[slot]) {
      if (!room.run()) slots[slot].delete(room);
      const lateness = (performance.now() - due) / 1000;
      counts.frames++;
      for (let place = BOUNDS.length - 1; lateness <= BOUNDS[place]; place--) counts.late[place]++;
    }
    [slot, due] = [(slot + 1) % SLOTS, Math.max(due + FRAME_MS / SLOTS, performance.now() - 5 * FRAME_MS)];
  }
  if (due > performance.now()) setTimeout(turn, due - performance.now());
  else setImmediate(turn);
}

const server = createServer((_, response) => {
  const { user, system } = process.cpuUsage();
  const samples = [
    ...BOUNDS.map((bound, place) => `rulec_frame_lateness_seconds_bucket{le="${bound}"} ${counts.late[place]}`),
    `rulec_frame_lateness_seconds_count ${counts.frames}`,
    `rulec_received_messages_total ${counts.received}`,
    `rulec_sent_bytes_total ${counts.sent}`,
    `process_cpu_seconds_total ${(user + system) / 1e6}`,
    `process_resident_memory_bytes ${process.memoryUsage.rss()}`,
  ];
  response.end(samples.join("\n"));
});
/** @type {Player | null} */
let waiting = null;
new WebSocketServer({ server, perMessageDeflate: false, skipUTF8Validation: true, clientTracking: false }).on("connection", (socket) => {
  socket.on("error", () => socket.terminate());
  socket.once("message", (text) => {
    const player = new Player(socket, JSON.parse(String(text)));
    if (waiting) slots[opened % SLOTS].add(new Room([waiting, player]));
    waiting = waiting ? null : player;
  });
});
server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }, () => {
  console.log(`Listening on http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}`);
  turn();
});
