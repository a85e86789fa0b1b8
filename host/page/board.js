// Draws a game that has no view, from above: bodies in their shapes, and whatever else has an x and a z as a dot.

/** @import { BoardCamera } from "./board-camera.js" */
/** @import { Fields, Value } from "./protocol.d.ts" */
/** @import { Effect, Scene } from "./scene.d.ts" */
/** @typedef {{ x: number, z: number, label: string, owner: Value | undefined, body: Fields | null }} Thing */

import { say } from "./language.js";
import { isFields } from "./patch.js";

const COLORS = new Map([
  ["player1", "#5aa9ff"],
  ["player2", "#ff9558"],
]);
const NEUTRAL = "#b4c0d3";
const FAINT = "#76839a";
const MAX_THINGS = 2000;
const MAX_VISITED = 5000;
/** With more things than this, no labels are drawn, because they would hide the things. */
const MAX_LABELLED = 40;
const RIPPLE_FRAMES = 15;
const MAX_RIPPLES = 50;

export class Board {
  /** @type {{ x: number, z: number, effect: Effect, frame: number }[]} */
  #ripples = [];
  #hasHadThings = false;
  /** What the canvas was last drawn from. @type {unknown[]} */
  #picture = [];
  #camera;
  #pen;

  /** @param {HTMLCanvasElement} canvas @param {BoardCamera} camera */
  constructor(canvas, camera) {
    this.#camera = camera;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** @param {Effect} effect @param {number} frame */
  ripple(effect, frame) {
    const point = pointOf(effect.data);
    if (point) this.#ripples = [...this.#ripples.slice(-MAX_RIPPLES), { ...point, effect, frame }];
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { frame, touches } = scene;
    const [pen, camera, { canvas }] = [this.#pen, this.#camera, this.#pen];
    [camera.w, camera.h] = [scene.w, scene.h];
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
    const picture = [scene.entities, scene.view, scene.phase, touches, camera.isTurned, width, height, this.#ripples.length && frame];
    if (picture.every((part, index) => part === this.#picture[index])) return;
    this.#picture = picture;
    const things = thingsOf(scene);
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.scale(width / camera.w, height / camera.h);
    // One CSS pixel, in the screen's units.
    const pixel = camera.w / canvas.clientWidth;
    pen.font = `${11 * pixel}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.lineWidth = pixel;

    camera.place(things);
    for (const thing of things) if (thing.owner && !thing.body) camera.include(thing);
    this.#hasHadThings ||= things.length > 0;
    if (this.#hasHadThings) this.#drawGround();
    else this.#drawRuler(pixel, scene.phase === "playing");
    pen.lineWidth = 1.5 * pixel;
    for (const thing of things) this.#drawThing(thing, pixel);
    if (things.length <= MAX_LABELLED) for (const thing of things) this.#drawLabel(thing, pixel);
    this.#drawRipples(frame, pixel);
    for (const { x, y } of touches) this.#circle(x, y, 20 * pixel, "#ffffff", 0.2);
  }

  /** Lines at round distances in the world, and its axes. */
  #drawGround() {
    const camera = this.#camera;
    const step = 10 ** Math.ceil(Math.log10(25 / camera.scale));
    const origin = camera.toScreen(0, 0);
    this.#drawGrid(origin, step * camera.scale, "#ffffff0d");
    this.#drawGrid(origin, Infinity, "#ffffff1f");
  }

  /** For a game without positions, draws a ruler in the screen's units, which are the units in which the rules place buttons. */
  #drawRuler(/** @type {number} */ pixel, /** @type {boolean} */ explains) {
    const [pen, { w, h }] = [this.#pen, this.#camera];
    this.#drawGrid({ x: 0, y: 0 }, 100, "#ffffff0d");
    pen.fillStyle = FAINT;
    for (let x = 200; x < w - 50; x += 200) pen.fillText(String(x), x, 14 * pixel);
    for (let y = 200; y < h - 50; y += 200) pen.fillText(String(y), 17 * pixel, y + 4 * pixel);
    if (!explains) return;
    pen.fillText(say("This game has no view.js to draw it."), w / 2, h / 2 - 9 * pixel);
    pen.fillText(say("The inspector, in the menu, shows its values."), w / 2, h / 2 + 9 * pixel);
  }

  /** @param {{ x: number, y: number }} origin @param {number} step @param {string} color */
  #drawGrid(origin, step, color) {
    const [pen, { w, h }] = [this.#pen, this.#camera];
    pen.beginPath();
    for (let x = origin.x % step; x <= w; x += step) pen.rect(x, -10, 0, h + 20);
    for (let y = origin.y % step; y <= h; y += step) pen.rect(-10, y, w + 20, 0);
    pen.strokeStyle = color;
    pen.stroke();
  }

  /** @param {Thing} thing @param {number} pixel */
  #drawThing({ x, z, owner, body }, pixel) {
    const [pen, { scale, isTurned }, at] = [this.#pen, this.#camera, this.#camera.toScreen(x, z)];
    if (!body) return this.#circle(at.x, at.y, 7 * pixel, colorOf(owner), 0.7);
    const size = (/** @type {string} */ key, /** @type {number} */ otherwise) => Number(body[key] ?? otherwise) * scale;
    const opacity = body.sensor ? 0 : owner ? 0.55 : 0.1;
    pen.save();
    pen.translate(at.x, at.y);
    pen.rotate((Number(body.facing) / 180_000 + Number(isTurned)) * Math.PI);
    if (body.sensor) pen.setLineDash([4 * pixel, 4 * pixel]);
    if (body.shape === "box") {
      const [width, depth] = [size("width", 1000), size("depth", 1000)];
      pen.beginPath();
      pen.rect(-width / 2, -depth / 2, width, depth);
      this.#paint(colorOf(owner), opacity);
    } else {
      const radius = size("radius", 500);
      this.#circle(0, 0, radius, colorOf(owner), opacity);
      // A notch shows which way the body faces.
      pen.strokeRect(radius, 0, -Math.min(radius / 2, 10 * pixel), 0);
    }
    pen.restore();
  }

  /** @param {Thing} thing @param {number} pixel */
  #drawLabel({ x, z, label, owner, body }, pixel) {
    const at = this.#camera.toScreen(x, z);
    if (at.x < 15 * pixel || at.x > this.#camera.w - 15 * pixel) return;
    const radius = body && body.shape !== "box" ? Number(body.radius ?? 500) * this.#camera.scale : 7 * pixel;
    this.#pen.fillStyle = owner ? colorOf(owner) : FAINT;
    this.#pen.fillText(label.slice(0, 24), at.x, body?.shape === "box" ? at.y + 4 * pixel : at.y + radius + 13 * pixel);
  }

  /** @param {number} frame @param {number} pixel */
  #drawRipples(frame, pixel) {
    this.#ripples = this.#ripples.filter((ripple) => ripple.frame <= frame && frame < ripple.frame + RIPPLE_FRAMES);
    for (const ripple of this.#ripples) {
      const [age, at] = [(frame - ripple.frame) / RIPPLE_FRAMES, this.#camera.toScreen(ripple.x, ripple.z)];
      const radius = (8 + 22 * age) * pixel;
      this.#pen.globalAlpha = 1 - age;
      this.#circle(at.x, at.y, radius, "#ffe58a", 0);
      this.#pen.fillText(ripple.effect.name.slice(0, 24), at.x, at.y - radius - 4 * pixel);
    }
    this.#pen.globalAlpha = 1;
  }

  /** @param {number} x @param {number} y @param {number} radius @param {string} color @param {number} opacity */
  #circle(x, y, radius, color, opacity) {
    this.#pen.beginPath();
    this.#pen.arc(x, y, Math.abs(radius), 0, 2 * Math.PI);
    this.#paint(color, opacity);
  }

  /** @param {string} color @param {number} opacity The opacity of the fill. */
  #paint(color, opacity) {
    const [pen, alpha] = [this.#pen, this.#pen.globalAlpha];
    pen.fillStyle = pen.strokeStyle = color;
    pen.globalAlpha = alpha * opacity;
    pen.fill();
    pen.globalAlpha = alpha;
    pen.stroke();
  }
}

/** @param {Value | undefined} owner */
function colorOf(owner) {
  return (typeof owner === "string" && COLORS.get(owner)) || NEUTRAL;
}

/** Finds a value's position: its own `x` and `z`, or those of a field with a usual name for a position. @param {Value | undefined} value */
function pointOf(value) {
  if (!isFields(value)) return null;
  const { x, z } = [value.pos, value.position, value.at].find(isFields) ?? value;
  return typeof x === "number" && typeof z === "number" ? { x, z } : null;
}

/**
 * Gives the entities to draw, lowest first. If no entity has a position, it gives the objects in the view that have one.
 * @param {Scene} scene
 */
function thingsOf(scene) {
  /** @type {Thing[]} */
  const things = [];
  for (const entity of scene.entities.slice(0, MAX_THINGS)) {
    const point = pointOf(entity);
    const label = typeof entity.kind === "string" ? entity.kind : "";
    // Only a body has a rotation.
    if (point) things.push({ ...point, label, owner: entity.owner, body: "qw" in entity ? entity : null });
  }
  const height = (/** @type {Thing} */ { body }) => (body ? Number(body.y) : Number.MAX_SAFE_INTEGER);
  return things.length > 0 ? things.sort((a, b) => height(a) - height(b)) : thingsInView(scene.view);
}

/**
 * Finds the points in the view. A point nested in another is left out, as it is more likely a direction than a place.
 * @param {Value} view
 */
function thingsInView(view) {
  /** @type {Thing[]} */
  const things = [];
  /** @type {{ value: Value, label: string, owner: Value | undefined }[]} */
  const queue = [{ value: view, label: "", owner: null }];
  for (const { value, label, owner: inherited } of queue) {
    if (typeof value !== "object" || value === null || things.length === MAX_THINGS) continue;
    const owner = (isFields(value) && value.owner) || inherited;
    const point = pointOf(value);
    if (point) things.push({ ...point, label, owner, body: null });
    if (point && value !== view) continue;
    for (const [key, inner] of Object.entries(value).slice(0, MAX_VISITED - queue.length)) {
      if (typeof inner !== "object") continue;
      const isPlace = Array.isArray(value) || COLORS.has(key);
      queue.push({ value: inner, label: isPlace ? label : key, owner: COLORS.has(key) ? key : owner });
    }
  }
  return things;
}
