// Asks which game this is, and opens the lobby or the inspector.

import { byId, notify } from "./dom.js";
import { loadGame } from "./about.js";
import { openInspector, waitForGame } from "./inspector.js";
import { say, translateDocument } from "./language.js";
import { openLobby } from "./lobby.js";

byId("unstarted").remove();
translateDocument();
try {
  const game = await loadGame();
  if (!game) await waitForGame();
  else if (game.isDev || game.replayFrames !== null) await openInspector(game);
  else await openLobby(game);
} catch (error) {
  notify(say("The game cannot be loaded: {0}", error));
}
