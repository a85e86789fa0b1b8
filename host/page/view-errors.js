// Shows a mistake in the author's view with its file, line and source. The match goes on.

import { showProblem } from "./dom.js";
import { say } from "./language.js";

/** The address of one of the author's files, with the line that follows it in a stack trace. */
const PLACE = /(https?:\/\/[^\s()]*?\/(view\.js|assets\/[^\s:?()]+))(?:\?screen=\d+)?:(\d+)/;
const MAX_SOURCE_CHARACTERS = 200;

/** Only the first mistake is shown, because a mistake in `draw` repeats 30 times a second. */
let hasShown = false;
let isReporting = false;

/**
 * Shows a caught error. It goes through `reportError` so that the browser gives its place, which a syntax error's stack lacks.
 * @param {unknown} error
 */
export function showViewError(error) {
  if (hasShown) return;
  isReporting = true;
  reportError(error);
  isReporting = false;
}

/** New rules may have mended the mistake. If they have not, it is shown again. */
export function forgetViewError() {
  hasShown = false;
  showProblem("view-error", null);
}

/** Gives undefined if the view's code fails. @template Result @param {() => Result} work */
export function guarded(work) {
  try {
    return work();
  } catch (error) {
    showViewError(error);
  }
}

/** @param {unknown} error @param {string} place As the browser gives it. */
async function show(error, place) {
  const found = `${error instanceof Error ? error.stack : ""}\n${place}`.match(PLACE);
  if (hasShown || !(found || isReporting)) return;
  hasShown = true;
  // Browsers do not say which import failed.
  const hint = /dynamically imported module/.test(String(error)) ? `\n${say("Check the paths of its imports. Only files in assets/ are served.")}` : "";
  if (!found) return showProblem("view-error", `${error}${hint}`);
  const [, address, name, line] = found;
  const heading = `${error}\n  --> ${decodeURI(name)}:${line}`;
  showProblem("view-error", heading);
  const text = await fetch(address).then((response) => response.text(), () => "");
  const source = text.split(/\r\n|[\n\r]/)[Number(line) - 1]?.trim().slice(0, MAX_SOURCE_CHARACTERS);
  if (source && hasShown) showProblem("view-error", `${heading}\n${line} | ${source}`);
}

// These also catch what fails in a view's own timers and promises.
addEventListener("error", ({ error, filename, lineno }) => show(error, `${filename}:${lineno}`));
addEventListener("unhandledrejection", ({ reason }) => show(reason, ""));
