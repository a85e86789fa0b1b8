// Plays a replay, with pause, step and seek. The program works out each frame.

/** @import { End, Frame, Meta } from "./protocol.d.ts" */

import { byId, field, notify, setText } from "./dom.js";
import { sceneAfter } from "./patch.js";
import { Stage } from "./stage.js";

const FRAME_MS = 1000 / 30;

/** @param {Meta} meta @param {number} frames */
export function openReplay(meta, frames) {
  const stage = new Stage(meta, new AbortController().signal);
  const [slider, audience] = [field("seek"), field("audience")];
  let wanted = 0;
  let shown = "";
  let isLoading = false;
  let timer = 0;

  /** One request at a time, and always for the latest wish. */
  async function load() {
    const address = () => `replay/${audience.value}/${wanted}`;
    if (isLoading || shown === address()) return;
    [isLoading, shown] = [true, address()];
    try {
      const response = await fetch(shown);
      if (!response.ok) throw new Error(await response.text());
      const [frame, end] = /** @type {[Frame, End?]} */ (await response.json());
      stage.show(sceneAfter(null, frame), frame.frame, frame.effects);
      if (end) stage.finish(end);
      notify();
    } catch (error) {
      setPlaying(false);
      notify(`The frame cannot be loaded: ${error}`);
    }
    isLoading = false;
    await load();
  }

  /** @param {number} frame */
  function seek(frame) {
    wanted = Math.max(0, Math.min(frames, frame));
    slider.value = String(wanted);
    if (wanted === frames) setPlaying(false);
    load();
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    clearInterval(timer);
    // It waits for each frame, so that no effect is skipped.
    timer = isPlaying ? setInterval(() => isLoading || seek(wanted + 1), FRAME_MS) : 0;
    setText(byId("pause"), isPlaying ? "Pause" : "Play");
  }

  function toggle() {
    setPlaying(!timer);
    if (wanted === frames) seek(0);
  }

  /** @param {number} count */
  function step(count) {
    setPlaying(false);
    seek(wanted + count);
  }

  const actions = new Map([
    ["Space", toggle],
    ["ArrowLeft", () => step(-1)],
    ["ArrowRight", () => step(1)],
  ]);
  addEventListener("keydown", (event) => {
    const action = actions.get(event.code);
    const isTaken = event.code === "Space" ? "button, summary, select, #turned" : "select, [type=number]";
    if (!action || /** @type {Element} */ (event.target).matches(isTaken)) return;
    event.preventDefault();
    action();
  });
  byId("pause").onclick = toggle;
  byId("back").onclick = () => step(-1);
  byId("forward").onclick = () => step(1);
  slider.max = String(frames);
  slider.oninput = () => seek(slider.valueAsNumber);
  audience.onchange = load;
  byId("stage").hidden = byId("transport").hidden = audience.hidden = false;
  setPlaying(true);
  seek(0);
}
