// The language's operations with all their checks: what a game calls once instrument.mjs has rewritten it.

/** @import { Value } from "../../host/js/values.mjs" */
import { builtins } from "../../host/js/builtins.mjs";
import { Api, fail, isReference } from "../../host/js/values.mjs";
import { describe, integer, isIndex, primitive, toKey, toNumber, toOperand } from "./conversions.mjs";

const BUDGET = 2_000_000;
const MAX_ITEMS = 2 ** 24;
const MUTATORS = new Set(["push", "pop", "shift", "unshift", "reverse"]);
const ARRAY_METHODS = new Set([...MUTATORS, "slice", "indexOf", "includes", "concat"]);

/** @type {Record<string, (a: number, b: number) => number>} */
const ARITHMETIC = { "+": (a, b) => a + b, "-": (a, b) => a - b, "*": (a, b) => a * b, "%": (a, b) => a % b };

/** @type {Record<string, (a: Value, b: Value) => boolean>} */
const ORDERING = { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b };

/** @type {Record<string, (a: number, b: number) => number>} */
const BITWISE = {
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => a << b,
  ">>": (a, b) => a >> b,
  ">>>": (a, b) => a >>> b,
};

/** @param {number} n */
const isPastExact = (n) => Math.abs(n) > 2 ** 53;

/** From, to and step. @param {Value[]} values */
function rangeBounds(values) {
  const given = values.slice(0, 3).map((value) => integer("range", value));
  const [first, second, step = 1] = given;
  integer("range", first);
  if (step === 0 || given.some(isPastExact)) fail("range", "range with step 0 or past 2^53");
  return second === undefined ? [0, first, 1] : [first, second, step];
}

/** Each operation takes its line first, and leaves it in `line` for the error that it may throw. */
export class Checks {
  line = 0;
  /** For each entity, the keys that only the host writes. @type {WeakMap<object, Set<string>>} */
  lockedKeys = new WeakMap();
  /** While set, the only arrays and objects that may be written. @type {WeakSet<object> | null} */
  #writable = null;
  #spent = 0;
  #strictIntegers;

  /** @param {boolean} strictIntegers */
  constructor(strictIntegers) {
    this.#strictIntegers = strictIntegers;
  }

  /** Starts a call of an entry point. @param {WeakSet<object> | null} writable */
  enter(writable) {
    this.#spent = 0;
    this.#writable = writable;
  }

  /** What the current call has used of its budget. */
  get spent() {
    return this.#spent;
  }

