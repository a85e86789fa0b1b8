// Plays or watches in a room: joins the stage, the device and the connection, from one match to the next.

/** @import { Handlers } from "./connection.js" */
/** @import { Game } from "./about.js" */
/** @import { Entrance, Visit } from "./memory.js" */
/** @import { Row } from "./panel.js" */
/** @import { End, Frame, Join, Served, Welcome } from "./protocol.d.ts" */
/** @import { Stage } from "./stage.js" */

import { Connection } from "./connection.js";
import { byId, notify, setText, showText } from "./dom.js";
import { fetchAbout, looksDifferent } from "./about.js";
import { say, translated } from "./language.js";
import { LocalConnection } from "./local.js";
import { rememberVisit, yieldVisit } from "./memory.js";
import { Panel, rowOfEffect, valuesOf } from "./panel.js";
import { sceneAfter } from "./patch.js";
import { Predicting } from "./predicting.js";
import { nameOf } from "./wording.js";

const MAX_EFFECTS = 100;
const CLOSES = { noRoom: 4002, taken: 4003, token: 4004, replaced: 4005 };

export class Live {
  #panel = new Panel();
  /** Null while the page is in no room, and once the room has closed. @type {Pick<Connection, "send" | "close"> | null} */
  #connection = null;
  /** How this room was first entered. @type {Entrance} */
  #entrance = { door: "new", join: {} };
  /** @type {Welcome | null} */
  #welcome = null;
  /** @type {Served | null} */
  #scene = null;
  /** @type {Row[]} */
  #effects = [];
  #isOver = false;
  /** What the latest match did to the player's rating. */
  #ratingNews = "";
  /** Whether a match has begun in this room, as far as this page has seen. */
  #hasBegun = false;
  #game;
  #stage;
  #showLobby;

