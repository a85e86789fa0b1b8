// The entities of one round.

/** @import { Checks } from "./game.mjs" */
/** @import { Value } from "./values.mjs" */
import { NO_CHECKS } from "./game.mjs";
import { fail, isObject, text } from "./values.mjs";

const ONLY_ID = new Set(["id"]);

export class Entities {
  /** The live entities, oldest first. @type {Value[]} */
  live = [];
  /** @type {readonly Value[] | null} */
  #listed = null;
  #spawned = 0;
  #checks;

  /** @param {Checks} checks */
  constructor(checks) {
    this.#checks = checks;
  }

  /** @param {Value} fields @returns {Value} */
  spawn(fields, lockedKeys = ONLY_ID) {
    if (!isObject(fields)) fail("api", "an entity's fields must be an object");
    const number = ++this.#spawned;
    const entity = { id: null, owner: null, kind: null, ...fields };
    entity.id = fields.id === undefined ? `e${number}` : text("id", fields.id);
    entity.owner ??= null;
    entity.kind = fields.kind === undefined ? "entity" : text("kind", fields.kind);
    this.#checks.lockedKeys.set(entity, lockedKeys);
    this.live.push(entity);
    this.#listed = null;
    return entity;
  }

  /** @param {Value} entity */
  remove(entity) {
    const index = this.live.indexOf(entity);
    if (index < 0) return;
    this.live.splice(index, 1);
    this.#listed = null;
  }

  list() {
    // JavaScript engines are slower on a frozen array, so the list is frozen only when the checks are on.
    return (this.#listed ??= this.#checks === NO_CHECKS ? this.live.slice() : Object.freeze(this.live.slice()));
  }
}
