// The panel beside the game: its values as a tree, and lists of what has happened.

/** @import { Fields, Served } from "./protocol.d.ts" */
/** @import { Effect } from "./scene.d.ts" */

import { byId, make } from "./dom.js";
import { Tree, preview } from "./tree.js";

/** The parts of a scene that the game has. @param {Served} scene @returns {Fields} */
export function valuesOf({ view, entities, piles, memo }) {
  const hasPiles = Object.keys(piles).length > 0;
  return { view, ...(entities.length > 0 && { entities }), ...(hasPiles && { piles }), ...(memo !== null && { memo }) };
}

/** @param {Effect & { frame: number }} effect @returns {Row} */
export function rowOfEffect({ frame, name, data }) {
  return [frame, name, data === undefined ? "" : preview(data, 200)];
}

/** @typedef {[frame: number, name: string, text: string]} Row */
/** @typedef {{ values: Fields, before: Fields, effects: Row[], printed?: Row[] }} Content */

export class Panel {
  #tree = new Tree();
  /**
   * Gives what the panel shows. It is called only while the panel is open, because it costs time in every frame.
   * @type {() => Content | null}
   */
  #content = () => null;
  /** What each list shows, as JSON. @type {Map<string, string>} */
  #listed = new Map();
  #isDrawPending = false;

  constructor() {
    byId("tree").replaceChildren(this.#tree.element);
    byId("inspect").onclick = () => this.open(byId("inspect").ariaPressed !== "true");
  }

  /** @param {boolean} isOpen */
  open(isOpen) {
    byId("panel").hidden = !isOpen;
    byId("inspect").ariaPressed = String(isOpen);
    this.show(this.#content);
  }

  /** @param {() => Content | null} content */
  show(content) {
    this.#content = content;
    if (byId("panel").hidden || this.#isDrawPending) return;
    this.#isDrawPending = true;
    requestAnimationFrame(() => {
      this.#isDrawPending = false;
      this.#draw(this.#content());
    });
  }

  /** @param {Content | null} content */
  #draw(content) {
    if (!content) return;
    this.#tree.show(content.values, content.before);
    this.#list("effects", content.effects);
    this.#list("console", content.printed ?? []);
    byId("printed").hidden = !content.printed;
  }

  /** Fills a list, with the latest row first. @param {string} id @param {Row[]} rows */
  #list(id, rows) {
    const text = JSON.stringify(rows);
    if (text === this.#listed.get(id)) return;
    this.#listed.set(id, text);
    const itemOf = (/** @type {Row} */ [frame, name, rest]) =>
      Object.assign(make("li", "", String(frame).padStart(5), " ", make("b", "", name), " ", rest), { title: rest });
    byId(id).replaceChildren(...rows.map(itemOf).reverse());
  }
}
