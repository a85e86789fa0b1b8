// Shows a changing value as a tree. It marks what differs from the previous value, and updates only the open branches.

/** @import { Value } from "./protocol.d.ts" */

import { make, setText } from "./dom.js";
import { say } from "./language.js";
import { areEqual, memberOf } from "./patch.js";

const MAX_CHILDREN = 200;
const MAX_CELLS = 1024;
/** A list with fewer plain values than this is easier to read on one line than as a grid. */
const MIN_CELLS = 9;
const PREVIEW_LENGTH = 120;
const MAX_TEXT = 2000;

/** The members of an object or an array. */
export class Tree {
  element = make("div", "");
  /** @type {Map<string, Branch>} */
  #branches = new Map();
  #more = make("div", "more");
  #depth;

  constructor(depth = 0) {
    this.#depth = depth;
  }

  /** @param {object} value @param {Value | undefined} before */
  show(value, before) {
    const all = Object.entries(value);
    const entries = new Map(all.slice(0, MAX_CHILDREN));
    for (const [key, branch] of this.#branches) {
      if (entries.has(key)) continue;
      branch.element.remove();
      this.#branches.delete(key);
    }
    for (const [key, inner] of entries) {
      let branch = this.#branches.get(key);
      if (!branch) {
        this.#branches.set(key, (branch = new Branch(key, this.#depth)));
        this.element.append(branch.element);
      }
      branch.show(inner, memberOf(before, key));
    }
    setText(this.#more, say("and {0} more", all.length - entries.size));
    if (all.length > entries.size) this.element.append(this.#more);
    else this.#more.remove();
  }
}

/** A key and its value. */
class Branch {
  element = make("div", "");
  /** @type {Value | undefined} */
  #value;
  /** @type {Value | undefined} */
  #before;
  #text = make("span", "");
  /** @type {HTMLDetailsElement | null} */
  #details = null;
  /** @type {Tree | Cells | null} */
  #inside = null;
  #key;
  #depth;

  /** @param {string} key @param {number} depth */
  constructor(key, depth) {
    this.#key = make("span", "key", key);
    this.#depth = depth;
    this.element.dataset.key = key;
  }

  /** @param {Value} value @param {Value | undefined} before */
  show(value, before) {
    if (value === this.#value && before === this.#before) return;
    const hasChanged = !areEqual(value, before);
    this.#before = before;
    this.element.classList.toggle("changed", hasChanged);
    this.#key.title = hasChanged ? say("was {0}", before === undefined ? say("missing") : preview(before, PREVIEW_LENGTH)) : "";
    const isContainer = typeof value === "object" && value !== null;
    const opens = isContainer && (this.#details !== null || Object.keys(value).length > 0);
    if (this.#value === undefined || opens !== (this.#details !== null)) this.#build(opens, value);
    this.#value = value;
    this.#text.className = typeof value;
    this.#refresh();
  }

  /** @param {boolean} opens @param {Value} value */
  #build(opens, value) {
    this.#inside = null;
    this.#details = opens ? make("details", "", make("summary", "", this.#key, this.#text)) : null;
    this.element.replaceChildren(this.#details ?? make("div", "leaf", this.#key, this.#text));
    if (!this.#details) return;
    this.#details.open = this.#depth === 0 || (this.#depth === 1 && isGrid(value));
    this.#details.ontoggle = () => this.#refresh();
  }

  #refresh() {
    const value = this.#value ?? null;
    if (!this.#details?.open) return setText(this.#text, preview(value, this.#details ? PREVIEW_LENGTH : MAX_TEXT));
    setText(this.#text, Array.isArray(value) ? `[${value.length}]` : "");
    if (!this.#inside || this.#inside instanceof Cells !== isGrid(value)) {
      this.#inside?.element.remove();
      this.#inside = isGrid(value) ? new Cells() : new Tree(this.#depth + 1);
      this.#details.append(this.#inside.element);
    }
    this.#inside.show(/** @type {Value[]} */ (value), this.#before);
  }
}

/** Shows a long list of plain values, or a list of equally long rows of them, as a grid, since such a list is often a board. */
class Cells {
  #grid = make("div", "cells");
  #columns = Object.assign(make("input", ""), { type: "number", min: "1", max: "99" });
  #choice = make("label", "columns", "columns ", this.#columns);
  element = make("div", "", this.#grid, this.#choice);
  #isChosen = false;
  /** The length of the value's own rows, if it is a list of rows. */
  #width = 0;

  constructor() {
    this.#columns.oninput = () => {
      this.#isChosen = true;
      this.#layOut();
    };
  }

  /** @param {Value[]} list @param {Value | undefined} before */
  show(list, before) {
    const [cells, values, earlier] = [this.#grid.children, list.flat(), Array.isArray(before) ? before.flat() : []];
    const width = Array.isArray(list[0]) ? list[0].length : 0;
    if (cells.length !== values.length || width !== this.#width) {
      const place = (/** @type {number} */ at) => (width ? `[${Math.floor(at / width)}][${at % width}]` : `[${at}]`);
      this.#grid.replaceChildren(...values.map((_, at) => Object.assign(make("span", ""), { title: place(at) })));
      if (width || !this.#isChosen) this.#columns.value = String(width || likelyColumns(values.length));
      this.#width = width;
      this.#choice.hidden = width > 0;
      this.#layOut();
    }
    values.forEach((value, index) => {
      const [cell, text] = [/** @type {HTMLElement} */ (cells[index]), value === null ? "·" : preview(value, 12)];
      cell.classList.toggle("changed", value !== earlier[index]);
      if (cell.textContent === text) return;
      cell.textContent = text;
      cell.classList.toggle("blank", !value);
      cell.style.background = value ? `hsl(${hueOf(text)} 45% 30%)` : "";
    });
  }

  #layOut() {
    this.#grid.style.setProperty("--columns", String(Math.max(1, Math.min(99, this.#columns.valueAsNumber || 1))));
  }
}

/** @param {Value} value */
function isGrid(value) {
  if (!Array.isArray(value) || value.length > MAX_CELLS) return false;
  const [first] = value;
  const hasRows = Array.isArray(first) && value.every((row) => Array.isArray(row) && row.length === first.length);
  // A list of many short rows is more likely a list of records than a board.
  if (hasRows && value.length > 2 * first.length) return false;
  const cells = hasRows ? value.flat() : value;
  const isPlain = (/** @type {Value} */ cell) => typeof cell !== "object" || cell === null;
  return cells.length >= MIN_CELLS && cells.length <= MAX_CELLS && cells.every(isPlain);
}

/**
 * Guesses a board's columns: the short side of the squarest rectangle with `count` cells, if that is square enough.
 * @param {number} count
 */
function likelyColumns(count) {
  let columns = Math.floor(Math.sqrt(count));
  while (count % columns !== 0) columns -= 1;
  return count / columns <= 2 * columns ? columns : 10;
}

/** Picks a hue for a cell. Equal values get the same hue, and neighbouring values get very different ones. @param {string} text */
function hueOf(text) {
  return [...text].reduce((hue, character) => (hue * 7 + character.charCodeAt(0) * 137 + 341) % 360, 0);
}

/**
 * Writes the start of a value as text. It stops after about `room` characters, since a value may be large.
 * @param {Value} value
 * @param {number} room
 * @returns {string}
 */
export function preview(value, room) {
  if (typeof value !== "object" || value === null) {
    const text = JSON.stringify(value);
    return text.length > room ? `${text.slice(0, Math.max(room, 0))}…` : text;
  }
  let text = "";
  for (const key in value) {
    if (text) text += ", ";
    if (text.length >= room) {
      text += "…";
      break;
    }
    if (!Array.isArray(value)) text += `${key}: `;
    text += preview(Reflect.get(value, key), room - text.length - 1);
  }
  return Array.isArray(value) ? `[${text}]` : `{${text}}`;
}
