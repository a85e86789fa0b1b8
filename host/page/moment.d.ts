// What the inspector's routes take and give. They are for this page alone, and may change in any release.

import type { Ending, Frame, Input, Value } from "./protocol.d.ts";
import type { Effect, Seat } from "./scene.d.ts";

/** Position 0 is after the first `setup`, and position n + 1 after frame n. */
export interface Ask {
  position: number;
  reports?: Input[][];
  /** For each seat, how many of the other's latest frames it should have to guess. */
  lags?: number[];
  branch?: boolean;
  restart?: { seed: string; players: string[] };
}

export interface Moment {
  hasArrived: boolean;
  position: number;
  length: number;
  isLive: boolean;
  scenes: Frame[];
  state: Value;
  received: Value[];
  sent: Value[];
  effects: (Effect & { frame: number })[];
  newEffects: Effect[];
  console: { frame: number; line: number; text: string }[];
  ending: (Ending & { frames: number; report?: string }) | null;
  notes: string[];
  seed: string;
  players: string[];
}

export interface Status {
  position: number;
  edition: number;
  faults?: string | null;
  warnings?: string | null;
  network?: Network;
}

/** The flags of `rulec dev` for a bad connection, in milliseconds for each seat. */
export interface Network {
  delay: number[];
  jitter: number[];
  predict: boolean;
}

export type Audience = Seat | null;
