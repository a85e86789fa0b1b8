// What the page knows of its game: the server's description, and the author's view.js.

/** @import { About } from "./protocol.d.ts" */
/** @import { View } from "./scene.d.ts" */
/** @typedef {About & { title: string, controls: string, view: View<unknown> | null, module: Module | null }} Game */

import { say } from "./language.js";
import { Module } from "./module.js";
import { showViewError } from "./view-errors.js";

/** A device counts as mobile if its main pointer is a finger. vsbox tells mobile from desktop in the same way. */
export const DEVICE = matchMedia("(pointer: coarse)").matches ? "mobile" : "pc";

/** Gives null while `rulec dev` has no game that it accepts. @returns {Promise<About | null>} */
export async function fetchAbout() {
  return (await fetch("game.json", { cache: "no-cache" })).json();
}

/** Whether a page that loaded `game` has to be loaded again to show `about`. @param {About} game @param {About} about */
export function looksDifferent(game, about) {
  return about.viewFingerprint !== game.viewFingerprint || JSON.stringify(about.meta) !== JSON.stringify(game.meta);
}

/** @returns {Promise<Game | null>} */
export async function loadGame() {
  const about = await fetchAbout();
  if (!about) return null;
  // If the WebAssembly module fails to load, the page still plays, from the scenes that the server sends.
  const loading = about.predicts ? Module.load().catch((error) => console.error(error)) : null;
  const view = about.hasView ? await importView(0) : null;
  const { title = about.name, controls } = view ?? {};
  const forDevice = typeof controls === "object" ? (controls?.[DEVICE] ?? controls?.mobile ?? controls?.pc) : controls;
  document.title = about.replayFrames === null ? String(title) : say("Replay of {0}", title);
  return { ...about, view, module: (await loading) ?? null, title: String(title), controls: String(forDevice ?? "") };
}

/**
 * Each screen imports its own copy of view.js, so that two seats side by side do not share its variables.
 * A view that cannot be loaded gives null, and its mistake is shown.
 * @param {number} screen
 * @returns {Promise<View<unknown> | null>}
 */
export async function importView(screen) {
  try {
    const view = await import(`./view.js${screen === 0 ? "" : `?screen=${screen}`}`);
    if (typeof view.draw !== "function") throw new Error(say("view.js needs `export function draw(pen, scene) { ... }`"));
    return view;
  } catch (error) {
    showViewError(error);
    return null;
  }
}
