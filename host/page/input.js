// Reports which fingers and keys are down, in the units that a game expects.

/** @import { Camera } from "./camera.js" */
/** @import { Input } from "./protocol.d.ts" */

const MAX_TOUCHES = 10;
const MAX_KEYS = 16;
/** Presses and releases go at once. Moves go no more often than this, well under the server's rate. */
const MOVE_PERIOD_MS = 25;
/** The others belong to the browser. */
const GAME_KEYS =
  /^(Key[A-Z]|Digit\d|Numpad\w+|Arrow\w+|Intl\w+|Bracket\w+|Shift\w+|Space|Enter|Backspace|Tab|Minus|Equal|Backquote|Backslash|Semicolon|Quote|Comma|Period|Slash)$/;

/**
 * Takes keys while the canvas has the focus. Gives a function that reports again.
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 * @param {(input: Input) => void} report
 * @param {AbortSignal} signal Ends the listening.
 */
export function listenToDevice(canvas, camera, report, signal) {
  /** @type {Map<number, Input["touches"][number]>} */
  const touches = new Map();
  /** @type {Set<string>} */
  const keys = new Set();
  let timer = 0;

  function send() {
    clearTimeout(timer);
    timer = 0;
    const dp = Math.min(canvas.clientWidth, canvas.clientHeight) || 393;
    if (!signal.aborted) report({ w: camera.w, h: camera.h, dp, touches: [...touches.values()], keys: [...keys] });
  }

  /** @param {PointerEvent} event */
  function follow({ pointerId: id, clientX, clientY }) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const within = (/** @type {number} */ share) => Math.max(0, Math.min(1, share));
    const x = Math.round(within((clientX - left) / width) * camera.w);
    const y = Math.round(within((clientY - top) / height) * camera.h);
    touches.set(id, { id, x, y, ray: camera.ray(x, y) });
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    if (!touches.has(event.pointerId)) return;
    const before = JSON.stringify(touches.get(event.pointerId));
    if (event.type === "pointerup") follow(event);
    // A flick is told by where it ends.
    if (timer || before !== JSON.stringify(touches.get(event.pointerId))) send();
    touches.delete(event.pointerId);
    send();
  }

  /** @template {keyof HTMLElementEventMap} Type @param {Type} type @param {(event: HTMLElementEventMap[Type]) => void} listener */
  const on = (type, listener) => canvas.addEventListener(type, listener, { signal });

  on("pointerdown", (event) => {
    if (event.button !== 0 || touches.size === MAX_TOUCHES) return;
    canvas.focus({ preventScroll: true });
    canvas.setPointerCapture(event.pointerId);
    follow(event);
    send();
  });
  on("pointermove", (event) => {
    if (!touches.has(event.pointerId)) return;
    follow(event);
    timer ||= setTimeout(send, MOVE_PERIOD_MS);
  });
  on("pointerup", lift);
  on("pointercancel", lift);
  on("contextmenu", (event) => event.preventDefault());
  on("keydown", (event) => {
    // Tab goes to the game, so the keyboard needs another way out.
    if (event.code === "Escape") canvas.blur();
    if (event.ctrlKey || event.metaKey || event.altKey || !GAME_KEYS.test(event.code)) return;
    event.preventDefault();
    if (keys.has(event.code) || keys.size === MAX_KEYS) return;
    keys.add(event.code);
    send();
  });
  on("keyup", (event) => {
    if (keys.delete(event.code)) send();
  });
  on("blur", () => {
    keys.clear();
    send();
  });
  return send;
}
