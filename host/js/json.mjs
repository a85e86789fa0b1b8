// A game's values as the JSON of a trace.

/** @import { Value } from "./values.mjs" */
import { isReference } from "./values.mjs";

const MAX_CONTAINERS = 1_000_000;
const MAX_DEPTH = 500;

/**
 * @param {Value} root
 * @param {(value: object) => boolean} isEntity
 * @param {boolean} isListed Whether `root` is an item of a frame's `entities`, the only place where an entity is written in full.
 */
export function toJson(root, isEntity, isListed) {
  const ancestors = new Set();
  let room = MAX_CONTAINERS;
  /** @param {Value} value @returns {unknown} */
  const convert = (value) => {
    if (!isReference(value) || room < 0) return value;
    if (isEntity(value) && !(isListed && ancestors.size === 0)) return { $entity: value.id };
    if (ancestors.has(value)) return "$cycle";
    room = ancestors.add(value).size > MAX_DEPTH ? -1 : room - 1;
    const json = Array.isArray(value)
      ? Array.from(value, (item) => convert(item) ?? null)
      : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, convert(item)]));
    ancestors.delete(value);
    return json;
  };
  const json = convert(root);
  return room < 0 ? "$truncated" : json;
}
