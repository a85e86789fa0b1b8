// Finds and makes elements. Text from a game or a player only ever becomes a text node.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Finds an `<input>` or a `<select>` by its id. @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Sets an element's text only if it differs, so that the user's selection in it survives. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Shows the text in an element, or hides the element if there is no text. @param {string} id @param {string | null | undefined} text */
export function showText(id, text) {
  setText(byId(id), text ?? "");
  byId(id).hidden = !text;
}

/**
 * Shows a fault or a warning above the page, under a heading that folds it away. Without text, it hides it.
 * @param {"faults" | "warnings" | "view-error"} id
 * @param {string | null | undefined} text
 */
export function showProblem(id, text) {
  const [details, body] = [/** @type {HTMLDetailsElement} */ (byId(id)), /** @type {Element} */ (byId(id).lastElementChild)];
  if (body.textContent !== (text ?? "")) details.open = true;
  setText(body, text ?? "");
  details.hidden = !text;
}

/** Shows a message over the page. An empty message hides it. */
export function notify(message = "") {
  showText("notice", message);
}
