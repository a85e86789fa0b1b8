// Applies the server's patches.

/** @import { Fields, Frame, Patch, Scene, Value } from "./protocol.d.ts" */

/** The scene after a frame. What has not changed is the same object. @param {Scene | null} scene @param {Frame} frame */
export function sceneAfter(scene, frame) {
  return /** @type {Scene} */ (frame.patch ? apply(scene ?? {}, frame.patch) : scene);
}

/** @param {Value | undefined} value @param {Patch} patch @returns {Value | undefined} */
function apply(value, patch) {
  if (Array.isArray(patch)) return patch[0];
  // Without a prototype, a key such as "__proto__" is like any other.
  const next = Object.assign(Object.create(null), value);
  for (const [key, change] of Object.entries(patch)) {
    next[key] = apply(next[key], change);
    if (next[key] === undefined) delete next[key];
  }
  return Array.isArray(value) ? Object.values(next) : next;
}

/** @param {Value | undefined} value @returns {value is Fields} */
export function isFields(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