  /** @param {Game} game @param {Stage} stage @param {(fullRoom?: string) => void} showLobby */
  constructor(game, stage, showLobby) {
    this.#game = game;
    this.#stage = stage;
    this.#showLobby = showLobby;
    [byId("share").hidden, byId("leave").hidden] = [game.isStatic || game.needsTicket, false];
    for (const id of ["share", "invite"]) byId(id).onclick = () => copyLink(byId(id));
    byId("again").onclick = () => this.#playAgain();
    byId("leave").onclick = byId("to-lobby").onclick = () => this.#askToLeave();
    byId("forfeit").onclick = () => this.#leave();
    byId("stay").onclick = () => this.#dropQuestion();
    addEventListener("popstate", () => this.#followAddress());
  }

  /** @param {Entrance} entrance */
  enter(entrance) {
    this.#connect(entrance, entrance.door, entrance.join);
  }

  /** @param {Visit} visit */
  rejoin({ room, token, entrance }) {
    this.#connect(entrance, room, token ? { token } : { watch: true });
  }

  /** @param {Entrance} entrance @param {string} door @param {Join} join */
  #connect(entrance, door, join) {
    this.#disconnect();
    [this.#entrance, this.#welcome, this.#isOver, this.#hasBegun] = [entrance, null, false, false];
    /** @type {Handlers} */
    const handlers = {
      message: (message) => {
        if (message.type === "welcome") this.#sit(message);
        else if (message.type === "frame") this.#show(message);
        else if (message.type === "end") this.#finish(message);
      },
      broken: () => notify(say("The connection was lost. Rejoining…")),
      closed: (reason, code) => this.#lose(door, reason, code),
    };
    const { isStatic, module, rate } = this.#game;
    if (isStatic) this.#connection = new LocalConnection(this.#game, join, handlers);
    else if (module) this.#connection = new Predicting(module, door, join, rate, handlers);
    else this.#connection = new Connection(door, join, 1, rate, /** @type {Handlers<any>} */ (handlers));
  }

  /** Handles a `welcome`. The server sends one again after a broken connection, and before a rematch. @param {Welcome} welcome */
  #sit(welcome) {
    const { room, seat, token } = welcome;
    if (this.#isOver || !this.#welcome) this.#effects = [];
    [this.#welcome, this.#scene, this.#isOver, this.#ratingNews] = [welcome, null, false, ""];
    if (!this.#game.isStatic) rememberVisit({ room, token, entrance: this.#entrance });
    showAddress(room);
    notify();
    [byId("lobby").hidden, byId("stage").hidden] = [true, false];
    showText("room-code", this.#game.isStatic ? "" : room);
    showText("notes", "");
    this.#stage.finish(null);
    this.#stage.sit([seat]);
    const [screen] = this.#stage.screens;
    screen.onInput = seat && ((input) => this.#connection?.send({ type: "input", ...input }));
    screen.report();
    this.#reloadIfGameChanged();
  }

  /** The server may have been started again with another game. The seat is remembered, so a reload keeps it. */
  async #reloadIfGameChanged() {
    if (this.#game.isStatic) return;
    const now = await fetchAbout().catch(() => null);
    const { fingerprint, predicts } = this.#game;
    if (now && (now.fingerprint !== fingerprint || now.predicts !== predicts || looksDifferent(this.#game, now))) location.reload();
  }

  /** @param {Frame} message */
  #show(message) {
    const [scene, { frame, effects = [] }] = [(this.#scene = sceneAfter(this.#scene, message)), message];
    this.#hasBegun ||= scene.phase !== "waiting";
    const rows = effects.slice(-MAX_EFFECTS).map((effect) => rowOfEffect({ ...effect, frame: Math.max(0, frame - 1) }));
    this.#effects = [...this.#effects, ...rows].slice(-MAX_EFFECTS);
    this.#offerChoices(scene);
    this.#stage.show([{ ...scene, frame }], effects, true);
    this.#panel.show(() => ({ values: valuesOf(scene), before: valuesOf(scene), effects: this.#effects }));
  }

  /** @param {End} end */
  #finish(end) {
    this.#isOver = true;
    if (end.ratings) this.#ratingNews = say("Your rating: {0}", end.ratings.join(" → "));
    if (end.checksum && end.ownChecksum) showText("notes", `${say("Public checksum")}\n${say("here:")}   ${end.ownChecksum}\n${say("server:")} ${end.checksum}`);
    this.#stage.screens[0].onInput = null;
    if (!byId("question").hidden) this.#dropQuestion();
    if (this.#scene) this.#offerChoices(this.#scene);
    this.#stage.finish(end);
  }

  /** Gives the opponent, if this page has a seat and the opponent is a person. @param {Served} scene */
  #rivalIn(scene) {
    const seat = this.#welcome?.seat && (this.#welcome.seat === "player1" ? "player2" : "player1");
    const player = seat && scene.players[seat];
    return seat && player?.cpu === null ? { ...player, name: nameOf(scene, seat) } : null;
  }

  /** @param {Served} scene */
  #offerChoices(scene) {
    const [seat, rival, isWaiting] = [this.#welcome?.seat, this.#rivalIn(scene), scene.phase === "waiting"];
    const hasAsked = Boolean(seat && scene.players[seat]?.rematch);
    const isForNext = this.#entrance.door === "next" && !this.#hasBegun;
    const isBooked = "ticket" in this.#entrance.join;
    byId("invite").hidden = !isWaiting || isForNext || isBooked || rival !== null;
    byId("to-lobby").hidden = !(isWaiting || this.#isOver);
    const canOpenAnother = ["new", "next"].includes(this.#entrance.door);
    byId("again").hidden = !this.#isOver || hasAsked || !(canOpenAnother || (seat && this.#connection && !isBooked));
    let remark = this.#ratingNews;
    if (isWaiting && isBooked && !rival) remark = say("Your opponent has yet to come.");
    else if (isWaiting) remark = rival ? say("{0} is away.", rival.name) : isForNext ? say("You will play whoever comes next.") : `${say("Share this link:")}\n${location.href}`;
    else if (rival?.left) remark = say("{0} has left.", rival.name);
    else if (rival) remark = hasAsked ? say("Waiting for {0} to play again…", rival.name) : rival.rematch ? say("{0} wants to play again.", rival.name) : "";
    this.#stage.remark = remark;
  }

  #playAgain() {
    const needsStranger = this.#entrance.door === "next" && this.#scene && this.#rivalIn(this.#scene)?.left;
    if (this.#connection && this.#welcome?.seat && !needsStranger) this.#connection.send({ type: "rematch" });
    else this.enter(this.#entrance);
  }

  /** @param {string} door @param {string} reason @param {number} code */
  #lose(door, reason, code) {
    this.#connection = null;
    if (this.#isOver && code !== CLOSES.replaced) {
      // The result stays on the screen.
      notify();
      return this.#scene && this.#offerChoices(this.#scene);
    }
    // The server keeps no place in the queue for someone who is away, so the page queues again.
    const wasQueueing = this.#entrance.door === "next" && !this.#hasBegun && (door !== "next" || this.#welcome);
    if (wasQueueing && [CLOSES.noRoom, CLOSES.token].includes(code)) return this.enter(this.#entrance);
    if (code === CLOSES.replaced) yieldVisit();
    this.#leave(code === CLOSES.taken ? door : undefined);
    notify(say("{0}.", translated(reason).replace(/^./, (first) => first.toUpperCase())));
    // The server may have refused an opponent or a look because it now runs another game, which does not have it.
    this.#reloadIfGameChanged();
  }

  #askToLeave() {
    const wouldLose = this.#welcome?.seat && this.#connection && !this.#isOver && this.#scene?.phase !== "waiting";
    if (!wouldLose) return this.#leave();
    byId("question").hidden = false;
    byId("stay").focus();
  }

  #dropQuestion() {
    byId("question").hidden = true;
    this.#stage.focus();
  }

  /** @param {string} [fullRoom] The code of a room that was full, which the lobby then offers to watch. */
  #leave(fullRoom) {
    this.#disconnect();
    this.#welcome = null;
    rememberVisit(null);
    showAddress("");
    byId("stage").hidden = byId("question").hidden = true;
    this.#showLobby(fullRoom);
  }

  #disconnect() {
    this.#connection?.send({ type: "leave" });
    this.#connection?.close();
    this.#connection = null;
    notify();
  }

  /** Follows a change of address: the Back button leads to the lobby, and a link to another room loads that room. */
  #followAddress() {
    const [wanted, room] = [location.hash.slice(1), this.#welcome?.room ?? ""];
    if (wanted === room) return;
    if (wanted) return location.reload();
    showAddress(room);
    this.#askToLeave();
  }
}

/**
 * Puts the room into the address. A room takes one entry in the browser's history, after the lobby's.
 * @param {string} room Empty for the lobby.
 */
function showAddress(room) {
  const lobby = location.pathname + location.search;
  if (!room || history.state?.isRoom) return history.replaceState(room ? history.state : null, "", room ? `#${room}` : lobby);
  history.replaceState(null, "", lobby);
  history.pushState({ isRoom: true }, "", `#${room}`);
}

/** @param {HTMLElement} button */
async function copyLink(button) {
  try {
    await navigator.clipboard.writeText(location.href);
    setText(button, say("Copied"));
    setTimeout(() => setText(button, say("Copy link")), 1500);
  } catch {
    // Browsers offer the clipboard only on HTTPS and on localhost.
    notify(`${say("Share this link:")} ${location.href}`);
  }
}
