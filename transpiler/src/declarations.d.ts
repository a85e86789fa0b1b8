// What a game.js may use, for an editor. `rulec new` wrote it.
// A parameter gets completions from a comment such as: /** @param {G} g */

type Seat = "player1" | "player2";

/** What `tick` gets: for each seat, a person's `Input`, or whatever `bot` returned, or `{ pick }` from `controls`. */
type Inputs = { [seat in Seat]: Input & { pick: number[]; [field: string]: any } };

/** A person's screen, whose short side is 1000. y grows downward. */
interface Input { w: number; h: number; dp?: number; touches: Touch[]; keys: Key[] }
interface Touch { id: number; x: number; y: number; sx: number; sy: number; ray: Ray; pressed: boolean; released: boolean }
interface Ray { ox: number; oy: number; oz: number; dx: number; dy: number; dz: number }
interface Key { code: string; pressed: boolean; released: boolean }

interface Entity { readonly id: string; owner: any; kind: string; [field: string]: any }
interface Vector { x: number; z: number }
interface Point { x: number; y: number; z: number }
interface Hit { entity: Entity; point: Point; normal: Point; distance: number }

/** Lengths are millimetres. Other keys become fields of the entity too. */
interface BodySpec {
  shape?: "ball" | "box" | "cylinder" | "capsule";
  radius?: number; width?: number; height?: number; depth?: number;
  x?: number; y?: number; z?: number; facing?: number; vx?: number; vy?: number; vz?: number;
  mass?: number; friction?: number; restitution?: number; damping?: number; angularDamping?: number; gravityScale?: number;
  sensor?: boolean; ccd?: boolean;
  [field: string]: any;
}

declare const console: {
  /** Prints the values, in `rulec run` and `rulec test`. rulec's own: vsbox may not have it. */
  log(...values: any[]): void;
};

/** Only in game.test.js. Fails the test unless the condition is true. */
declare function assert(condition: any, message?: any): void;
/** Only in game.test.js. Fails the test unless the two have the same content, and shows where they differ. */
declare function assertEqual(actual: any, expected: any, message?: any): void;

/** Only in game.test.js: the test's own match, whose state is `g.state`. */
declare const match: {
  /** Begins a new match. A seat is "human", "cpu:INDEX" or "cpu:NAME". */
  start(settings?: { seed?: number; player1?: string; player2?: string }): void;
  /** Plays this many frames. A person gets that input, and a CPU's replaces what `bot` would return. */
  step(frames?: number, inputs?: { player1?: any; player2?: any }): void;
  /** The effects of the latest `start` or `step`. */
  effects(): { name: string; data: any }[];
  /** The winner, or "draw"; null while the match goes on. */
  outcome(): Seat | "draw" | null;
};

// The language has none of JavaScript's library, but TypeScript needs these names.
interface String { readonly length: number }
interface Boolean {}
interface Number {}
interface Object {}
interface Function {}
interface CallableFunction {}
interface NewableFunction {}
interface IArguments {}
interface RegExp {}
