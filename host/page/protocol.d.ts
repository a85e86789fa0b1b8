// What the server sends, as docs/protocol.md describes it.

export type Seat = "player1" | "player2";
export type Value = null | boolean | number | string | Value[] | Fields;
export type Fields = { [key: string]: Value };
export type Patch = [] | [Value] | { [key: string]: Patch };

export interface About {
  file: string;
  meta: Meta;
  replayFrames: number | null;
}

export interface Meta {
  view: { width: number; height: number } | null;
  frameColor: string | null;
  orientation: "portrait" | "landscape";
  opponents: { name: string; description: string | null; rating: number }[] | null;
  looks: { id: string; name: string; owner: Seat | null; options: { id: string; name: string }[] }[];
}

export type Player = { cpu: number | null; name: string | null; looks: Record<string, string>; connected: boolean };

export type Scene = {
  round: number;
  phase: "waiting" | "countdown" | "playing" | "break" | "over";
  framesLeft: number;
  players: Record<Seat, Player | null>;
  view: Value;
  entities: Value[];
  piles: Record<string, (number | null)[]>;
  memo: Value;
};

export interface Effect {
  name: string;
  data?: Value;
}

export interface Welcome {
  type: "welcome";
  room: string;
  seat: Seat | null;
  token: string | null;
}

export interface Frame {
  type: "frame";
  frame: number;
  patch?: Patch;
  effects?: Effect[];
}

export interface End {
  type: "end";
  outcome: "win" | "draw" | "timeout" | "error" | "aborted";
  winner: Seat | null;
  reason: string | null;
  error: { kind: string; line: number; message: string | null } | null;
}

export interface Join {
  name?: string;
  looks?: Record<string, string>;
  players?: string[];
  token?: string;
  watch?: boolean;
}

export interface Ray {
  ox: number;
  oy: number;
  oz: number;
  dx: number;
  dy: number;
  dz: number;
}

export interface Input {
  w: number;
  h: number;
  dp: number;
  touches: { id: number; x: number; y: number; ray: Ray }[];
  keys: string[];
}
