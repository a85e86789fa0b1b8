// A game that rulec has compiled to WebAssembly, for a program in a browser or in Node.js.

import type { Effect, Entity, Meta, Ray, Seat } from "./scene.d.ts";

/** Without a `source`, it loads the game.wasm beside match.js. A relative address also counts from there. */
export function loadGame(source?: BufferSource | WebAssembly.Module | URL | string): Promise<Game>;

export interface Game {
  /** With the defaults filled in. */
  readonly meta: Meta;
  /** Of the text of game.js, as in a replay. */
  readonly fingerprint: string;
  /** Begins a match, and runs its first `setup`. */
  start(settings?: Settings): Match;
}

export interface Settings {
  /** From 0 to 2^64 - 1. The default is 1. */
  seed?: number | bigint | string;
  /** The default is "cpu:0" for both. */
  players?: [Player, Player];
  /** 32 bytes that decide the deals and decks. Without them, those follow from the seed. */
  secretKey?: ArrayLike<number>;
  /** Values for the constants that were named with `--parameter`, as `--set` takes them. */
  set?: Record<string, string | number | boolean>;
  strictIntegers?: boolean;
  /** With `false`, `visualState` does not run, which is faster. */
  visualState?: boolean;
  /** With `false`, effects are not kept, which is faster. */
  effects?: boolean;
}

/** A person, or an index into `meta.opponents`. */
export type Player = "human" | `cpu:${number}`;

export interface Match {
  /** Plays one frame. A person whose input is left out does nothing. Gives the ending, or `null` while the match goes on. */
  step(inputs?: { player1?: Input; player2?: Input }): Ending | null;
  /** Plays on, with people doing nothing, until so many frames have finished or the match ends. */
  playUntil(frames: number): Ending | null;
  /** The piles and the memo are those of `seat`, or else a spectator's. */
  read(seat?: Seat | null): Reading;
  save(): Snapshot;
  /** Goes back, or forward, to a snapshot of any match of this game. */
  restore(snapshot: Snapshot): void;
  /** 16 hexadecimal digits, equal to those of the native program. It covers hidden cards, so show it to no player. */
  checksum(): string;
  /** Gives its memory back at once. Otherwise that happens some time after the last use. */
  free(): void;
}

export interface Snapshot {
  /** Gives its memory back at once. */
  free(): void;
}

/** As in the file that `--inputs` takes, but with defaults: the usual screen, `false`, a ray of zeros, and `x` and `y` for `sx` and `sy`. */
export interface Input {
  w?: number;
  h?: number;
  dp?: number;
  touches?: { id: number; x: number; y: number; sx?: number; sy?: number; pressed?: boolean; released?: boolean; ray?: Ray }[];
  keys?: { code: string; pressed?: boolean; released?: boolean }[];
}

export interface Reading {
  /** How many frames have finished, and in how many of them `tick` ran. */
  frame: number;
  tick: number;
  round: number;
  phase: "countdown" | "playing" | "break" | "over";
  /** Of a countdown or a break. */
  framesLeft: number;
  state: any;
  /** What `visualState` returned, or else `g.state`. */
  view: any;
  entities: Entity[];
  piles: Record<string, (number | null)[]>;
  memo: any;
  /** Those of the latest call of `step` or `playUntil`. A frame that is played again does not repeat its effects. */
  effects: Effect[];
  ending: Ending | null;
}

export interface Ending {
  outcome: "win" | "draw" | "error";
  winner: Seat | null;
  error: { kind: string; line: number; message: string } | null;
}
