// A place in the program being written: the variables there, and what may be done with them.

import { ANY, INTEGER, isScalar, member } from "./types.mjs";

export class Scope {
  /** Each `{ name, type, isAssignable, isFrozen }`. */
  variables = [];
  /** Whether `g` is here, and whether it may change the world. */
  hasG = false;
  changesWorld = false;
  /** The expression that gives the number of the tick, if there is one. */
  clock = null;
  /** The array that makes results visible, if there is one. */
  log = null;
  /** The type that a `return` gives, if one may stand here. */
  result = null;
  isInLoop = false;
  /** How many more blocks may open. */
  depth = 2;

  /** `program` is what all scopes share. */
  constructor(program) {
    this.program = program;
    this.dice = program.dice;
  }

  inner(changes = {}) {
    return Object.assign(new Scope(this.program), this, { variables: [...this.variables] }, changes);
  }

  /** A new name. What it stands for is replaced by `type.plain` if it turns out to fail. */
  name(type, prefix = type.kind[0]) {
    const name = `${prefix}${this.program.plainValues.size}`;
    this.program.plainValues.set(name, type.plain);
    return name;
  }

  declare(type, traits = {}) {
    const name = this.name(type);
    this.variables.push({ name, type, ...traits });
    return name;
  }

  someType() {
    return this.dice.pick(this.dice.percent(50) ? this.program.scalars : this.program.containers);
  }

  /**
   * A variable, or a way from one through fields and items, whose type `fits`: `{ code, type }` or nothing.
   * `keyOf` writes the computed keys. `use` is "read", "assign" or, for the inside of a container, "change".
   */
  path(fits, use, keyOf) {
    const found = [];
    const visit = (type, write, isAssignable, isFrozen, steps) => {
      const isAllowed = { read: true, assign: isAssignable, change: !isFrozen }[use];
      if (isAllowed && fits(type)) found.push({ type, write, steps });
      if (steps === 3 || isScalar(type)) return;
      for (const { key, type: inner } of type.fields ?? []) {
        visit(inner, () => member(write(), key), !isFrozen && !type.isValue, isFrozen, steps + 1);
      }
      const item = () => {
        const target = write();
        const code = `${target}[${keyOf(type, target)}]`;
        const isAssigned = use === "assign" && fits(type.item);
        return type.isSparse && !isAssigned && this.dice.percent(60) ? `(${code} || ${type.item.plain})` : code;
      };
      if (type.item) visit(type.item, item, !isFrozen, isFrozen, steps + 1);
    };
    const ignoresFrost = this.program.isReckless && this.dice.percent(4);
    for (const { name, type, isAssignable, isFrozen } of this.#interesting()) {
      visit(type, () => name, isAssignable, isFrozen && !ignoresFrost, 0);
    }
    const direct = found.filter(({ steps }) => steps === 0);
    const chosen = this.dice.recent(direct.length > 0 && this.dice.percent(45) ? direct : found);
    return chosen && { code: chosen.write(), type: chosen.type };
  }

  /** The name of a variable that holds a number. */
  number() {
    const fits = ({ type }) => type === INTEGER || (type === ANY && this.program.isReckless);
    return this.dice.recent(this.#interesting().filter(fits))?.name;
  }

  /** Mostly without the top level's scalars, since the compiler works out whatever depends on them alone. */
  #interesting() {
    return this.dice.percent(20) ? this.variables : this.variables.filter(({ type, isFrozen }) => !isFrozen || !isScalar(type));
  }
}
