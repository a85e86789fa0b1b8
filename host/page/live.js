// Plays or watches one match: joins the stage, the device and the connection.

/** @import { Join, Meta, Scene, Welcome } from "./protocol.d.ts" */

import { Connection } from "./connection.js";
import { byId, notify, setText } from "./dom.js";
import { listenToDevice } from "./input.js";
import { sceneAfter } from "./patch.js";
import { Stage } from "./stage.js";

/** What lets this tab rejoin a room after a reload. @param {string} room @returns {Join | null} */
export function rememberedJoin(room) {
  try {
    const saved = JSON.parse(sessionStorage.getItem("room") ?? "null");
    return saved?.room === room ? saved.join : null;
  } catch {
    return null;
  }
}

/** @param {Welcome | null} welcome */
function remember(welcome) {
  history.replaceState(null, "", welcome ? `#${welcome.room}` : location.pathname);
  const join = welcome?.token ? { token: welcome.token } : { watch: true };
  try {
    sessionStorage.setItem("room", JSON.stringify({ room: welcome?.room, join }));
  } catch {
    // Where storage is forbidden, a reload loses the seat.
  }
}

/** @param {boolean} isInRoom */
function showRoom(isInRoom) {
  byId("lobby").hidden = isInRoom;
  byId("stage").hidden = byId("room-tools").hidden = !isInRoom;
}

let leaveRoom = () => {};

/** @param {Meta} meta @param {string} door `new`, `next` or a room's code. @param {Join} join */
export function enter(meta, door, join) {
  leaveRoom();
  const closed = new AbortController();
  const stage = new Stage(meta, closed.signal);
  /** @type {Scene | null} */
  let scene = null;
  let isPlaying = false;
  let isOver = false;

  const report = listenToDevice(
    stage.canvas,
    stage.camera,
    (input) => {
      if (!isPlaying) return;
      connection.send({ type: "input", ...input });
      stage.showInput(input);
    },
    closed.signal,
  );

  const connection = new Connection(door, join, {
    message(message) {
      if (message.type === "welcome") {
        remember(message);
        notify();
        showRoom(true);
        setText(byId("room-code"), message.room);
        stage.sit(message.seat, door === "next" ? "You will play whoever comes next." : `Share this link:\n${location.href}`);
        [scene, isPlaying] = [null, message.seat !== null];
        stage.canvas.focus({ preventScroll: true });
        report();
      } else if (message.type === "frame") {
        scene = sceneAfter(scene, message);
        stage.show(scene, message.frame, message.effects);
      } else {
        [isPlaying, isOver] = [false, true];
        stage.finish(message);
        remember(null);
        byId("again").hidden = door !== "new" && door !== "next";
      }
    },
    broken() {
      isPlaying = false;
      notify("The connection was lost. Rejoining…");
    },
    closed(reason) {
      if (isOver) return;
      leave();
      notify(`${reason[0].toUpperCase()}${reason.slice(1)}.`);
    },
  });

  function leave() {
    leaveRoom();
    remember(null);
    showRoom(false);
  }

  leaveRoom = () => {
    connection.send({ type: "leave" });
    connection.close();
    closed.abort();
    notify();
  };
  byId("again").hidden = true;
  byId("again").onclick = () => enter(meta, door, join);
  byId("leave").onclick = leave;
  byId("share").onclick = () => share(stage.canvas);
  // Keys would otherwise go to the checkbox.
  byId("turned").addEventListener("click", () => stage.canvas.focus(), { signal: closed.signal });
}

/** @param {HTMLElement} canvas Gets the keys back. */
async function share(canvas) {
  canvas.focus({ preventScroll: true });
  try {
    await navigator.clipboard.writeText(location.href);
    setText(byId("share"), "Copied");
    setTimeout(() => setText(byId("share"), "Copy link"), 1500);
  } catch {
    // Browsers offer the clipboard only on HTTPS and on localhost.
    notify(`Share this link: ${location.href}`);
  }
}
