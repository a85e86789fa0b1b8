// Reports which fingers and keys are down, in the units that a game expects.

/** @import { Input } from "./protocol.d.ts" */
/** @import { Ray } from "./scene.d.ts" */

const MAX_TOUCHES = 10;
const MAX_KEYS = 16;
/** Presses and releases are sent at once. Moves are sent at most this often, which is well under the server's rate limit. */
const MOVE_PERIOD_MS = 25;
/** The keys that are sent to the game. All other keys are left to the browser. */
const GAME_KEYS =
  /^(Key[A-Z]|Digit\d|Numpad\w+|Arrow\w+|Intl\w+|Bracket\w+|Shift\w+|Space|Enter|Backspace|Tab|Minus|Equal|Backquote|Backslash|Semicolon|Quote|Comma|Period|Slash)$/;

/**
 * Listens for pointers on the element, and for keys while it has the focus. Gives a function that reports the input again.
 * @param {HTMLElement} element
 * @param {{
 *   isWanted(): boolean,
 *   size(): Pick<Input, "w" | "h" | "dp">,
 *   ray(x: number, y: number): Ray | undefined,
 *   report(input: Input): void,
 * }} screen
 */
export function listenToDevice(element, screen) {
  /** @type {Map<number, Input["touches"][number]>} */
  const touches = new Map();
  /** @type {Set<string>} */
  const keys = new Set();
  let timer = 0;

  function send() {
    clearTimeout(timer);
    timer = 0;
    screen.report({ ...screen.size(), touches: [...touches.values()], keys: [...keys] });
  }

  /**
   * Tracks a pointer. Its offsets follow the element's own axes, so they are right even while the page is rotated.
   * @param {PointerEvent} event
   */
  function follow({ pointerId: id, offsetX, offsetY }) {
    const { w, h } = screen.size();
    const within = (/** @type {number} */ share) => Math.max(0, Math.min(1, share));
    const x = Math.round(within(offsetX / element.clientWidth) * w);
    const y = Math.round(within(offsetY / element.clientHeight) * h);
    touches.set(id, { id, x, y, ray: screen.ray(x, y) });
  }

  /** @param {PointerEvent} event */
  function press(event) {
    if (event.button !== 0 || touches.size === MAX_TOUCHES) return;
    element.focus({ preventScroll: true });
    element.setPointerCapture(event.pointerId);
    follow(event);
    send();
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    if (!touches.has(event.pointerId)) return;
    const before = JSON.stringify(touches.get(event.pointerId));
    if (event.type !== "pointercancel" && event.target === element) follow(event);
    // A game recognises a flick by where it ends, so the finger's last position is sent before its release.
    if (timer || before !== JSON.stringify(touches.get(event.pointerId))) send();
    touches.delete(event.pointerId);
    send();
  }

  function releaseKeys() {
    if (keys.size === 0) return;
    keys.clear();
    send();
  }

  element.addEventListener("pointerdown", press);
  element.addEventListener("pointermove", (event) => {
    // While another mouse button is held, the browser reports a press or release of the left button as a move event.
    const isLeftDown = (event.buttons & 1) === 1;
    if (!touches.has(event.pointerId)) return isLeftDown && press(event);
    if (!isLeftDown) return lift(event);
    follow(event);
    timer ||= setTimeout(send, MOVE_PERIOD_MS);
  });
  // A browser may end the pointer capture early, as when another button is released. The pointer may then be lifted outside the
  // element, so the whole window listens for that.
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("keydown", (event) => {
    // macOS sends no keyup for a key that is released while Command is down.
    if (event.metaKey) releaseKeys();
    if (!screen.isWanted() || event.ctrlKey || event.metaKey || event.altKey || !GAME_KEYS.test(event.code)) return;
    event.preventDefault();
    if (keys.has(event.code) || keys.size === MAX_KEYS) return;
    keys.add(event.code);
    send();
  });
  element.addEventListener("keyup", (event) => {
    if (keys.delete(event.code)) send();
  });
  element.addEventListener("blur", releaseKeys);
  return send;
}
