// A view's camera: from a point of the world to the screen, and from a touch back to a ray.

/** @import { Camera, Meta, Point, Ray } from "./scene.d.ts" */
/** @typedef {[number, number, number]} Vector */

import { DEFAULT_VIEW, MAX_HEIGHT } from "./board-camera.js";
import { say } from "./language.js";

/** The server accepts a ray only if its origin is within this limit. */
const MAX_ORIGIN = 4_000_000;
const RAY_LENGTH = 10_000;

/** @param {Partial<Point>} point @returns {Vector} */
const vectorOf = ({ x = 0, y = 0, z = 0 }) => [x, y, z];
/** @param {Vector} a @param {Vector} b @param {number} times @returns {Vector} */
const plus = (a, b, times) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
/** @param {Vector} a @param {Vector} b */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @param {Vector} a @param {Vector} b @returns {Vector} */
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @param {Vector} a */
const unit = (a) => plus([0, 0, 0], a, 1 / Math.hypot(...a));

/** For a view without a camera: above the origin, with all of `meta.view` in sight. @param {Meta} meta @param {number} w @param {number} h @returns {Camera} */
export function overheadCamera(meta, w, h) {
  const { width, height } = meta.view ?? DEFAULT_VIEW;
  return { position: { y: Math.min(MAX_HEIGHT, 3 * Math.max(width, height)) }, span: 1000 * Math.max(width / w, height / h) };
}

/** What a camera sees on a screen of `w` by `h`. @param {Camera} camera @param {number} w @param {number} h */
export function lensOf({ position, target = {}, up, span }, w, h) {
  const eye = vectorOf(position);
  const sight = plus(vectorOf(target), eye, -1);
  const forward = unit(sight);
  const right = unit(cross(forward, vectorOf(up ?? (sight[0] === 0 && sight[2] === 0 ? { z: -1 } : { y: 1 }))));
  const down = cross(forward, right);
  // At this distance in front of the eye, one unit of the world is drawn as one unit of the screen.
  const focus = (1000 * Math.hypot(...sight)) / span;
  if (![focus, ...right].every(Number.isFinite)) {
    throw new Error(say("camera() must return { position, span } with a span above 0, and must not look along its `up`"));
  }
  return {
    /** @param {Partial<Point>} point */
    project(point) {
      const seen = plus(vectorOf(point), eye, -1);
      const scale = focus / dot(seen, forward);
      return { x: w / 2 + dot(seen, right) * scale, y: h / 2 + dot(seen, down) * scale, scale };
    },
    /** @param {number} x @param {number} y @returns {Ray} */
    ray(x, y) {
      const [dx, dy, dz] = plus(plus(forward, right, (x - w / 2) / focus), down, (y - h / 2) / focus);
      return { ox: eye[0], oy: eye[1], oz: eye[2], dx, dy, dz };
    },
  };
}

/** Rounds a ray to the integers that the protocol accepts. @param {Ray} ray @returns {Ray} */
export function wholeRay(ray) {
  const [ox, oy, oz] = [ray.ox, ray.oy, ray.oz].map((part) => Math.round(Math.max(-MAX_ORIGIN, Math.min(MAX_ORIGIN, part))));
  const [dx, dy, dz] = unit([ray.dx, ray.dy, ray.dz]).map((part) => Math.round(part * RAY_LENGTH));
  if ([ox, oy, oz, dx, dy, dz].some(Number.isNaN)) throw new Error(say("ray() must return { ox, oy, oz, dx, dy, dz }, with a direction"));
  return { ox, oy, oz, dx, dy, dz };
}
