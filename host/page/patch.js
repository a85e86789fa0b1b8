// Applies the server's patches.

/** @import { Fields, Frame, Patch, Served, Value } from "./protocol.d.ts" */
/** @import { Effect } from "./scene.d.ts" */

/**
 * Gives the scene after a frame. The parts that have not changed are the same objects as before.
 * @param {Served | null} scene
 * @param {Frame} frame
 */
export function sceneAfter(scene, frame) {
  return /** @type {Served} */ (frame.patch ? apply(/** @type {Fields} */ (scene ?? {}), frame.patch) : scene);
}

/** The message that replaces a scene with this one. @param {Served & { frame: number }} shot @param {Effect[]} effects @returns {Frame} */
export function frameOf({ frame, ...scene }, effects) {
  return { type: "frame", frame, patch: [/** @type {any} */ (scene)], effects };
}

/** @param {Value | undefined} value @param {Patch} patch @returns {Value | undefined} */
function apply(value, patch) {
  if (typeof patch !== "object" || patch === null) return patch;
  if (Array.isArray(patch)) return patch[0];
  // The copy has no prototype, so that a key such as "__proto__" is an ordinary key.
  const next = Object.assign(Object.create(null), value);
  for (const [key, change] of Object.entries(patch)) {
    next[key] = apply(next[key], change);
    if (next[key] === undefined) delete next[key];
  }
  return Array.isArray(value) ? Object.values(next) : next;
}

/** Whether two values have the same content. @param {Value | undefined} a @param {Value | undefined} b @returns {boolean} */
export function areEqual(a, b) {
  if (a === b || typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => areEqual(Reflect.get(a, key), memberOf(b, key)));
}

/** @param {Value | undefined} value @param {string} key @returns {Value | undefined} */
export function memberOf(value, key) {
  return typeof value === "object" && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
}

/** @param {Value | undefined} value @returns {value is Fields} */
export function isFields(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
