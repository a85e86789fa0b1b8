// The types of a view.js. A parameter gets them from comments such as these two:
//     /** @import { Scene } from "./scene.d.ts" */
//     /** @param {CanvasRenderingContext2D} pen @param {Scene} scene */

export type Seat = "player1" | "player2";

/** What view.js may export. Only `draw` is needed. */
export interface View<Surface = CanvasRenderingContext2D> {
  /** Draws one picture. The pen is blank, and its units are those of the touches: `scene.w` by `scene.h`. */
  draw(pen: Surface, scene: Scene): void;
  /** Hears of each `g.effect` once, before its frame is drawn. */
  effect?(effect: Effect, scene: Scene): void;
  /** Time has gone back, for a new match or a rewind. Forget what `effect` has noted. */
  reset?(): void;
  /** The game's name. */
  title?: string;
  /** How to play: one text, or one for each kind of device. */
  controls?: string | { mobile?: string; pc?: string };
  /** The score to show with the result, such as "5 to 3". */
  score?(scene: Scene): string;
  /** With `false`, the page does not show the countdown or the end of a round, because `draw` does. */
  announcements?: boolean;
  /** Where the touches' rays come from, and how `scene.project` sees the world. */
  camera?(scene: Scene): Camera;
  /** The ray of a touch, for a library that has a camera of its own. The direction may have any length. */
  ray?(x: number, y: number, scene: Scene): Ray;
  /** Takes the screen's element over, once. `draw` then gets what this returns, in place of a pen. */
  mount?(element: HTMLElement): Surface | Promise<Surface>;
}

/** All that a view knows. It is shared with the page, so only read it. */
export interface Scene<State = any> {
  /** What `visualState` returned, or else `g.state`. */
  view: State;
  /** The live entities, oldest first. */
  entities: Entity[];
  /** Finds an entity by its id, or by the `{ $entity: id }` that stands for it inside `view`. */
  entity(reference: string | { $entity: string }): Entity | undefined;
  /** For each `g.deck`, the card at each position that this seat may see, and `null` elsewhere. */
  piles: Record<string, (number | null)[]>;
  /** This seat's `m.memo`, or `null`. */
  memo: any;
  /** Whose screen this is. A spectator has `null`. */
  seat: Seat | null;
  players: Record<Seat, Player | null>;
  /** For each seat, the id of the option that it chose for each of `meta.looks`. */
  looks: Record<Seat, Record<string, string>>;
  /** With the defaults filled in. */
  meta: Meta;

  phase: "waiting" | "countdown" | "playing" | "break" | "over";
  /** Of a countdown or a break. */
  framesLeft: number;
  round: number;
  /** How many frames have finished. */
  frame: number;
  /** The seconds since the match began, countdowns included, for animations. It stands still in a pause, and goes back after a rewind. */
  time: number;
  /** With `meta.interpolate`, the scene one frame earlier. Without it, and at the start of a round, this same scene. */
  previous: Scene<State>;
  /** How far the picture is on its way from `previous` to this scene: 0 to 1. */
  fraction: number;

  /** "mobile" if the main pointer is a finger. */
  device: "mobile" | "pc";
  /** The screen, as the rules get it. The short side is 1000, and the long one 1600 to 2400. */
  w: number;
  h: number;
  /** The short side in CSS pixels. */
  dp: number;
  /** The fingers and keys that are down on this device now. The rules hear of them a little later. */
  touches: { x: number; y: number }[];
  keys: string[];
  /** Where a point of the world is on the screen, and how many of the screen's units one of the world's takes there. */
  project(point: Partial<Point> | Entity): { x: number; y: number; scale: number };
}

export interface Entity {
  id: string;
  kind: string;
  owner: any;
  [field: string]: any;
}

export interface Effect {
  name: string;
  data?: any;
}

export interface Player {
  /** An index into `meta.opponents`, or `null` for a person. */
  cpu: number | null;
  name: string | null;
  looks: Record<string, string>;
  connected: boolean;
  left?: boolean;
  /** They have asked for a rematch. */
  rematch?: boolean;
}

export interface Meta {
  countdown: number;
  view: { width: number; height: number } | null;
  frameColor: string | null;
  orientation: "portrait" | "landscape";
  devices: "mobile" | "pc" | "both";
  interpolate: boolean | null;
  opponents: { name: string; description: string | null; rating: number }[] | null;
  looks: { id: string; name: string; owner: Seat | null; options: { id: string; name: string }[] }[];
  sounds: Record<string, { self: string | null; other: string | null }>;
}

export interface Point {
  x: number;
  y: number;
  z: number;
}

/** A coordinate that is left out is 0. y is up. */
export interface Camera {
  position: Partial<Point>;
  /** What is in the middle of the screen. The default is the origin. */
  target?: Partial<Point>;
  /** What is up on the screen. The default is `{ y: 1 }`, or `{ z: -1 }` for a camera that looks straight down. */
  up?: Partial<Point>;
  /** How much of the world fits across the screen's short side, at the target. */
  span: number;
}

/** An origin and a direction. */
export interface Ray {
  ox: number;
  oy: number;
  oz: number;
  dx: number;
  dy: number;
  dz: number;
}
