// The camera for a game without a view. It looks down on the board, maps the world's x and z to the screen's units, and turns a
// touch back into a ray.

/** @import { Meta, Ray } from "./scene.d.ts" */

export const DEFAULT_VIEW = { width: 10000, height: 10000 };
/** The camera goes no higher than this, because games cast a ray only a limited distance, commonly 200 m. */
export const MAX_HEIGHT = 100_000;
const MAX_WIDENING = 2;

export class BoardCamera {
  /** The size of the screen, in units in which its short side is 1000. */
  w = 1000;
  h = 1000;
  /** Whether the camera looks from player2's side. */
  isTurned = false;
  #view;
  #centre = { x: 0, z: 0 };
  #size;
  #isPlaced = false;
  #widening = 1;

  /** @param {Meta} meta */
  constructor(meta) {
    this.#view = meta.view;
    this.#size = meta.view ?? DEFAULT_VIEW;
  }

  /** How many units of the screen one unit of the world takes. */
  get scale() {
    return Math.min(this.w / this.#size.width, this.h / this.#size.height);
  }

  /**
   * Keeps to `meta.view` around the origin, unless the first things seen show that the board lies elsewhere.
   * After that it only widens, so that the board seldom moves under a finger.
   * @param {{ x: number, z: number }[]} points
   */
  place(points) {
    if (this.#isPlaced || points.length === 0) return;
    this.#isPlaced = true;
    const { width, height } = this.#size;
    const inside = points.filter(({ x, z }) => Math.abs(x) <= width / 2 && Math.abs(z) <= height / 2);
    if (inside.length > points.length / 2 && (this.#view || inside.length === points.length)) return;
    const [xs, zs] = [points.map((point) => point.x), points.map((point) => point.z)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...zs), Math.max(...zs)];
    this.#centre = { x: (left + right) / 2, z: (top + bottom) / 2 };
    this.#size = { width: Math.max(width, (right - left) * 1.2), height: Math.max(height, (bottom - top) * 1.2) };
  }

  /**
   * Widens the picture to include a point, but only up to a limit, because a bullet may fly on for ever.
   * @param {{ x: number, z: number }} point
   */
  include({ x, z }) {
    const at = this.toScreen(x, z);
    const reach = 2 * Math.max(Math.abs(at.x / this.w - 0.5), Math.abs(at.y / this.h - 0.5));
    const factor = Math.min(1.2 * reach, MAX_WIDENING / this.#widening);
    if (reach <= 1 || factor <= 1) return;
    this.#widening *= factor;
    this.#size = { width: this.#size.width * factor, height: this.#size.height * factor };
  }

  /** @param {number} x @param {number} z */
  toScreen(x, z) {
    const scale = this.isTurned ? -this.scale : this.scale;
    return { x: this.w / 2 + (x - this.#centre.x) * scale, y: this.h / 2 + (z - this.#centre.z) * scale };
  }

  /** @param {number} x @param {number} y */
  toWorld(x, y) {
    const scale = this.isTurned ? -this.scale : this.scale;
    return { x: this.#centre.x + (x - this.w / 2) / scale, z: this.#centre.z + (y - this.h / 2) / scale };
  }

  /**
   * Gives a ray that meets the ground (y = 0) at the point that is drawn under the finger.
   * @param {number} x
   * @param {number} y
   * @returns {Ray}
   */
  ray(x, y) {
    const height = Math.min(MAX_HEIGHT, 3 * Math.max(this.#size.width, this.#size.height));
    const [centre, ground] = [this.#centre, this.toWorld(x, y)];
    return { ox: centre.x, oy: height, oz: centre.z, dx: ground.x - centre.x, dy: -height, dz: ground.z - centre.z };
  }
}
