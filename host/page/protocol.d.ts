// What the server sends, as docs/protocol.md describes it.

import type { Effect, Meta, Ray, Scene, Seat } from "./scene.d.ts";

export type Value = null | boolean | number | string | Value[] | Fields;
export type Fields = { [key: string]: Value };
export type Patch = null | boolean | number | string | [] | [Value] | { [key: string]: Patch };

export interface About {
  name: string;
  fingerprint: string;
  meta: Meta;
  hasView: boolean;
  viewFingerprint: string;
  predicts: boolean;
  needsTicket: boolean;
  /** How many frames a second the page should ask for. */
  rate: number;
  isDev: boolean;
  isStatic: boolean;
  replayFrames: number | null;
}

/** The part of a scene that the server sends. */
export type Served = Pick<Scene, "round" | "phase" | "framesLeft" | "players" | "view" | "entities" | "piles" | "memo"> & {
  /** What `visualState` makes of the state during a countdown. */
  preview?: Value;
};

export interface Welcome {
  type: "welcome";
  room: string;
  seat: Seat | null;
  token: string | null;
  predicts?: boolean;
}

export interface Frame {
  type: "frame";
  frame: number;
  patch?: Patch;
  effects?: Effect[];
}

export interface Ending {
  outcome: "win" | "draw" | "timeout" | "error" | "aborted";
  winner: Seat | null;
  reason: string | null;
  error: { kind: string; line: number; message: string | null } | null;
}

export interface End extends Ending {
  type: "end";
  /** The server's public checksum, for a client that predicts. */
  checksum?: string;
  /** The page adds these two itself: its own public checksum, and the player's rating before and after. */
  ownChecksum?: string;
  ratings?: [number, number];
}

export type Incoming =
  | Welcome
  | Frame
  | End
  | { type: "start"; frames: number; rules: Fields }
  | { type: "fixed"; frames: number }
  | { type: "players"; players: any }
  | { type: "pong"; time: number; frame: number };

export type Outgoing =
  | ({ type: "join"; protocol: number; stay: boolean; rate: number; quiet: boolean; compact: boolean } & Join)
  | ({ type: "input" } & Input)
  | { type: "leave" | "rematch" | "predicting" }
  | { type: "ping"; time: number }
  | { type: "diverged"; frame: number };

export interface Join {
  name?: string;
  looks?: Record<string, string>;
  players?: string[];
  token?: string;
  ticket?: string;
  watch?: boolean;
}

export interface Input {
  w: number;
  h: number;
  dp: number;
  touches: { id: number; x: number; y: number; ray?: Ray }[];
  keys: string[];
}
