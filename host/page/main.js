// Asks which game this is, and opens the lobby or the replay.

/** @import { About } from "./protocol.d.ts" */

import { byId, notify, setText } from "./dom.js";
import { openLobby } from "./lobby.js";
import { openReplay } from "./replay.js";

try {
  /** @type {About} */
  const { file, meta, replayFrames } = await (await fetch("game")).json();
  // A build script gives a path, whose folder says more than game.js does.
  const name = file.replace(/[/\\]game\.js$/, "").replace(/.*[/\\]/, "");
  document.title = replayFrames === null ? name : `Replay of ${name}`;
  setText(byId("title"), document.title);
  if (replayFrames === null) openLobby(meta);
  else openReplay(meta, replayFrames);
} catch (error) {
  notify(`The game cannot be loaded: ${error}`);
}
