// `g` and `m`, as a game sees them.

/** @import { Cpu, Match, Seat } from "./match.mjs" */
/** @import { Value } from "./values.mjs" */
import * as geometry from "./geometry.mjs";
import { Api, fail, text, within } from "./values.mjs";

const BODY_CHANGES = /** @type {const} */ ([
  "dynamicBody", "fixedBody", "kinematicBody", "applyForce", "applyImpulse", "applyImpulseAt", "setVelocity",
  "setAngularVelocity", "setFacing", "lockRotations", "teleport", "setNextPosition", "setNextFacing", "setGravity",
]);
const BODY_QUERIES = /** @type {const} */ (["rayHit", "contacts", "touching"]);

/** @param {Value} value */
const coordinate = (value) => within("a coordinate", value, -(2 ** 31), 2 ** 31);

/** @param {Value} value */
const angle = (value) => within("an angle", value, -Infinity, Infinity);

export class G extends Api {
  #match;
  /** @type {Value} */
  state = {};
  round = 1;
  tick = 0;
  roundTick = 0;

  /** @param {Match} match @param {Cpu} cpu */
  constructor(match, cpu) {
    super();
    this.#match = match;
    this.cpu = Object.freeze(cpu);
  }

  static {
    for (const name of [...BODY_CHANGES, ...BODY_QUERIES]) {
      const isChange = BODY_CHANGES.some((change) => change === name);
      Reflect.set(G.prototype, name, /** @this {G} @param {Value[]} values */ function (...values) {
        const world = (isChange ? this.#changing(name) : this.#match).world();
        return Reflect.apply(world[name], world, values);
      });
    }
  }

  /** Gives the match, or throws if the running entry point may not change the world. @param {string} name */
  #changing(name) {
    const { entry } = this.#match;
    return entry === "bot" || entry === "visualState" ? fail("forbidden", `${entry} cannot call g.${name}`) : this.#match;
  }

  /** @param {Value} value */
  #made(value) { return this.#match.checks.made(value); }

  get entities() { return this.#match.entities.list(); }
  spawn(fields = {}) { return this.#changing("spawn").entities.spawn(fields); }
  /** @param {Value} entity */
  destroy(entity) { this.#changing("destroy").destroy(typeof entity === "string" ? this.entity(entity) : entity); }
  /** @param {Value} id */
  entity(id) { return this.#match.entities.live.find((entity) => entity.id === id) ?? null; }
  /** @param {Value} kind */
  entitiesOfKind(kind) { return this.#made(this.#match.entities.live.filter((entity) => entity.kind === kind)); }

  endRound() { this.#changing("endRound").decision ??= { outcome: "round", winner: null }; }
  drawMatch() { this.#changing("drawMatch").decision ??= { outcome: "draw", winner: null }; }
  /** @param {Value} winner */
  winMatch(winner) {
    const match = this.#changing("winMatch");
    if (winner !== "player1" && winner !== "player2") fail("api", "winMatch takes a seat");
    match.decision ??= { outcome: "win", winner };
  }

  /** @param {Value} name @param {Value} data */
  effect(name, data) { this.#changing("effect").report(text("an effect's name", name), data); }

  /** @param {Value} n */
  random(n) {
    const { open } = this.#changing("random");
    return n === undefined ? open.next() : open.below(within("n", n, 1, 2 ** 32));
  }

  /** @param {Value} name @param {Value} count @param {Value} n */
  deal(name, count, n) { this.#changing("deal").secrets.deal(name, count, n); }
  /** @param {Value} name */
  dealt(name) { return this.#made(this.#match.secrets.dealt(name)); }
  /** @param {Value} name @param {Value} size */
  deck(name, size) { this.#changing("deck").secrets.deck(name, size); }
  /** @param {Value} name @param {Value} positions @param {Value} to */
  show(name, positions, to) { this.#changing("show").secrets.show(name, positions, to); }
  /** @param {Value} name */
  shown(name) { return this.#made(this.#match.secrets.view(name, "all")); }
  /** @param {Value} name */
  peek(name) {
    const { entry, secrets, seat } = this.#match;
    return entry === "bot" ? secrets.view(name, seat) : fail("forbidden", "only bot can call g.peek");
  }

  /** @param {Value} x @param {Value} z @param {Value} by */
  rotate(x, z, by) { return this.#made(geometry.rotate(coordinate(x), coordinate(z), angle(by))); }
  /** @param {Value} value */
  sin(value) { return geometry.sin(angle(value)); }
  /** @param {Value} value */
  cos(value) { return geometry.cos(angle(value)); }
  /** @param {Value} z @param {Value} x */
  atan2(z, x) { return geometry.atan2(coordinate(z), coordinate(x)); }
}

export class M extends Api {
  #match;
  memo = {};

  /** @param {Match} match @param {Seat} owner */
  constructor(match, owner) {
    super();
    this.#match = match;
    this.owner = owner;
  }

  get state() { return this.#match.g.state; }
  get round() { return this.#match.g.round; }
  get tick() { return this.#match.g.tick; }
  /** @param {Value} name */
  view(name) { return this.#match.checks.made(this.#match.secrets.view(name, this.owner)); }
  /** @param {Value} name */
  shown(name) { return this.#match.checks.made(this.#match.secrets.view(name, "all")); }
}
