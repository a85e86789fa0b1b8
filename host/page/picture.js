// What fills a screen: the author's view, or the board that stands in for one.

/** @import { Effect, Meta, Ray, Scene, View } from "./scene.d.ts" */

import { BoardCamera } from "./board-camera.js";
import { Board } from "./board.js";
import { lensOf, overheadCamera, wholeRay } from "./camera.js";
import { make } from "./dom.js";
import { guarded, showViewError } from "./view-errors.js";

/** More pixels than this for each CSS pixel are slow to draw on a phone, and hardly look better. */
const MAX_PIXEL_RATIO = 2;
const NO_RAY = { ox: 0, oy: 0, oz: 0, dx: 0, dy: 0, dz: 0 };

/**
 * @typedef {object} Picture
 * @property {(scene: Scene) => void} draw
 * @property {(effect: Effect, scene: Scene) => void} effect
 * @property {(x: number, y: number, scene: Scene) => Ray} ray
 * @property {(scene: Scene) => ReturnType<typeof lensOf>} lens
 * @property {BoardCamera} [boardCamera] It is present only if the game has no view.
 */

/** @param {HTMLElement} element @param {View<unknown> | null} view @param {Meta} meta @returns {Promise<Picture>} */
export async function pictureOf(element, view, meta) {
  if (!view) return boardPicture(element, meta);
  try {
    const mounted = await view.mount?.(element);
    return viewPicture(view, view.mount ? () => mounted : penIn(element));
  } catch (error) {
    showViewError(error);
    element.replaceChildren();
    return boardPicture(element, meta);
  }
}

/** @param {Scene} scene */
const overheadLens = ({ meta, w, h }) => lensOf(overheadCamera(meta, w, h), w, h);

/** @param {View<unknown>} view @param {(scene: Scene) => unknown} surface @returns {Picture} */
function viewPicture(view, surface) {
  /** Without a preview, a game with `visualState` has nothing to draw from until a round has played a frame. @param {Scene} scene */
  const isReady = (scene) => scene.view !== null;
  /** @param {Scene} scene */
  const lens = (scene) => (isReady(scene) && guarded(() => view.camera && lensOf(view.camera(scene), scene.w, scene.h))) || overheadLens(scene);
  /** Effects of `setup` wait for the first scene that a view can read. @type {Effect[]} */
  const waiting = [];
  /** @param {Scene} scene */
  const tell = (scene) => waiting.splice(0).forEach((effect) => guarded(() => view.effect?.(effect, scene)));
  let latestFrame = 0;
  /**
   * Starts the view afresh after a rewind or in a new match, because what the view has remembered is then no longer true.
   * @param {Scene} scene
   */
  function followTime({ frame }) {
    if (frame < latestFrame) {
      waiting.length = 0;
      guarded(() => view.reset?.());
    }
    latestFrame = frame;
  }
  return {
    lens,
    draw(scene) {
      followTime(scene);
      // A new match must not show the old one's picture. Between rounds, the last picture stays.
      if (!isReady(scene)) return void (scene.round <= 1 && surface(scene));
      tell(scene);
      guarded(() => view.draw(surface(scene), scene));
    },
    effect(effect, scene) {
      followTime(scene);
      waiting.push(effect);
      if (isReady(scene)) tell(scene);
    },
    ray: (x, y, scene) => guarded(() => wholeRay((isReady(scene) && view.ray?.(x, y, scene)) || lens(scene).ray(x, y))) ?? NO_RAY,
  };
}

/** Gives a function that clears the canvas and sets up the pen to draw in the screen's units. @param {HTMLElement} element */
function penIn(element) {
  const canvas = element.appendChild(make("canvas", ""));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  return (/** @type {Scene} */ { w, h, dp }) => {
    const scale = (dp * Math.min(devicePixelRatio, MAX_PIXEL_RATIO)) / 1000;
    // Setting the size also clears the picture, and whatever the view left of styles, clips and transforms.
    [canvas.width, canvas.height] = [Math.round(w * scale), Math.round(h * scale)];
    pen.scale(canvas.width / w, canvas.height / h);
    return pen;
  };
}

/** @param {HTMLElement} element @param {Meta} meta @returns {Picture} */
function boardPicture(element, meta) {
  const boardCamera = new BoardCamera(meta);
  const board = new Board(element.appendChild(make("canvas", "board")), boardCamera);
  return {
    boardCamera,
    lens: overheadLens,
    draw: (scene) => board.draw(scene),
    effect: (effect, scene) => board.ripple(effect, scene.frame),
    ray: (x, y) => wholeRay(boardCamera.ray(x, y)),
  };
}