  /** @param {number} line */
  spend(line) {
    if (++this.#spent <= BUDGET) return;
    this.line = line;
    fail("budget", "more than 2,000,000 statements and calls");
  }

  /** Lets the current call write what it has just created. @param {Value} value */
  made(value) {
    if (isReference(value)) this.#writable?.add(value);
    return value;
  }

  /** @param {Value} value */
  freeze(value) {
    if (!isReference(value) || Object.isFrozen(value)) return;
    for (const item of Object.values(Object.freeze(value))) this.freeze(item);
  }

  /** @param {object} target */
  #mayWrite(target) {
    if (Object.isFrozen(target) || this.#writable?.has(target) === false) fail("readonly", "this value is read-only");
  }

  /** @param {number} line @param {string} operator @param {Value} a @param {Value} b */
  binary(line, operator, a, b) {
    this.line = line;
    if (operator in ORDERING) {
      const areStrings = typeof a === "string" && typeof b === "string";
      return areStrings ? ORDERING[operator](a, b) : ORDERING[operator](toOperand(a), toOperand(b));
    }
    if (operator in BITWISE) return BITWISE[operator](toOperand(a), toOperand(b));
    if (operator === "+" && (typeof a === "string" || typeof b === "string")) {
      const joined = `${primitive(a)}${primitive(b)}`;
      return joined.length > MAX_ITEMS ? fail("memory", "string too long") : joined;
    }
    const result = ARITHMETIC[operator](toNumber(a), toNumber(b));
    if (!Number.isFinite(result)) fail("nan", `${describe(a)} ${operator} ${describe(b)} is not a number`);
    if (this.#strictIntegers && Math.abs(result) >= 2 ** 53) fail("overflow", `${a} ${operator} ${b} is too large`);
    return result + 0;
  }

  /** @param {number} line @param {Value} target @param {Value} name */
  get(line, target, name) {
    this.line = line;
    if (target === null || target === undefined) fail("type", `cannot read ${describe(name)} of ${describe(target)}`);
    if (typeof name === "number" && Array.isArray(target)) return target[name];
    const key = toKey(name);
    if (target instanceof Api) return key in target ? Reflect.get(target, key) : fail("type", `no member ${key}`);
    if (typeof target === "string" && isIndex(key)) fail("type", "a string cannot be indexed");
    return Object.hasOwn(target, key) ? target[key] : undefined;
  }

  /** @param {number} line @param {Value} target @param {Value} name @param {Value} value */
  set(line, target, name, value) {
    this.line = line;
    if (!isReference(target)) fail("type", `cannot write ${describe(name)} of ${describe(target)}`);
    const key = toKey(name);
    this.#mayWrite(target);
    if (target instanceof Api && key !== "state") fail("type", `cannot write ${key}`);
    if (this.lockedKeys.get(target)?.has(key)) fail("readonly", `${key} of an entity is read-only`);
    if (Array.isArray(target)) {
      const shrinks = key === "length" && typeof value === "number" && value >= 0 && value <= target.length;
      if (!shrinks && !isIndex(key)) fail("type", `cannot write ${key} of an array`);
      if (Number(key) >= MAX_ITEMS) fail("memory", "array too long");
      while (target.length < Number(key)) target.push(undefined);
    }
    return (target[key] = value);
  }

  /**
   * A compound assignment, `++` or `--` on a property.
   * @param {number} line @param {Value} target @param {Value} name
   * @param {(old: Value) => Value} change @param {boolean} givesOld
   */
  update(line, target, name, change, givesOld) {
    const old = this.get(line, target, name);
    const changed = this.set(line, target, name, change(old));
    return givesOld ? toNumber(old) : changed;
  }

  /** @param {number} line @param {Value} value */
  iterable(line, value) {
    this.line = line;
    return Array.isArray(value) ? value : fail("type", `for-of needs an array, not ${describe(value)}`);
  }

  /** A `range` that is only looped over, and so has no limit on its length. @param {number} line @param {Value[]} values */
  *count(line, ...values) {
    this.spend(line);
    this.line = line;
    const [from, to, step] = rangeBounds(values);
    for (let i = from; step > 0 ? i < to : i > to; i += step) yield i;
  }

  /** Fails before the arguments are evaluated, as JavaScript does. @param {number} line @param {Value} target */
  receiver(line, target) {
    this.line = line;
    return target ?? fail("type", `${describe(target)} has no methods`);
  }

  /** @param {number} line @param {Value} target @param {string} name @param {Value[]} values */
  method(line, target, name, ...values) {
    this.spend(line);
    this.line = line;
    const method = target[name];
    if (target instanceof Api && typeof method === "function") return method.apply(target, values);
    if (!Array.isArray(target) || !ARRAY_METHODS.has(name)) fail("type", `${describe(target)} has no method ${name}`);
    if (MUTATORS.has(name)) this.#mayWrite(target);
    if (name === "slice") values = values.slice(0, 2).map((value) => (value === undefined ? value : toOperand(value)));
    if (name === "indexOf" || name === "includes") values = [values[0], toOperand(values[1])];
    const result = method.apply(target, values);
    if (target.length > MAX_ITEMS) fail("memory", "array too long");
    if (name !== "slice" && name !== "concat") return result;
    return result.length > MAX_ITEMS ? fail("memory", "array too long") : this.made(result);
  }

  /** @param {number} line @param {keyof typeof builtins} name @param {Value[]} values */
  builtin(line, name, ...values) {
    this.spend(line);
    this.line = line;
    const [a, b] = values;
    switch (name) {
      case "div":
        integer(name, a);
        return integer(name, b) === 0 ? fail("range", "division by 0") : builtins.div(a, b);
      case "abs":
        return builtins.abs(integer(name, a));
      case "min":
      case "max":
        return builtins[name](...[a, ...values].map((value) => integer(name, value)));
      case "sqrt":
        return integer(name, a) < 0 ? fail("range", "root of a negative number") : builtins.sqrt(a);
      case "normalize": {
        const length = values.length > 2 ? values[2] : 1000;
        if ([a, b, length].map((value) => integer(name, value)).some(isPastExact)) fail("range", "normalize past 2^53");
        return this.made(builtins.normalize(a, b, length));
      }
      case "range": {
        const [from, to, step] = rangeBounds(values);
        if ((to - from) / step > MAX_ITEMS) fail("memory", "array too long");
        return this.made(builtins.range(from, to, step));
      }
      case "has":
      case "keys":
        if (!isReference(a)) fail("type", `${name} takes an object, not ${describe(a)}`);
        return name === "has" ? builtins.has(a, toKey(b)) : this.made(builtins.keys(a));
    }
  }
}
